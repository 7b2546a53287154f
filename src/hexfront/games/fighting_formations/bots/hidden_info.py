"""Guessing what a side cannot see: the enemy's hand, Sighting markers and unfinished set-up."""

from typing import TypeVar

from msgspec.structs import replace

from hexfront.games.fighting_formations.constants import ENEMY, HIDDEN, SHELTERS
from hexfront.games.fighting_formations.phases.firing import Aim
from hexfront.games.fighting_formations.world import Field

T = TypeVar("T")


def has_secrets(field: Field) -> bool:
    state = field.state
    return bool(state.placing or state.sightings or any(army.hand for army in state.armies.values()))


def _picked(field: Field, pool: list[T], count: int) -> list[T]:
    return [pool.pop(field.roll(range(len(pool)))) for _ in range(count)]


def resample(field: Field, side: str) -> None:
    """The scenario lists each side's pieces and cards, so what is unseen is known, though not where it is."""
    state, enemy = field.state, ENEMY[side]
    army = state.armies[enemy]
    if army.hand:
        unseen = sorted((*army.deck, *army.hand))
        hand = tuple(sorted(_picked(field, unseen, len(army.hand))))
        field.change_army(enemy, hand=hand, deck=tuple(unseen))
        for number, step in enumerate(field.steps):
            if isinstance(step, Aim) and step.side == enemy:
                field.steps[number] = replace(step, armed=(), anywhere=False)
    if state.placing == enemy:
        state.placed, state.in_hand = (), None
    if markers := [each for each in state.sightings.values() if each.side == enemy]:
        backs = _picked(field, sorted(each.back for each in markers), len(markers))
        hidden = sorted(what for each in markers for what in each.hides)
        works, units = ([what for what in hidden if (what in SHELTERS) == kind] for kind in (True, False))
        count, number = backs.count(HIDDEN), 0
        for marker, back in zip(markers, backs, strict=True):
            hides = (*works[number::count], *units[number::count]) if back == HIDDEN else ()
            number += back == HIDDEN
            state.sightings[marker.id] = replace(marker, back=back, hides=hides)
