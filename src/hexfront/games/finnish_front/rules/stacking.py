"""Stacking limits (8.1, 8.2), and the order of a stack (8.6)."""

from collections.abc import Iterable

from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.text import token


def room(world: FinnishFrontWorld, at: Hex) -> int:
    return world.terrain_costs.limit[at] - len(world.state.stacks.get(label(at), ()))


def crowded(world: FinnishFrontWorld, side: str) -> list[Hex]:
    return world.grid.members(world.overstacked & world.occupied[side]) if world.overstacked else []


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
    if depth := stacks[at].index(id_):
        stacks[at] = (id_, *stacks[at][:depth], *stacks[at][depth + 1 :])


def any_activated_stack(world: FinnishFrontWorld) -> bool:
    """Whether an activated unit shares its hex."""
    units, stacks = world.state.units, world.state.stacks
    return any(len(stacks[label(units[id_].hex)]) > 1 for id_ in world.activated_ids())
