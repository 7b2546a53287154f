"""Guessing what a side cannot see. It knows which enemy units are on the map, but not where each is (15)."""

from itertools import groupby
from typing import Any

from msgspec.structs import replace

from hexfront.engine.steps import Step
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import ENEMY
from hexfront.games.finnish_front.phases.air import Mission
from hexfront.games.finnish_front.phases.combat import Draft
from hexfront.games.finnish_front.phases.movement import Go
from hexfront.games.finnish_front.phases.pursuit import Pursuit
from hexfront.games.finnish_front.phases.railway import Ride
from hexfront.games.finnish_front.phases.reinforcements import Arrive
from hexfront.games.finnish_front.phases.sequence import Commit
from hexfront.games.finnish_front.phases.set_up import Station
from hexfront.games.finnish_front.phases.stacking import Arrange
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label

_IN_HAND = (Station, Go, Ride, Arrange, Draft, Arrive, Mission)


def resample(world: FinnishFrontWorld, side: str) -> None:
    state, enemy = world.state, ENEMY[side]
    world.steps[:] = [
        _without_intentions(step, enemy)
        for step in world.steps
        if not (isinstance(step, _IN_HAND) and step.side == enemy)
    ]
    units = world.boxed(enemy, "map")
    if state.placing and state.side == enemy:
        for unit in units:
            world.stow(unit.id, "due")
        return
    hidden = world.hidden(enemy)
    for unit in units:
        # What a unit has done in this phase shows only if it has been seen doing it.
        if not unit.seen and unit != (plain := Unit(unit.id, "map", unit.hex)):
            state.units[unit.id] = plain
    slots = sorted((unit.hex, state.stacks[label(unit.hex)].index(unit.id)) for unit in hidden)
    for counter, (at, depth) in _dealt(world, [world.counters[unit.id] for unit in hidden], slots):
        ids = state.stacks[label(at)]
        state.stacks[label(at)] = (*ids[:depth], counter.id, *ids[depth + 1 :])
        state.units[counter.id] = Unit(counter.id, "map", at)


def _without_intentions(step: Step[Any], enemy: str) -> Step[Any]:
    if isinstance(step, Commit) and step.first:
        return replace(step, first=False)
    if isinstance(step, Pursuit) and step.side == enemy:
        return Pursuit(step.side, step.ashore_only)
    return step


def _dealt(
    world: FinnishFrontWorld, counters: list[Counter], slots: list[tuple[Hex, int]]
) -> list[tuple[Counter, tuple[Hex, int]]]:
    """Units with the widest bans choose first, so that each finds a hex that it could be in."""
    costs, bit, dealt = world.terrain_costs, world.grid.bit, []
    by_bans = sorted(counters, key=lambda each: -costs.banned(each).bit_count())
    for banned, alike in groupby(by_bans, costs.banned):
        allowed = [slot for slot in slots if not banned & bit[slot[0]]]
        slots = [slot for slot in slots if banned & bit[slot[0]]]
        for counter in alike:
            open_ = allowed or slots
            dealt.append((counter, open_.pop(world.roll(range(len(open_))))))
        slots = sorted(slots + allowed)
    return dealt
