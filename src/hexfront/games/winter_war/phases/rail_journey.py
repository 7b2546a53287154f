"""One journey by rail along a line of the player's choice (10.2)."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexfront.engine.decision import HEX, Verb, Verbs
from hexfront.engine.steps import Choice
from hexfront.games.winter_war.constants import points
from hexfront.games.winter_war.rules.movement import march, moves
from hexfront.games.winter_war.rules.reach import RAIL_COST, Leg
from hexfront.games.winter_war.rules.routes import effect_text
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.view.scene import Offer, Prompt
from hexfront.wargame.verbs import because, button


class Journey(Choice[WinterWarWorld], frozen=True, tag="journey"):
    """Each stage takes the shortest line. The first pays for the whole journey."""

    units: tuple[str, ...]
    paid: bool = False

    def riders(self, world: WinterWarWorld) -> list[Unit]:
        return [world.state.units[id_] for id_ in self.units]

    def stops(self, world: WinterWarWorld) -> Sequence[Hex]:
        if any(unit.halted for unit in self.riders(world)):
            return []
        return sorted(set.intersection(*({*moves(world, unit).lines} for unit in self.riders(world))))

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield Verb(
            "move",
            HEX,
            self.stops,
            self.ride,
            self.ride_offer,
            refuse=because("10.2", "No open railway leads there"),
            aimed=lambda world, at: None if at == self.riders(world)[0].hex else at,
        )
        yield button("drop", "Get off here" if self.paid else "Cancel", cancel=True, when=self.stops)

    def ride(self, world: WinterWarWorld, to: Hex) -> None:
        units, cost = self.riders(world), 0 if self.paid else RAIL_COST
        lines = [moves(world, unit).lines[to] for unit in units]
        for unit, line in zip(units, lines, strict=True):
            march(world, unit, Leg(line, cost, True))
        world.steps[-1] = replace(world.steps[-1], begun=True)  # the movement phase
        world.then(replace(self, paid=True))

    def ride_offer(self, world: WinterWarWorld, to: Hex, action: str) -> Offer:
        leader = self.riders(world)[0]
        line = moves(world, leader).lines[to]
        return Offer(
            action,
            f"By rail to {world.board.place_name(to)}",
            "move",
            hex=label(to),
            path=labels(line),
            cost="R" if self.paid else f"R{points(RAIL_COST)}",
            detail=effect_text(world, leader, line),
        )

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        if self.paid:
            return Prompt("Choose the next hex of the journey by rail, at no more cost, or get off.", "10.2")
        return Prompt("Choose the first hex of the journey by rail. You can go on from there.", "10.2")
