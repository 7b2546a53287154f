"""Stacking (7.1, 7.2, 18.1, 18.2)."""

from collections.abc import Iterable, Iterator

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.winter_war.components.counters import Counter
from hexfront.games.winter_war.constants import FINNISH
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt

LIMIT_NORTH = 1
LIMIT_SOUTH = 2
LIMIT_LENINGRAD = 6


def limit(war: War, hex_: Hex) -> int:
    bit = war.grid.bit[hex_]
    return (
        LIMIT_LENINGRAD
        if bit & war.board.leningrad
        else LIMIT_NORTH
        if bit & war.board.arctic
        else LIMIT_SOUTH
    )


def excess(war: War, hex_: Hex, units: Iterable[Unit], *more: Counter) -> int:
    """How many of these units are too many for the hex. One detachment and one static unit are free."""
    counters = [war.counters[unit.type] for unit in units]
    counters += more
    over = len(counters) - limit(war, hex_)
    if over <= 0:
        return 0
    free = {counter.static for counter in counters if counter.static or counter.size == "detachment"}
    return max(0, over - len(free))


def has_room(war: War, hex_: Hex, *arriving: Counter) -> bool:
    return not excess(war, hex_, war.stack(hex_), *arriving)


def refuse_room(war: War, hex_: Hex, *arriving: Counter) -> Refusal | None:
    if has_room(war, hex_, *arriving):
        return None
    return Refusal(
        "7.1", f"{label(hex_)} holds at most {limit(war, hex_)}, besides a detachment and a static unit"
    )


def crowding(war: War, side: str) -> list[Unit]:
    """The units whose leaving would bring an overstacked hex nearer to its limit."""
    found = []
    for hex_, stack in war.stacks.items():
        if len(stack) > 1 and stack[0].side == side and (over := excess(war, hex_, stack)):
            found += [
                unit
                for unit in stack
                if excess(war, hex_, (each for each in stack if each is not unit)) < over
            ]
    return sorted(found, key=lambda unit: unit.id)


def out_of_bounds(war: War, counter: Counter) -> HexSet:
    """Where this unit may never stand, terrain aside."""
    return (war.board.arctic if counter.southern else 0) | (
        war.board.leningrad if counter.side == FINNISH else 0
    )


def refuse_bounds(war: War, counter: Counter, hex_: Hex) -> Refusal | None:
    bit = war.grid.bit.get(hex_, 0)
    if not out_of_bounds(war, counter) & bit:
        return None
    if counter.southern and bit & war.board.arctic:
        return Refusal("18.1", f"A {counter} cannot be north of the A Line: break it down first")
    return Refusal("18.2", "Only Soviet units enter Leningrad")


class Overstack(Choice[War], frozen=True, tag="overstack"):
    def actions(self, world: War) -> list[str]:
        return [f"lose {unit.id}" for unit in crowding(world, self.side)]

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        world.eliminate(world.state.units[args[0]], "is lost to overstacking", "7.2")
        world.then(self)

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        return (
            Refusal("7.2", "Losing that unit would not ease an overstacked hex") if verb == "lose" else None
        )

    def prompt(self, world: War, side: str) -> Prompt:
        hexes = ", ".join(sorted({label(unit.hex) for unit in crowding(world, side)}))
        return Prompt(
            f"Too many units stand at {hexes}. Choose one to eliminate.",
            "7.2",
            standing=world.standing(side, "losses"),
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        for unit in crowding(world, side):
            yield Offer(f"lose {unit.id}", f"Eliminate the {world.name(unit)}", "select", unit.id)


def stack_offers(units: list[Unit], opening: str) -> Iterator[Offer]:
    """For each stack of these units, an offer that takes the first with `opening` and adds the rest."""
    stacks: dict[Hex, list[str]] = {}
    for unit in units:
        if not unit.afloat:
            stacks.setdefault(unit.hex, []).append(unit.id)
    for hex_, ids in stacks.items():
        if len(ids) > 1:
            action = f"{opening} {'; add '.join(ids)}"
            yield Offer(action, "Whole stack", "select", hex=label(hex_), involves=tuple(ids))
