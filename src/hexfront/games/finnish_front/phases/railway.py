"""A rail move whose way the player chooses (7.12)."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.finnish_front.rules import movement, stacking
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, labels, parse_hex
from hexfront.view.scene import Offer, Prompt


class Ride(Choice[FinnishFrontWorld], frozen=True, tag="ride"):
    """Each leg takes the shortest line. All the legs together use one train."""

    unit: str

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        hexes = movement.rail_reach(world, world.state.units[self.unit])
        return [*world.grid.actions("via", hexes), "cancel"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        unit = world.state.units[self.unit]
        if verb == "cancel":
            world.update(unit, done=unit.moved)
            return
        if not unit.moved:
            world.state.trains -= 1
        world.travel(unit, movement.rail_path(world, unit, int(args[0])), "goes by rail", "7.12")
        world.update(unit, moved=True)
        world.then(self)

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb != "via" or not args or parse_hex(args[0]) in (None, world.state.units[self.unit].hex):
            return None
        return Refusal("7.12", "A train keeps to your own railways, clear of enemy zones and interdiction")

    def intent(self, world: FinnishFrontWorld, side: str, hex_: Hex) -> str | None:
        return None if hex_ == world.state.units[self.unit].hex else f"via {label(hex_)}"

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(f"{world.counters[self.unit]}, by rail: click hexes of the way, then stop.", "7.12")

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        unit = world.state.units[self.unit]
        for at in world.grid.members(movement.rail_reach(world, unit)):
            yield Offer(
                f"via {label(at)}",
                f"By rail to {world.board.place_name(at)}, and go on",
                "move",
                hex=label(at),
                path=labels(movement.rail_path(world, unit, at)),
                cost="rail",
                detail=stacking.crowding_note(world, at),
            )
        yield Offer("cancel", "Stop here" if unit.moved else "Put it down", cancel=True)
