"""A set-up on request, from the hexes that the scenario suggests."""

from hexfront.games.fighting_formations.constants import SHELTERS, SIGHTINGS
from hexfront.games.fighting_formations.rules import placement
from hexfront.games.fighting_formations.world import Field


def suggest(field: Field, side: str, turn: int) -> None:
    """Places what is left, or else all anew. Markers and fortifications go first, for the units to find."""
    if not placement.owed(field, side, turn):
        field.state.placed = ()
    forces, owed = field.scenario.forces, placement.owed(field, side, turn)
    for number in sorted(owed, key=lambda number: forces[number].what not in (*SIGHTINGS, *SHELTERS)):
        for _ in range(owed[number] if forces[number].suggested else 0):
            _scatter(field, number)
    for number, count in placement.owed(field, side, turn).items():
        for _ in range(count):
            _tuck_away(field, number)
    _man_hideouts(field)


def _scatter(field: Field, number: int) -> None:
    force = field.scenario.forces[number]
    choices = [at for at in force.suggested if not placement.refuse_site(field, force, at)]
    if choices := choices or placement.sites(field, force):
        marker = force.what in SIGHTINGS
        rivals = [
            each.hex
            for each in field.state.placed
            if each.force == number or (marker and placement.what_is(field, each) in SIGHTINGS)
        ]
        fewest = min(map(rivals.count, choices))
        choices = [at for at in choices if rivals.count(at) == fewest]
        placement.place(field, number, choices[field.roll(range(len(choices)))], hidden=False)


def _tuck_away(field: Field, number: int) -> None:
    force = field.scenario.forces[number]
    if not (hideouts := placement.hideouts(field, force)):
        _scatter(field, number)
        return
    taken = [
        each.hex
        for each in field.state.placed
        if each.hidden and (placement.what_is(field, each) in SHELTERS) == (force.what in SHELTERS)
    ]
    placement.place(field, number, min(hideouts, key=taken.count), hidden=True)


def _man_hideouts(field: Field) -> None:
    """A Hidden marker that is still empty takes the last unit placed that can be spared for it (6.51)."""
    state = field.state
    for at in placement.empty_hideouts(field):
        placed, empty = state.placed, placement.empty_hideouts(field)
        for number, each in reversed(list(enumerate(placed))):
            state.placed = (*placed[:number], *placed[number + 1 :])
            force = field.scenario.forces[each.force]
            spare = force.what in field.types and placement.empty_hideouts(field) == empty
            if spare and at in placement.hideouts(field, force):
                placement.place(field, each.force, at, hidden=True)
                break
        else:
            state.placed = placed
