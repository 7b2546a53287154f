"""Supply (4.7)."""

from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, SIDES
from hexfront.games.freezing_inferno.rules.values import supply_range
from hexfront.games.freezing_inferno.rules.weather import lakes_frozen
from hexfront.games.freezing_inferno.rules.zones import zone_against
from hexfront.games.freezing_inferno.world import War
from hexfront.hexmap.coordinates import label
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.words import sentence


def supplied_area(war: War, side: str) -> HexSet:
    """The hexes that are both near enough to one of this side's HQs and joined to that HQ by a clear line."""
    enemy, grid = ENEMY[side], war.grid
    clear = war.board.passable(lakes_frozen(war), war.card.frozen_sea)
    clear &= ~(war.troops[enemy] | war.planes[enemy] | zone_against(war, side))
    area = joined = 0
    for hq in war.units_of(side, "hq"):
        if not joined & grid.bit[hq.hex]:
            joined = grid.flood(grid.bit[hq.hex], clear)
        area |= joined & grid.disc(hq.hex, supply_range(war, side))
    return area


def check_supply(war: War) -> None:
    """Fix each unit's status until the next check."""
    for side in SIDES:
        area = supplied_area(war, side)
        cut_off = []
        for unit in war.units_of(side):
            supplied = unit.kind in AIRCRAFT or bool(area & war.grid.bit[unit.hex])
            if supplied != unit.supplied:
                war.update(unit, supplied=supplied)
                if not supplied:
                    cut_off.append(label(unit.hex))
        if cut_off:
            war.say(f"{sentence(side)} units now out of supply: {', '.join(cut_off)}.", "4.7", side)
