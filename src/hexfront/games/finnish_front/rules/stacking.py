"""Stacking limits (8.1, 8.2), and the order of a stack (8.6)."""

from collections.abc import Iterable

from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.text import token


def room(world: FinnishFrontWorld, at: Hex) -> int:
    return world.terrain_costs.limit[at] - len(world.state.stacks.get(label(at), ()))


def crowded(world: FinnishFrontWorld, side: str) -> list[Hex]:
    limit, stacks = world.terrain_costs.limit, world.state.stacks
    full = world.grid.members(world.full & world.occupied[side])
    return [at for at in full if len(stacks[label(at)]) > max(1, limit[at])]


def buried(world: FinnishFrontWorld, hexes: Iterable[Hex]) -> list[str]:
    """The units that are not on top of their stacks."""
    stacks = world.state.stacks
    return [id_ for at in dict.fromkeys(hexes) for id_ in stacks[label(at)][1:]]


def crowding_note(world: FinnishFrontWorld, at: Hex, arriving: int = 1) -> str:
    if room(world, at) >= arriving:
        return ""
    return f"Overstacked: {token(at)} holds {world.terrain_costs.limit[at]}."


def raise_to_top(world: FinnishFrontWorld, id_: str) -> None:
    at, stacks = label(world.state.units[id_].hex), world.state.stacks
    stacks[at] = (id_, *(each for each in stacks[at] if each != id_))


def any_activated_stack(world: FinnishFrontWorld) -> bool:
    """Whether an activated unit shares its hex."""
    units, stacks = world.state.units, world.state.stacks
    return any(len(stacks[label(units[id_].hex)]) > 1 for id_ in world.activated_ids())
