"""What is true of every state."""

from collections.abc import Iterator

from hexfront.games.finnish_front.constants import SIDES
from hexfront.games.finnish_front.rules.stacking import crowded
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.view.text import token


def faults(world: FinnishFrontWorld) -> Iterator[str]:
    state, board = world.state, world.board
    stacked = {id_: int(at) for at, ids in state.stacks.items() for id_ in ids}
    if len(stacked) != sum(map(len, state.stacks.values())):
        yield "a unit is in two stacks"
    bit, closed = world.grid.bit, world.grid.everywhere ^ world.terrain_costs.ground(world.weather).enterable
    in_play = (unit for unit in state.units.values() if unit.hex or unit.box == "map" or unit.id in stacked)
    for unit in in_play:
        id_, counter = unit.id, world.counters[unit.id]
        if (unit.box == "map") != (unit.hex in board.terrain) or (
            counter.command and stacked.get(id_, 0) != unit.hex
        ):
            yield f"{id_} is not where the stacks have it"
        elif (
            counter.command
            and unit.hex
            and not unit.storming
            and bit[unit.hex] & (closed | world.terrain_costs.banned(counter))
        ):
            refusal = world.terrain_costs.refuse_ground(
                unit.hex, unit.hex, world.weather
            ) or world.terrain_costs.refuse_ban(counter, unit.hex)
            if refusal:
                yield f"{id_} cannot be at {token(unit.hex)}: {refusal}"
    for at, ids in state.stacks.items():
        sides = {world.counters[id_].side for id_ in ids}
        if len(sides) != 1 or not world.holds(min(sides), int(at)):
            yield f"{token(int(at))} holds units of both sides, or of none"
        elif state.control.get(at, *sides) not in sides:
            yield f"{token(int(at))} is occupied by one side and controlled by the other"
    if state.control.keys() != world.components.first_control.keys():
        yield "control is not recorded for just the places"
    if min((*state.purses.values(), *state.sorties.values(), state.trains, state.boats)) < 0:
        yield "more has been spent than there was"
    if state.stage == "inter-phase" and any(crowded(world, side) for side in SIDES):
        yield "a hex is overstacked at the end of a turn"
