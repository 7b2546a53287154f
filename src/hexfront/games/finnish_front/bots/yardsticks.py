"""The parameters of the players that others are measured against. They must not change."""

from hexfront.games.finnish_front.bots.basic import Basic
from hexfront.games.finnish_front.bots.parameters import FinnishFrontParameters
from hexfront.wargame.yardsticks import yardsticks

PACKAGE = "hexfront.games.finnish_front.bots"
_EASY = FinnishFrontParameters(
    least_attack=6, pull=0.03, guard=0.05, garrison=0.05, exposure=0.01, hunger=0.05, place=4
)
_CRUDE = {
    "rush": FinnishFrontParameters(
        own_losses=0.2, least_attack=-1, pull=1, guard=0.1, exposure=0.005, hunger=0.2, late=3
    ),
    "raid": FinnishFrontParameters(
        base=30, place=4, trapped=4, guard=0.2, pull=0.6, hunger=0.1, least_attack=3
    ),
    "turtle": FinnishFrontParameters(least_attack=999, pull=0.001, stay=5),
}
YARDSTICKS = yardsticks(PACKAGE, Basic, Basic, _EASY, _CRUDE)
