"""Where the pieces of a set-up may stand, and putting them on the map (6.1, 6.5, 7, 21.12e)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.components import Components
from hexfront.games.fighting_formations.components.scenarios import Force
from hexfront.games.fighting_formations.constants import (
    BLOCKING_OBSTACLES,
    CASEMATES,
    COMMAND,
    DUMMY,
    ENEMY,
    HIDDEN,
    PLATOON,
    SHELTERS,
    SIGHTINGS,
)
from hexfront.games.fighting_formations.rules.losses import take_ground
from hexfront.games.fighting_formations.rules.movement import vehicle_squads
from hexfront.games.fighting_formations.state import Placement, Sighting
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.text import token


def what_is(world: FormationsWorld, placement: Placement) -> str:
    return world.scenario.forces[placement.force].what


def title(world: FormationsWorld, what: str) -> str:
    if what in SIGHTINGS:
        return {DUMMY: "False sighting", HIDDEN: "Hidden marker"}.get(what, f"{what.title()} (face down)")
    return what.title() if what in SHELTERS else world.name(what)


def has_facing(world: FormationsWorld, what: str) -> bool:
    return what in CASEMATES or (what in world.types and bool(world.types[what].arc))


def placed_at(world: FormationsWorld, at: Hex) -> list[str]:
    return [what_is(world, each) for each in world.state.placed if each.hex == at]


def refuse_site(world: FormationsWorld, force: Force, at: Hex) -> Refusal | None:
    """Every rule against the hex, except the scenario's set-up area."""
    what = force.what
    if (at in world.stacks and world.holds(ENEMY[force.side], at)) or (
        world.state.sightings and any(each.side != force.side for each in world.sightings_at(at))
    ):
        return Refusal("scenarios", f"The enemy has a unit or a Sighting marker at {token(at)}")
    if what in SHELTERS and (world.shelter_at(at) or any(each in SHELTERS for each in placed_at(world, at))):
        return Refusal("7", "A hex takes one beneficial fortification")
    if what == HIDDEN and HIDDEN in placed_at(world, at):
        return Refusal("6.1", "A hex takes one Hidden marker")
    if (type_ := world.types.get(what)) is None or type_.kind != "vehicle":
        return None
    if not world.components.terrain_costs.admits(type_.mobility, at):
        return Refusal("24.2", f"No vehicle can get into the {world.board.terrain[at]} at {token(at)}")
    if type_.mobility == "wheel" and any(work.kind in BLOCKING_OBSTACLES for work in world.works_at(at)):
        return Refusal("aid/wire", "No wheeled vehicle enters wire or a roadblock")
    if at in world.components.terrain_costs.narrow:
        hidden = [what for each in world.sightings_at(at) if each.side == force.side for what in each.hides]
        there = [what, *placed_at(world, at), *hidden, *(unit.type for unit in world.stack(at))]
        if vehicle_squads(world, there) > PLATOON:
            return Refusal(
                "24.102", f"Only one platoon or three squads of vehicles fit In Column at {token(at)}"
            )
    return None


def sites(world: FormationsWorld, force: Force) -> list[Hex]:
    """The open hexes of its area; if there are none, the nearest that are open."""
    state, grid, area = world.state, world.board.grid, list(force.area)
    # Only a piece, or ground that is awkward for a vehicle, can stand in the way.
    to_check = {*world.stacks, *(each.hex for each in state.placed)}
    to_check.update(each.hex for each in state.sightings.values())
    to_check.update(each.hex for each in state.works.values())
    if (type_ := world.types.get(force.what)) and type_.kind == "vehicle":
        to_check |= world.components.terrain_costs.awkward
    while True:
        found = [at for at in area if at not in to_check or not refuse_site(world, force, at)]
        if found or len(area) == len(grid.hexes):
            return found
        spread = grid.set_of(area)
        area = grid.members(spread | grid.around(spread))


def owed(world: FormationsWorld, side: str, turn: int) -> dict[int, int]:
    """By force, how many pieces are still to be placed. Those that fit in no hex are left out."""
    forces, counts = world.scenario.forces, _pieces(world.components, side, turn).copy()
    for each in world.state.placed:
        counts[each.force] -= 1
    return {number: count for number, count in counts.items() if count and _has_site(world, forces[number])}


@lru_cache(maxsize=64)
def _pieces(components: Components, side: str, turn: int) -> dict[int, int]:
    return {
        number: force.count
        for number, force in enumerate(components.scenario.forces)
        if force.side == side and force.turn == turn and force.what != COMMAND
    }


def _has_site(world: FormationsWorld, force: Force) -> bool:
    for at in chain(force.area, world.board.grid.hexes):  # noqa: SIM110 - the first hex nearly always does
        if not refuse_site(world, force, at):
            return True
    return False


def place(world: FormationsWorld, number: int, at: Hex, *, hidden: bool) -> None:
    force = world.scenario.forces[number]
    facing = world.scenario.briefs[force.side].facing if has_facing(world, force.what) else None
    world.state.placed += (Placement(number, at, facing, hidden),)


def hideouts(world: FormationsWorld, force: Force) -> list[Hex]:
    """The Hidden markers under which a piece of this force could go."""
    markers = [each.hex for each in world.state.placed if what_is(world, each) == HIDDEN]
    if force.what in SIGHTINGS:
        return []
    return [at for at in markers if at in force.area and not refuse_site(world, force, at)]


def empty_hideouts(world: FormationsWorld) -> list[Hex]:
    placed, forces = world.state.placed, world.scenario.forces
    if not (markers := [each.hex for each in placed if forces[each.force].what == HIDDEN]):
        return []
    used = {each.hex for each in placed if each.hidden and what_is(world, each) in world.types}
    return [at for at in markers if at not in used]


def shelters(world: FormationsWorld, placed: Sequence[Placement]) -> dict[int, Placement]:
    """By a unit's place in the list, the fortification that it is in: the first come, while there is room."""
    forces = world.scenario.forces
    works = {(each.hex, each.hidden): each for each in placed if forces[each.force].what in SHELTERS}
    room, inside = dict.fromkeys(works, PLATOON), {}
    for number, each in enumerate(placed if works else ()):
        type_, key = world.types.get(what_is(world, each)), (each.hex, each.hidden)
        if type_ and type_.kind != "vehicle" and not each.outside and type_.squads <= room.get(key, 0):
            room[key] -= type_.squads
            inside[number] = works[key]
    return inside


def commit(world: FormationsWorld, side: str) -> None:
    state, placed = world.state, world.state.placed
    inside, shown = shelters(world, placed), [(n, each) for n, each in enumerate(placed) if not each.hidden]
    # Ids follow the map, and the dice among equals, so that they tell nothing of how the pieces were laid.
    shown.sort(key=lambda pair: (pair[1].hex, what_is(world, pair[1])))
    for _, each in shown:
        if what_is(world, each) in SHELTERS:
            world.build(what_is(world, each), each.hex, each.facing)
    for number, each in shown:
        if type_ := world.types.get(what_is(world, each)):
            work = world.shelter_at(each.hex) if number in inside else None
            facing = work.facing if work and work.facing is not None else each.facing
            world.enlist(type_, each.hex, facing, work.id if work else "")
    markers = [each for _, each in shown if what_is(world, each) in SIGHTINGS]
    while markers:
        stacked = sum(each.hex == markers[0].hex for each in markers)
        marker = markers.pop(world.roll(range(stacked)) if stacked > 1 else 0)
        back = what_is(world, marker)
        hides = tuple(
            what_is(world, each)
            for each in placed
            if each.hidden and each.hex == marker.hex and back == HIDDEN
        )
        id_ = world.new_id("s")
        state.sightings[id_] = Sighting(id_, side, marker.hex, back, hides)
    state.placing, state.placed = "", ()
    for at in sorted({each.hex for each in placed}):
        take_ground(world, at)
