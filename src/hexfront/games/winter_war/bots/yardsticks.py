"""The parameters of the players that others are measured against. They must not change."""

from hexfront.games.winter_war.bots.basic import Basic
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.wargame.yardsticks import yardsticks

PACKAGE = "hexfront.games.winter_war.bots"
_EASY = WinterWarParameters(
    least_assault=6,
    least_attack=3,
    out_of_supply=4,
    enough=30,
    least_counterattack=0.1,
    calm=200,
    finnish_factor=0.2,
    holding_power=0.3,
    road_block=0.5,
    risk=3,
    hunger=0.3,
    starved=0.2,
    pull=0.0001,
    retake=0.01,
    dispute=0.01,
    stands=-1,
)
_CRUDE = {
    "rush": WinterWarParameters(
        soviet_factor=0.1,
        victory_point=8,
        least_assault=-3,
        least_attack=-2,
        out_of_supply=2,
        unplanned_attack=1,
        least_counterattack=0.1,
        calm=99,
        retake=4,
        risk=0.02,
        raid=1,
        abroad=0,
    ),
    "raid": WinterWarParameters(
        seasoned=True,
        hq=40,
        ground=8,
        victory_point=0.5,
        forts=0.2,
        starved=6,
        dash=3,
        abroad=0,
        skirmishes=1,
    ),
    "turtle": WinterWarParameters(
        least_assault=999,
        least_attack=999,
        unplanned_attack=999,
        least_counterattack=999,
        pull=0.001,
        starved=0.001,
        retake=0.001,
    ),
}
YARDSTICKS = yardsticks(PACKAGE, Basic, Basic, _EASY, _CRUDE)
