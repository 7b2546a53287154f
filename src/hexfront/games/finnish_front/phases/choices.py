"""Offers that several decisions make."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from hexfront.games.finnish_front.constants import ENEMY
from hexfront.games.finnish_front.rules.stacking import crowding_note
from hexfront.games.finnish_front.rules.supply import in_supply, supplied_area
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.view.scene import Offer


def ids(units: Iterable[Unit]) -> list[str]:
    return [unit.id for unit in units]


def unit_button(group: str) -> Callable[[FinnishFrontWorld, str, str], Offer]:
    """For `offer`: a button with the unit's name."""

    def offer(world: FinnishFrontWorld, id_: str, action: str) -> Offer:
        unit = world.state.units[id_]
        if unit.hex:
            return Offer(action, world.name_and_hex(unit), group=group, involves=(id_,))
        return Offer(action, str(world.counter(unit)), group=group)

    return offer


def unit_clicks(world: FinnishFrontWorld, side: str, verb: str, text: str) -> Iterator[Offer]:
    """For `shortcuts`: a click on a unit does the same as its button."""
    for unit in world.among(world.legal_values(side, verb)):
        yield Offer(f"{verb} {unit.id}", f"{text} the {world.counter(unit)}", "select", piece=unit.id)


def move_offer(
    world: FinnishFrontWorld, units: Sequence[Unit], action: str, text: str, path: Sequence[Hex], cost: str
) -> Offer:
    """With notes on what the units will meet at the end of the path."""
    to, side = path[-1], world.counter(units[0]).side
    notes, area = [crowding_note(world, to, len(units))], supplied_area(world, side)
    if world.zone(ENEMY[side]) & world.grid.bit[to]:
        notes.append("It must attack from there.")
    if not all(in_supply(world, replace(unit, hex=to), area) for unit in units):
        notes.append("Out of supply, as things stand.")
    return Offer(
        action, text, "move", hex=label(to), path=labels(path), cost=cost, detail=" ".join(notes).strip()
    )


PLOT = Offer(
    "plot", "Choose the way", detail="Go from hex to hex, in place of the cheapest way.", section="7.2"
)
