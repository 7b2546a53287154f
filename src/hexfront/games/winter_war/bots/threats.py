"""Where the next Soviet blows may fall, and what more defence would save there."""

from functools import lru_cache

from msgspec import Struct

from hexfront.games.winter_war.bots.appraisal import cover, foes, stake
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.components.board import Board
from hexfront.games.winter_war.constants import FINNISH
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths_by_sets import union

# How likely a unit is to come for a hex: within one move, within two, and from behind our own lines.
LIKELIHOODS = (1.0, 0.4, 0.1)
_TWO_MOVES = 8  # half movement points, and so the most hexes


class Threat(Struct, frozen=True):
    likelihood: float = 0
    attack: float = 0


@lru_cache(maxsize=4096)
def _struck(
    board: Board, frozen: bool, origin: Hex, finns: HexSet, zone: HexSet
) -> list[tuple[float, HexSet, list[Hex]]]:
    """The hexes that a stack threatens, by likelihood."""
    grid, found = board.grid, []
    waves = board.ways("foot", frozen).waves(
        [grid.bit[origin]] + [0] * _TWO_MOVES, finns, zone & ~grid.bit[origin]
    )
    struck = [grid.around(union(waves[: _TWO_MOVES // 2 + 1])), grid.around(union(waves)), grid.everywhere]
    left = grid.disc(origin, 5)
    for likelihood, hexes in zip(LIKELIHOODS, struck, strict=True):
        found.append((likelihood, left & hexes, grid.members(left & hexes)))
        left &= ~hexes
    return found


def threats(world: WinterWarWorld, parameters: WinterWarParameters, among: HexSet = -1) -> dict[Hex, Threat]:
    """To these hexes, or to all."""
    grid, zone = world.grid, world.zone(FINNISH)
    strength: dict[Hex, float] = {}
    for unit in foes(world, FINNISH):
        strength[unit.hex] = strength.get(unit.hex, 0) + world.counter(unit).attack / (1 + unit.suppressed)
    attacks: dict[Hex, float] = {}
    at_risk = dict.fromkeys(LIKELIHOODS, 0)
    for origin, attack in strength.items():
        near = grid.disc(origin, _TWO_MOVES)
        for likelihood, hexes, members in _struck(
            world.board, world.state.frozen, origin, world.occupied[FINNISH] & near, zone & near
        ):
            at_risk[likelihood] |= (wanted := hexes & among)
            for hex_ in members if wanted == hexes else grid.members(wanted):
                attacks[hex_] = attacks.get(hex_, 0) + attack * likelihood
    found: dict[Hex, Threat] = {}
    for likelihood in reversed(LIKELIHOODS):
        for hex_ in grid.members(at_risk[likelihood]):
            found[hex_] = Threat(likelihood, min(attacks[hex_], parameters.most_attack))
    return found


def falls(
    world: WinterWarWorld, hex_: Hex, threat: Threat, defence: float, parameters: WinterWarParameters
) -> float:
    """Roughly the chance that the hex is lost."""
    resistance = 1 + parameters.holding_power * defence * (1 + 0.5 * cover(world, FINNISH, hex_))
    return threat.likelihood * threat.attack / (threat.attack + resistance)


def points_at(world: WinterWarWorld, hex_: Hex, parameters: WinterWarParameters) -> float:
    worth = world.components.worth
    beside = sum(
        worth[at] for at in world.grid.neighbours[hex_] if at in worth and world.holder(at) == FINNISH
    )
    return stake(world, hex_, parameters) + parameters.road_block * (hex_ in worth) + 0.15 * beside


def need(
    world: WinterWarWorld,
    danger: dict[Hex, Threat],
    hex_: Hex,
    defence: float,
    more: float,
    parameters: WinterWarParameters,
) -> float:
    """The points that so much more defence would save here."""
    if (threat := danger.get(hex_)) is None or not (points := points_at(world, hex_, parameters)):
        return 0.0
    return points * (
        falls(world, hex_, threat, defence, parameters)
        - falls(world, hex_, threat, defence + more, parameters)
    )
