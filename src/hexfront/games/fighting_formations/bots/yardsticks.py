"""The parameters of the players that others are measured against. They must not change."""

from hexfront.games.fighting_formations.bots.basic import Basic
from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.wargame.yardsticks import yardsticks

PACKAGE = "hexfront.games.fighting_formations.bots"
_EASY = FormationsParameters(
    initiative=0.015,
    danger=0.15,
    field_of_fire=0.4,
    garrison=0.6,
    rally=0.3,
    fate_odds=0,
    least_reaction=0.2,
    command_need=3,
)
_CRUDE = {
    "rush": FormationsParameters(haste=8, danger=0.05, crossing=0.02, fire=0.3, storm=2, seize=3),
    "raid": FormationsParameters(haste=3, garrison=0.5, melee=4, melee_risk=0.05, advance=3, assault=2),
    "turtle": FormationsParameters(move=0.001, advance=0.001, assault=0.001),
}
YARDSTICKS = yardsticks(PACKAGE, Basic, Basic, _EASY, _CRUDE)
