"""Stacking (7.1, 7.2, 18.1, 18.2)."""

from collections.abc import Sequence
from operator import attrgetter

from hexfront.errors import Refusal
from hexfront.games.winter_war.components.counters import Counter
from hexfront.games.winter_war.constants import FINNISH
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.text import token


def excess(world: WinterWarWorld, hex_: Hex, units: Sequence[Unit], *more: Counter) -> int:
    """How many of these units are too many for the hex. One detachment and one static unit are free."""
    over = len(units) + len(more) - world.board.limits[hex_]
    if over <= 0:
        return 0
    counters = [*[world.counters[unit.type] for unit in units], *more]
    free = {counter.static for counter in counters if counter.static or counter.size == "detachment"}
    return max(0, over - len(free))


def has_room(world: WinterWarWorld, hex_: Hex, *arriving: Counter) -> bool:
    return not excess(world, hex_, world.stack(hex_), *arriving)


def refuse_room(world: WinterWarWorld, hex_: Hex, *arriving: Counter) -> Refusal | None:
    if has_room(world, hex_, *arriving):
        return None
    return Refusal(
        "7.1",
        f"{token(hex_)} holds at most {world.board.limits[hex_]}, besides a detachment and a static unit",
    )


def full_hexes(world: WinterWarWorld, among: HexSet, counter: Counter) -> HexSet:
    """Those of these hexes that have no room for this unit."""
    hexes = world.grid.members(among & world.at_limit)
    return world.grid.set_of([hex_ for hex_ in hexes if excess(world, hex_, world.stacks[hex_], counter)])


def crowding(world: WinterWarWorld, side: str) -> list[Unit]:
    """The units whose leaving would bring an overstacked hex nearer to its limit."""
    found, limits = [], world.board.limits
    for hex_ in world.grid.members(world.at_limit & world.occupied[side]):
        stack = world.stacks[hex_]
        if len(stack) > limits[hex_] and (over := excess(world, hex_, stack)):
            found += [
                unit
                for unit in stack
                if excess(world, hex_, [each for each in stack if each is not unit]) < over
            ]
    return sorted(found, key=attrgetter("id"))


def out_of_bounds(world: WinterWarWorld, counter: Counter) -> HexSet:
    """Where this unit may never stand, terrain aside."""
    return (world.board.arctic if counter.southern else 0) | (
        world.board.leningrad if counter.side == FINNISH else 0
    )


def refuse_bounds(world: WinterWarWorld, counter: Counter, hex_: Hex) -> Refusal | None:
    bit = world.grid.bit.get(hex_, 0)
    if not out_of_bounds(world, counter) & bit:
        return None
    if counter.southern and bit & world.board.arctic:
        return Refusal("18.1", f"A {counter} cannot be north of the A Line: break it down first")
    return Refusal("18.2", "Only Soviet units enter Leningrad")


def fit(world: WinterWarWorld, to: Hex, units: list[Unit]) -> bool:
    """Whether the hex has room for these units, which may be coming back to it."""
    return not excess(world, to, [*(each for each in world.stack(to) if each not in units), *units])
