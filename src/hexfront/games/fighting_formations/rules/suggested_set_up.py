"""A set-up on request, from the hexes that the scenario suggests."""

from hexfront.games.fighting_formations.constants import SHELTERS, SIGHTINGS
from hexfront.games.fighting_formations.rules import placement
from hexfront.games.fighting_formations.world import FormationsWorld


def suggest(world: FormationsWorld, side: str, turn: int) -> None:
    """Places what is left. With nothing left, it starts again. Markers and fortifications go first."""
    if not placement.owed(world, side, turn):
        world.state.placed = ()
    forces, owed = world.scenario.forces, placement.owed(world, side, turn)
    for number in sorted(owed, key=lambda number: forces[number].what not in (*SIGHTINGS, *SHELTERS)):
        for _ in range(owed[number] if forces[number].suggested else 0):
            _scatter(world, number)
    for number, count in placement.owed(world, side, turn).items():
        for _ in range(count):
            _hide(world, number)
    _fill_hideouts(world)


def _scatter(world: FormationsWorld, number: int) -> None:
    force = world.scenario.forces[number]
    choices = [at for at in force.suggested if not placement.refuse_site(world, force, at)]
    if choices := choices or placement.sites(world, force):
        marker = force.what in SIGHTINGS
        rivals = [
            each.hex
            for each in world.state.placed
            if each.force == number or (marker and placement.what_is(world, each) in SIGHTINGS)
        ]
        fewest = min(map(rivals.count, choices))
        choices = [at for at in choices if rivals.count(at) == fewest]
        placement.place(world, number, choices[world.roll(range(len(choices)))], hidden=False)


def _hide(world: FormationsWorld, number: int) -> None:
    force = world.scenario.forces[number]
    if not (hideouts := placement.hideouts(world, force)):
        _scatter(world, number)
        return
    taken = [
        each.hex
        for each in world.state.placed
        if each.hidden and (placement.what_is(world, each) in SHELTERS) == (force.what in SHELTERS)
    ]
    placement.place(world, number, min(hideouts, key=taken.count), hidden=True)


def _fill_hideouts(world: FormationsWorld) -> None:
    """A Hidden marker that is still empty takes the last unit placed that can be spared for it (6.51)."""
    state = world.state
    for at in placement.empty_hideouts(world):
        placed, empty = state.placed, placement.empty_hideouts(world)
        for number, each in reversed(list(enumerate(placed))):
            state.placed = (*placed[:number], *placed[number + 1 :])
            force = world.scenario.forces[each.force]
            spare = force.what in world.types and placement.empty_hideouts(world) == empty
            if spare and at in placement.hideouts(world, force):
                placement.place(world, each.force, at, hidden=True)
                break
        else:
            state.placed = placed
