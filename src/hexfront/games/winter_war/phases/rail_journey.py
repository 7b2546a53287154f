"""One journey by rail along a line of the player's choice (10.2)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, points
from hexfront.games.winter_war.rules.movement import (
    RAIL_COST,
    Leg,
    allowance,
    march,
    moves,
    refuse_moving,
    refuse_rail,
)
from hexfront.games.winter_war.rules.routes import effect_text, enemy_places
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.view.scene import Offer, Prompt


def refuse_boarding(war: War, unit: Unit) -> Refusal | None:
    """Lines differ only in the places that they retake, so without such a place there is no choice."""
    if refusal := refuse_moving(war, unit) or refuse_rail(war, unit):
        return refusal
    if war.counter(unit).arm == "train":
        return Refusal("19.1/train", "The armoured train can move in stages at no cost")
    if allowance(war, unit) - unit.spent < RAIL_COST:
        return Refusal("10.2", "A journey by rail costs 1 MP")
    places = enemy_places(war, unit.side) & war.board.railways[unit.side].enterable
    places &= moves(war, unit).reached & ~war.zone(ENEMY[unit.side])
    if not places or not places & war.grid.set_of(moves(war, unit).lines()):
        return Refusal("10.2", "No railway from this hex passes a place that the enemy has taken")
    return None


class Journey(Choice[War], frozen=True, tag="journey"):
    """Each stage takes the shortest line. The first pays for the whole journey."""

    units: tuple[str, ...]
    paid: bool = False

    def riders(self, war: War) -> list[Unit]:
        return [war.state.units[id_] for id_ in self.units]

    def stops(self, war: War) -> Sequence[Hex]:
        if any(unit.halted for unit in self.riders(war)):
            return []
        return sorted(set.intersection(*({*moves(war, unit).lines()} for unit in self.riders(war))))

    def actions(self, world: War) -> list[str]:
        stops = self.stops(world)
        return [*(f"move {label(to)}" for to in stops), "drop"] if stops else []

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "move":
            units, cost = self.riders(world), 0 if self.paid else RAIL_COST
            lines = [moves(world, unit).lines()[int(args[0])] for unit in units]
            for unit, line in zip(units, lines, strict=True):
                march(world, unit, Leg(line, cost, True))
            world.steps[-1] = replace(world.steps[-1], begun=True)  # the movement phase
            world.then(replace(self, paid=True))

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        return Refusal("10.2", "No open railway leads there") if verb == "move" else None

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        return None if hex_ == self.riders(world)[0].hex else f"move {label(hex_)}"

    def prompt(self, world: War, side: str) -> Prompt:
        if self.paid:
            return Prompt("Choose the next hex of the journey by rail, at no more cost, or get off.", "10.2")
        return Prompt("Choose the first hex of the journey by rail. You can go on from there.", "10.2")

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        leader = self.riders(world)[0]
        lines = moves(world, leader).lines()
        for to in self.stops(world):
            yield Offer(
                f"move {label(to)}",
                f"By rail to {world.board.place_name(to)}",
                "move",
                hex=label(to),
                path=labels(lines[to]),
                cost="R" if self.paid else f"R{points(RAIL_COST)}",
                detail=effect_text(world, leader, lines[to]),
            )
        yield Offer("drop", "Get off here" if self.paid else "Cancel", cancel=True)
