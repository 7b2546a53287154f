"""Stacking limits (8.1, 8.2), and the order of a stack (8.6)."""

from collections.abc import Iterable, Iterator

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.finnish_front.rules.supply import eliminate, in_supply
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import Front
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt


def room(front: Front, at: Hex) -> int:
    return front.going.limit[at] - len(front.state.stacks.get(label(at), ()))


def crowded(front: Front, side: str) -> list[Hex]:
    limit, stacks = front.going.limit, front.state.stacks
    full = front.grid.members(front.full & front.occupied[side])
    return [at for at in full if len(stacks[label(at)]) > max(1, limit[at])]


def crowding_note(front: Front, at: Hex, arriving: int = 1) -> str:
    return f"Overstacked: {label(at)} holds {front.going.limit[at]}." * (room(front, at) < arriving)


def raisings(front: Front, hexes: Iterable[Hex]) -> list[str]:
    """Putting a unit on top of its stack."""
    stacks = front.state.stacks
    return [f"top {id_}" for at in dict.fromkeys(hexes) for id_ in stacks[label(at)][1:]]


def raise_to_top(front: Front, id_: str) -> None:
    at, stacks = label(front.state.units[id_].hex), front.state.stacks
    stacks[at] = (id_, *(each for each in stacks[at] if each != id_))


def raising_offers(front: Front, actions: Iterable[str]) -> Iterator[Offer]:
    for action in actions:
        if action.startswith("top "):
            yield Offer(action, f"Put the {front.counters[action[4:]]} on top", "select", piece=action[4:])


def unit_offers(
    front: Front, verb: str, text: str, units: Iterable[Unit], group: str = ""
) -> Iterator[Offer]:
    """A button for each unit, and for one on the map a click on it too."""
    for unit in units:
        name = front.told(unit) if unit.hex else str(front.counter(unit))
        yield Offer(f"{verb} {unit.id}", name, group=group or text, involves=(unit.id,) * bool(unit.hex))
        if unit.hex:
            yield Offer(f"{verb} {unit.id}", f"{text} the {front.counter(unit)}", "select", piece=unit.id)


class Overstack(Choice[Front], frozen=True, tag="overstack", omit_defaults=True):
    """The excess units are lost at one time, so a supply unit among them still serves the others (13.8)."""

    supplied: tuple[str, ...] = ()  # those that had a line before a supply unit was lost

    def excess(self, front: Front) -> list[Unit]:
        return [unit for at in crowded(front, self.side)[:1] for unit in front.stack(at)]

    def actions(self, world: Front) -> list[str]:
        return [f"lose {unit.id}" for unit in self.excess(world)]

    def apply(self, world: Front, side: str, verb: str, args: list[str]) -> None:
        lost, supplied = world.state.units[args[0]], self.supplied
        if world.counter(lost).type == "supply" and not supplied:
            units = [unit for at in crowded(world, side) for unit in world.stack(at)]
            supplied = tuple(unit.id for unit in units if in_supply(world, unit))
        has_line = lost.id in supplied or in_supply(world, lost)
        eliminate(world, lost, "is lost to overstacking", "8.2", supplied=has_line)
        world.then(Overstack(side, supplied if crowded(world, side) else ()))

    def refuse(self, world: Front, side: str, verb: str, args: list[str]) -> Refusal | None:
        return Refusal("8.2", "Choose a unit of the overstacked hex") if verb == "lose" else None

    def prompt(self, world: Front, side: str) -> Prompt:
        at = crowded(world, side)[0]
        return Prompt(
            f"{label(at)} holds only {world.going.limit[at]} units. Choose one to eliminate.",
            "8.2",
            standing=("losses",),
        )

    def offers(self, world: Front, side: str) -> Iterator[Offer]:
        return unit_offers(world, "lose", "Eliminate", self.excess(world))
