"""What is true of every state."""

from collections import Counter
from collections.abc import Iterator

from hexfront.games.fighting_formations.constants import (
    BLOCKING_OBSTACLES,
    CUBES,
    PLATOON,
    ROWS,
    SHELTERS,
    SIDES,
    TRACK_END,
)
from hexfront.games.fighting_formations.rules.movement import vehicle_squads
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.view.text import token


def faults(world: FormationsWorld) -> Iterator[str]:
    state, terrain = world.state, world.board.terrain
    if abs(state.initiative) > TRACK_END:
        yield "the Initiative pawn is off its track"
    if len(state.cubes) > CUBES or not all(1 <= row <= ROWS for row in state.cubes):
        yield "the cubes do not fit the Order Matrix"
    for side in SIDES:
        army = state.armies[side]
        printed = Counter({id_: card.count for id_, card in world.components.decks[side].items()})
        if (held := Counter((*army.deck, *army.hand, *army.discards))) and held != printed:
            yield f"the {side} cards are not those of the deck"
        if min(army.radius, army.available, army.pending) < 0:
            yield f"{side} Command is below zero"
    for kind in (state.units, state.commands, state.sightings, state.works):
        yield from (f"{id_} is off the map" for id_, piece in kind.items() if piece.hex not in terrain)
    for at, stack in world.stacks.items():
        if (
            at in world.components.terrain_costs.narrow
            and vehicle_squads(world, [unit.type for unit in stack]) > PLATOON
        ):
            yield f"too many vehicles are In Column at {token(at)}"
        inmates = [unit for unit in stack if unit.inside]
        if (
            sum(world.types[unit.type].squads for unit in inmates) > PLATOON
            or len({u.side for u in inmates}) > 1
        ):
            yield f"the fortification at {token(at)} cannot hold all who are in it"
    for unit in state.units.values():
        type_, work = world.types[unit.type], state.works.get(unit.inside)
        if (unit.facing is None) != (type_.kind == "infantry") or type_.side != unit.side:
            yield f"{unit.id} is not a proper {type_.kind} unit"
        if unit.inside and (
            not work or work.hex != unit.hex or work.kind not in SHELTERS or type_.kind == "vehicle"
        ):
            yield f"{unit.id} is inside nothing that can hold it"
        if unit.hex in terrain and not world.components.terrain_costs.admits(type_.mobility, unit.hex):
            yield f"{unit.id} stands where it could never go"
        if type_.mobility == "wheel" and any(
            each.kind in BLOCKING_OBSTACLES for each in world.works_at(unit.hex)
        ):
            yield f"{unit.id} is on wheels in wire or a roadblock"
        if (unit.active and unit.side != state.active) or (unit.spent and unit.side == state.active):
            yield f"{unit.id} is activated or Spent out of turn"
