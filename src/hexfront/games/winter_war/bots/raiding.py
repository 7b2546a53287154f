"""Raids behind Soviet columns: on the roads that feed them, and on the supply cities themselves."""

from collections.abc import Sequence
from itertools import combinations, permutations

from msgspec.structs import replace

from hexfront.games.winter_war.constants import FINNISH, SOVIET
from hexfront.games.winter_war.rules.movement import allowance, moves, refuse_moving
from hexfront.games.winter_war.rules.supply import LINE_LENGTH, needs_line
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import CITIES_FOR_SUDDEN_DEATH, WinterWarWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths_by_sets import union

# In hexes from a supply city.
POISED = 4  # a skier can get next to it in one move
_RAIDING_RANGE = 12


def lifelines(world: WinterWarWorld) -> list[tuple[HexSet, int]]:
    """For each HQ that relays supply: its road, and the attack factors that a zone on it would starve."""
    grid, roads, cities = world.grid, world.board.highways, world.components.supply_cities
    seeds = [cities] + [0] * LINE_LENGTH
    waves, direct = roads.waves(seeds, 0, 0), grid.spread(cities, grid.everywhere, LINE_LENGTH)[-1]
    units = world.units_of(SOVIET)
    far = [unit for unit in units if needs_line(world, unit) and not direct & grid.bit[unit.hex]]
    found = []
    for hq in units:
        if world.counter(hq).arm == "hq" and union(waves) & grid.bit[hq.hex] & ~cities:
            fed = (unit for unit in far if grid.disc(hq.hex, LINE_LENGTH) & grid.bit[unit.hex])
            if attack := sum(world.counter(unit).attack for unit in fed):
                found.append((grid.set_of(roads.trace(waves, seeds, 0, hq.hex)), attack))
    return found


def intruders(world: WinterWarWorld) -> HexSet:
    """Finns near supply cities, if they are near enough of them for a sudden death to be feared (4.1)."""
    grid = world.grid
    near = [
        grid.disc(city, POISED) & world.occupied[FINNISH]
        for city in grid.members(world.components.supply_cities)
    ]
    return union(near) & ~world.board.forts if sum(map(bool, near)) >= CITIES_FOR_SUDDEN_DEATH - 1 else 0


def winning_dash(world: WinterWarWorld) -> list[tuple[Unit, Hex]]:
    """Moves that win at once (4.1), if there are any."""
    grid = world.grid
    reach = {
        unit: (0 if refuse_moving(world, unit) else moves(world, unit).reached) | grid.bit[unit.hex]
        for unit in world.units_of(FINNISH)
        if not unit.afloat
    }
    gates = [grid.disc(city, 1) for city in grid.members(world.components.supply_cities)]
    gates = [gate for gate in gates if gate & union(list(reach.values()))]
    for chosen in combinations(gates, CITIES_FOR_SUDDEN_DEATH):
        # So many for each city are enough to choose from.
        able = {
            unit: None
            for gate in chosen
            for unit in [each for each in reach if reach[each] & gate][: len(chosen)]
        }
        for units in permutations(able, len(chosen)):
            ends = [reach[unit] & gate for unit, gate in zip(units, chosen, strict=True)]
            if all(ends):
                return [(unit, grid.members(hexes)[0]) for unit, hexes in zip(units, ends, strict=True)]
    return []


def raiders(world: WinterWarWorld, units: Sequence[Unit]) -> dict[str, Hex]:
    """By unit: a skier for each supply city that one can get to, if that makes enough cities."""
    skiers = [unit for unit in units if world.counter(unit).arm == "ski"]
    cities, found = world.grid.members(world.components.supply_cities), dict[str, Hex]()
    pairs = (
        (max(POISED, distance(unit.hex, city)) + 2 * world.counter(unit).defence, unit.id, city)
        for unit in skiers
        for city in cities
        if distance(unit.hex, city) <= _RAIDING_RANGE
        and (world.grid.disc(city, 2) & world.occupied[SOVIET]).bit_count() < POISED
    )
    for _, id_, city in sorted(pairs):
        if id_ not in found and city not in found.values() and len(found) < CITIES_FOR_SUDDEN_DEATH:
            found[id_] = city
    return found if len(found) == CITIES_FOR_SUDDEN_DEATH else {}


def open_cities(world: WinterWarWorld, guards: Sequence[Unit]) -> list[Hex]:
    """The supply cities that a Finn could get next to in one move, with only these units in the way."""
    grid, ways, reached = world.grid, world.board.ways("ski", world.state.frozen), 0
    barred, zone = grid.set_of(unit.hex for unit in guards), union([world.zone_from(unit) for unit in guards])
    near = grid.spread(world.components.supply_cities, grid.everywhere, 2 * POISED)[-1]
    for unit in world.units_of(FINNISH):
        if (bit := grid.bit[unit.hex]) & near:
            reached |= union(
                ways.waves(
                    [bit] + [0] * allowance(world, replace(unit, suppressed=False)), barred, zone & ~bit
                )
            )
    return [city for city in grid.members(world.components.supply_cities) if grid.disc(city, 1) & reached]
