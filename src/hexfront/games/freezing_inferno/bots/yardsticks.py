"""The parameters of the players that others are measured against. They must not change."""

from hexfront.games.freezing_inferno.bots.basic import Basic
from hexfront.games.freezing_inferno.bots.commander import Commander
from hexfront.games.freezing_inferno.bots.parameters import InfernoParameters
from hexfront.wargame.yardsticks import yardsticks

PACKAGE = "hexfront.games.freezing_inferno.bots"
_EASY = InfernoParameters(
    least_attack=14,
    enemy_hq=4,
    key_city=8,
    raid=0.01,
    raiders=0,
    replenishes=-1,
    spare_hqs=-2,
    town=4,
    hardest=3,
    mass=0.3,
    setback=30,
    depth=25,
    blocking=0.05,
    exposure=0.02,
    hunger=1,
    hq_exposure=0.02,
    in_range=1,
    home_guard=4,
    surprise=0.4,
    recruits=1,
)
_CRUDE = {
    "rush": InfernoParameters(
        own_losses=0.2,
        key_city=300,
        least_attack=-4,
        distraction=3,
        exposure=0.001,
        hunger=0.5,
        hq_exposure=0.1,
        setback=1,
        depth=30,
    ),
    "raid": InfernoParameters(enemy_hq=400, key_city=10, town=3, distraction=0.001, exposure=0.05, hunger=1),
    "turtle": InfernoParameters(
        least_attack=999, town=0.001, depth=0.1, blocking=0.001, exposure=5, setback=30
    ),
}
YARDSTICKS = yardsticks(PACKAGE, Basic, Commander, _EASY, _CRUDE)
