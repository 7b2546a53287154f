"""Supply (4.7)."""

from functools import lru_cache

from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, SIDES
from hexfront.games.freezing_inferno.rules.values import supply_range
from hexfront.games.freezing_inferno.rules.weather import lakes_frozen
from hexfront.games.freezing_inferno.rules.zones import zone_against
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import Grid, HexSet
from hexfront.view.text import token
from hexfront.view.words import sentence


def supplied_area(world: InfernoWorld, side: str) -> HexSet:
    """The hexes that are both near enough to one of this side's HQs and joined to that HQ by a clear line."""
    enemy = ENEMY[side]
    clear = world.board.passable(lakes_frozen(world), world.card.frozen_sea)
    clear &= ~(world.troops[enemy] | world.planes[enemy] | zone_against(world, side))
    hqs = tuple(hq.hex for hq in world.units_of(side, "hq"))
    return _supplied_from(world.grid, hqs, clear, supply_range(world, side))


@lru_cache(maxsize=512)
def _supplied_from(grid: Grid, hqs: tuple[Hex, ...], clear: HexSet, range_: int) -> HexSet:
    area = joined = 0
    for hq in hqs:
        if not joined & grid.bit[hq]:
            joined = grid.flood(grid.bit[hq], clear)
        area |= joined & grid.disc(hq, range_)
    return area


def check_supply(world: InfernoWorld) -> None:
    """Fix each unit's status until the next check."""
    bit = world.grid.bit
    for side in SIDES:
        area = supplied_area(world, side)
        cut_off = []
        for unit in world.units_of(side):
            supplied = unit.kind in AIRCRAFT or area & bit[unit.hex] != 0
            if supplied != unit.supplied:
                world.update(unit, supplied=supplied)
                if not supplied:
                    cut_off.append(token(unit.hex))
        if cut_off:
            world.say(f"{sentence(side)} units now out of supply: {', '.join(cut_off)}.", "4.7", side)
