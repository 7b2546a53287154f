"""Re-forming large units (11.0). A hex holds two units of any size, so size is what storms a fort."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexfront.engine.scripted_player import Why
from hexfront.games.winter_war.bots.marching import Staff
from hexfront.games.winter_war.constants import ENEMY
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.stacking import excess
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.hexmap.hex_sets import HexSet

_WHY = "A hex holds two units of any size, so larger ones fight harder."
_SMALLEST = 4  # attack factors of a unit that is worth forming


def worth_forming(world: WinterWarWorld, side: str) -> list[str]:
    """The strongest first."""
    wholes = (name for name, counter in world.counters.items() if counter.side == side and counter.parts)
    strong = (name for name in wholes if world.counters[name].attack >= _SMALLEST)
    return sorted(strong, key=lambda name: -world.counters[name].attack)


def mass(staff: Staff, area: HexSet, *, marching: bool) -> None:
    """Combine units of this area that have no orders: where they stand or, if `marching`, anywhere."""
    world = staff.world
    area &= ~world.zone(ENEMY[staff.side])
    for type_ in worth_forming(world, staff.side) if area else ():
        for parts in world.components.breakdowns[type_]:
            while not pool.refuse_forming(world, type_) and (
                found := _meeting(staff, type_, parts, area, marching)
            ):
                units, site = found
                for unit in units:
                    staff.send(unit, site, _WHY)
                before, (first, *others) = set(world.state.units), units
                pool.reorganize(world, [world.state.units[unit.id] for unit in units], type_)
                added = (f"add {unit.id}" for unit in others)
                staff.orders += [Why(_WHY), f"select {first.id}", *added, f"combine {type_}"]
                if all(unit.hex == site for unit in units):
                    staff.pending |= world.state.units.keys() - before


def _meeting(
    staff: Staff, type_: str, parts: Sequence[str], area: HexSet, marching: bool
) -> tuple[list[Unit], Hex] | None:
    world, grid = staff.world, staff.world.grid
    free = [unit for unit in staff.waiting() if unit.type in parts and not unit.suppressed]
    free = [
        unit
        for unit in free
        if unit.hex not in world.components.worth or world.board.places[unit.hex].side == staff.side
    ]
    if len(free) < len(parts):
        return None
    reach = {
        unit.id: area & (staff.reach(unit) & grid.disc(unit.hex, 4) if marching else grid.bit[unit.hex])
        for unit in free
    }
    for anchor in (unit for unit in free if unit.type == parts[0] and reach[unit.id]):
        units, sites, wanted = [anchor], reach[anchor.id], list(parts[1:])
        for unit in sorted(free, key=lambda unit: distance(unit.hex, anchor.hex)):
            if unit is not anchor and unit.type in wanted and sites & reach[unit.id]:
                units.append(unit)
                wanted.remove(unit.type)
                sites &= reach[unit.id]
        front = grid.spread(world.occupied[ENEMY[staff.side]], grid.everywhere, 2)[-1]
        for site in (
            sorted(grid.members(sites), key=lambda at: not front & grid.bit[at]) if not wanted else ()
        ):
            gathered = [replace(unit, hex=site) for unit in units]
            roomy = not excess(world, site, staff.settled(site), world.counters[type_])
            if roomy and not pool.refuse_reorganizing(world, gathered, type_):
                return units, site
    return None
