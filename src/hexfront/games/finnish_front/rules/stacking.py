"""Stacking limits (8.1, 8.2), and the order of a stack (8.6)."""

from collections.abc import Iterable, Iterator

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.finnish_front.rules.supply import eliminate, in_supply
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt


def room(world: FinnishFrontWorld, at: Hex) -> int:
    return world.terrain_costs.limit[at] - len(world.state.stacks.get(label(at), ()))


def crowded(world: FinnishFrontWorld, side: str) -> list[Hex]:
    limit, stacks = world.terrain_costs.limit, world.state.stacks
    full = world.grid.members(world.full & world.occupied[side])
    return [at for at in full if len(stacks[label(at)]) > max(1, limit[at])]


def crowding_note(world: FinnishFrontWorld, at: Hex, arriving: int = 1) -> str:
    return f"Overstacked: {label(at)} holds {world.terrain_costs.limit[at]}." * (room(world, at) < arriving)


def raisings(world: FinnishFrontWorld, hexes: Iterable[Hex]) -> list[str]:
    """Putting a unit on top of its stack."""
    stacks = world.state.stacks
    return [f"top {id_}" for at in dict.fromkeys(hexes) for id_ in stacks[label(at)][1:]]


def raise_to_top(world: FinnishFrontWorld, id_: str) -> None:
    at, stacks = label(world.state.units[id_].hex), world.state.stacks
    stacks[at] = (id_, *(each for each in stacks[at] if each != id_))


def raising_offers(world: FinnishFrontWorld, actions: Iterable[str]) -> Iterator[Offer]:
    for action in actions:
        if action.startswith("top "):
            yield Offer(action, f"Put the {world.counters[action[4:]]} on top", "select", piece=action[4:])


def unit_offers(
    world: FinnishFrontWorld, verb: str, text: str, units: Iterable[Unit], group: str = ""
) -> Iterator[Offer]:
    """A button for each unit, and for one on the map a click on it too."""
    for unit in units:
        name = world.name_and_hex(unit) if unit.hex else str(world.counter(unit))
        yield Offer(f"{verb} {unit.id}", name, group=group or text, involves=(unit.id,) * bool(unit.hex))
        if unit.hex:
            yield Offer(f"{verb} {unit.id}", f"{text} the {world.counter(unit)}", "select", piece=unit.id)


class Overstack(Choice[FinnishFrontWorld], frozen=True, tag="overstack", omit_defaults=True):
    """The excess units are lost at one time, so a supply unit among them still serves the others (13.8)."""

    supplied: tuple[str, ...] = ()  # those that had a line before a supply unit was lost

    def excess(self, world: FinnishFrontWorld) -> list[Unit]:
        return [unit for at in crowded(world, self.side)[:1] for unit in world.stack(at)]

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        return [f"lose {unit.id}" for unit in self.excess(world)]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        lost, supplied = world.state.units[args[0]], self.supplied
        if world.counter(lost).type == "supply" and not supplied:
            units = [unit for at in crowded(world, side) for unit in world.stack(at)]
            supplied = tuple(unit.id for unit in units if in_supply(world, unit))
        has_line = lost.id in supplied or in_supply(world, lost)
        eliminate(world, lost, "is lost to overstacking", "8.2", supplied=has_line)
        world.then(Overstack(side, supplied if crowded(world, side) else ()))

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        return Refusal("8.2", "Choose a unit of the overstacked hex") if verb == "lose" else None

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        at = crowded(world, side)[0]
        return Prompt(
            f"{label(at)} holds only {world.terrain_costs.limit[at]} units. Choose one to eliminate.",
            "8.2",
            standing=("losses",),
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        return unit_offers(world, "lose", "Eliminate", self.excess(world))
