"""Guessing what a side cannot see: the enemy's hand, Sighting markers and unfinished set-up."""

from typing import TypeVar

from msgspec.structs import replace

from hexfront.games.fighting_formations.constants import ENEMY, HIDDEN, SHELTERS
from hexfront.games.fighting_formations.phases.firing import Aim
from hexfront.games.fighting_formations.world import FormationsWorld

T = TypeVar("T")


def has_secrets(world: FormationsWorld) -> bool:
    state = world.state
    return bool(state.placing or state.sightings or any(army.hand for army in state.armies.values()))


def _picked(world: FormationsWorld, pool: list[T], count: int) -> list[T]:
    return [pool.pop(world.roll(range(len(pool)))) for _ in range(count)]


def resample(world: FormationsWorld, side: str) -> None:
    """The scenario lists each side's pieces and cards, so what is unseen is known, though not where it is."""
    state, enemy = world.state, ENEMY[side]
    army = state.armies[enemy]
    if army.hand:
        unseen = sorted((*army.deck, *army.hand))
        hand = tuple(sorted(_picked(world, unseen, len(army.hand))))
        world.change_army(enemy, hand=hand, deck=tuple(unseen))
        for number, step in enumerate(world.steps):
            if isinstance(step, Aim) and step.side == enemy:
                world.steps[number] = replace(step, armed=(), anywhere=False)
    if state.placing == enemy:
        state.placed, state.in_hand = (), None
    if markers := [each for each in state.sightings.values() if each.side == enemy]:
        backs = _picked(world, sorted(each.back for each in markers), len(markers))
        hidden = sorted(what for each in markers for what in each.hides)
        works, units = ([what for what in hidden if (what in SHELTERS) == kind] for kind in (True, False))
        count, number = backs.count(HIDDEN), 0
        for marker, back in zip(markers, backs, strict=True):
            hides = (*works[number::count], *units[number::count]) if back == HIDDEN else ()
            number += back == HIDDEN
            state.sightings[marker.id] = replace(marker, back=back, hides=hides)
