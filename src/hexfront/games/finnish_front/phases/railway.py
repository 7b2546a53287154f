"""A rail move whose way the player chooses (7.12)."""

from hexfront.engine.decision import HEX, Command, Verb, Verbs
from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.finnish_front.rules import movement, stacking
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.hexmap.hex_sets import Hexes
from hexfront.view.scene import Offer, Prompt


class Ride(Choice[FinnishFrontWorld], frozen=True, tag="ride"):
    """Each leg takes the shortest line. All the legs together use one train."""

    unit: str

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield Verb(
            "via",
            HEX,
            lambda world: Hexes(world.grid, movement.rail_reach(world, self.rider(world))),
            self.ride,
            self.offer,
            refuse=self.refuse_hex,
            aimed=lambda world, at: None if at == self.rider(world).hex else at,
        )
        yield Command(
            "cancel",
            lambda world: world.update(self.rider(world), done=self.rider(world).moved),
            lambda world, action: Offer(
                action, "Stop here" if self.rider(world).moved else "Put it down", cancel=True
            ),
        )

    def rider(self, world: FinnishFrontWorld) -> Unit:
        return world.state.units[self.unit]

    def ride(self, world: FinnishFrontWorld, to: Hex) -> None:
        unit = self.rider(world)
        if not unit.moved:
            world.state.trains -= 1
        world.travel(unit, movement.rail_path(world, unit, to), "goes by rail", "7.12")
        world.update(unit, moved=True)
        world.then(self)

    def refuse_hex(self, world: FinnishFrontWorld, to: Hex) -> Refusal | None:
        text = "A train keeps to your own railways, clear of enemy zones and interdiction"
        return None if to == self.rider(world).hex else Refusal("7.12", text)

    def offer(self, world: FinnishFrontWorld, to: Hex, action: str) -> Offer:
        return Offer(
            action,
            f"By rail to {world.board.place_name(to)}, and go on",
            "move",
            hex=label(to),
            path=labels(movement.rail_path(world, self.rider(world), to)),
            cost="rail",
            detail=stacking.crowding_note(world, to),
        )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(f"{world.counters[self.unit]}, by rail: click hexes of the way, then stop.", "7.12")
