"""Raids behind Soviet columns: a zone of control on an HQ's road starves all that the HQ feeds."""

from hexfront.core.grid import HexSet
from hexfront.core.waves import union
from hexfront.games.winter_war.supply import LINE_LENGTH, needs_line
from hexfront.games.winter_war.terms import SOVIET
from hexfront.games.winter_war.war import War


def lifelines(war: War) -> list[tuple[HexSet, int]]:
    """For each HQ that relays supply: its road, and the attack factors that have no other line."""
    grid, roads, cities = war.grid, war.board.highways, war.kit.supply_cities
    seeds = [cities] + [0] * LINE_LENGTH
    waves, direct = roads.waves(seeds, 0, 0), grid.spread(cities, grid.everywhere, LINE_LENGTH)[-1]
    units = war.units_of(SOVIET)
    far = [unit for unit in units if needs_line(war, unit) and not direct & grid.bit[unit.hex]]
    found = []
    for hq in units:
        if war.counter(hq).arm == "hq" and union(waves) & grid.bit[hq.hex] & ~cities:
            fed = (unit for unit in far if grid.disc(hq.hex, LINE_LENGTH) & grid.bit[unit.hex])
            if attack := sum(war.counter(unit).attack for unit in fed):
                found.append((grid.set_of(roads.trace(waves, seeds, 0, hq.hex)), attack))
    return found
