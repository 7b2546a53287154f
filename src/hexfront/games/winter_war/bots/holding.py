"""What a Finnish stack can expect from the next Soviet turn, read from the combat table."""

from functools import lru_cache

from hexfront.engine.dice import D6
from hexfront.games.winter_war.bots.appraisal import cover
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.components import Components
from hexfront.games.winter_war.constants import FINNISH
from hexfront.games.winter_war.rules.combat import SUPPRESSION_SHIFT
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex

# What may come: a share of the attack factors that threaten, the columns that aircraft add, and its chance.
_BLOWS = ((0.5, 0, 0.3), (1.0, 0, 0.35), (0.5, SUPPRESSION_SHIFT, 0.15), (1.0, SUPPRESSION_SHIFT, 0.2))
_ENEMY_LOSSES = {"EX": 1.0, "HX": 0.5}  # for each defence factor


@lru_cache(maxsize=16384)
def _outcome(
    components: Components, attack: int, defence: int, shift: int, fortified: bool
) -> tuple[float, float, float]:
    """What is lost: the hex, as a chance; the defenders, as a share; and attack factors."""
    table, lost, killed, toll = components.combat, 0.0, 0.0, 0.0
    last = len(table.floors) - 1
    for share, air, chance in _BLOWS:
        column = table.column(int(100 * share * attack) // defence) if defence else last
        column = max(0, min(last, column + air - shift))
        results = [table.cells[face][column][fortified] for face in D6]
        if sum(code[0] == "A" for code in results) > 1:  # the enemy would not try
            continue
        for code in results:
            halved = code == "EX" and fortified and defence > 1
            lost += chance * (code[0] != "A" and code != "NE" and not halved) / len(D6)
            killed += chance * (0.5 if halved else code in ("EX", "HX", "DE", "DZ")) / len(D6)
            toll += chance * defence * _ENEMY_LOSSES.get(code, 0) / len(D6)
    return lost, killed, toll


def prospect(
    world: WinterWarWorld,
    hex_: Hex,
    attack: float,
    defence: int,
    points: float,
    parameters: WinterWarParameters,
) -> float:
    """In victory points, of so much defence in this hex if so much attack comes for it."""
    if not defence:
        return -points
    fortified = bool(world.board.forts & world.grid.bit[hex_] and world.board.places[hex_].side == FINNISH)
    lost, killed, toll = _outcome(
        world.components, round(attack), defence, cover(world, FINNISH, hex_), fortified
    )
    return -points * lost - parameters.blood * (
        killed * defence - toll * parameters.soviet_factor / parameters.finnish_factor
    )
