"""The part of a turn in which units act, one at a time (4.5), and saboteurs strike (11.3)."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, nation
from hexfront.games.freezing_inferno.phases.activation import selectable, turn_offers
from hexfront.games.freezing_inferno.phases.air_activation import AirActivation
from hexfront.games.freezing_inferno.phases.ground_activation import GroundActivation
from hexfront.games.freezing_inferno.rules.values import refuse_activation
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Offer, Prompt


def victims(world: InfernoWorld, side: str) -> list[Unit]:
    return (
        [unit for unit in world.units_of(ENEMY[side]) if not unit.sabotaged]
        if world.markers(side, "sabotage")
        else []
    )


class Actions(Choice[InfernoWorld], frozen=True, tag="actions"):
    def actions(self, world: InfernoWorld) -> list[str]:
        actions = [f"select {unit.id}" for unit in selectable(world, self.side)]
        return [*actions, "sabotage", "end"] if victims(world, self.side) else [*actions, "end"]

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "sabotage":
            world.then(Sabotage(side), self)
        elif verb == "select":
            flies = world.state.units[args[0]].kind in AIRCRAFT
            world.then((AirActivation if flies else GroundActivation)(side, args[0]), self)

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "sabotage" and not world.markers(side, "sabotage"):
            return Refusal("11.3", f"{nation(side)} has no Sabotage marker")
        if verb in ("move", "attack", "strike", "fly", "airlift", "send"):
            return Refusal("4.5", "Select a unit first, with 'select' and its id")
        unit = world.state.units.get(args[0]) if verb == "select" and args else None
        if unit is None:
            return None
        return (
            Refusal("4.5", f"The {unit} is not yours")
            if unit.side != side
            else refuse_activation(world, unit)
        )

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        units = (unit for unit in (world.ground.get(hex_), world.air.get(hex_)) if unit and unit.side == side)
        return next((f"select {unit.id}" for unit in units if refuse_activation(world, unit)), None)

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        count = len(selectable(world, side))
        if not count:
            return Prompt("All your units have acted. End the turn.", "4.5")
        return Prompt(
            f"Choose a unit to move or attack with ({count} can still act), or end the turn.", "4.5"
        )

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        if victims(world, side):
            yield Offer("sabotage", f"Sabotage ({world.markers(side, 'sabotage')} left)", section="11.3")
        yield from turn_offers(world, side)


class Sabotage(Choice[InfernoWorld], frozen=True, tag="sabotage"):
    def actions(self, world: InfernoWorld) -> list[str]:
        return [f"target {unit.id}" for unit in victims(world, self.side)]

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        unit = world.update(world.state.units[args[0]], sabotaged=True)
        world.add_markers(side, "sabotage", -1)
        world.say(f"The {unit} is sabotaged, and will miss its next turn.", "11.3", side, path=[unit.hex])

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        return Prompt("Choose the enemy unit that will miss its next turn.", "11.3")

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        for unit in victims(world, side):
            warning = ""
            if not world.enemy_has_turn_left(side):
                warning = "The enemy has no turn left to miss. Sabotage it anyway?"
            elif unit.nont_turn:
                warning = "Its NONT marker already makes it miss its next turn. Sabotage it anyway?"
            yield Offer(f"target {unit.id}", f"Sabotage the {unit}", "attack", unit.id, confirm=warning)
        yield Offer("undo", "Cancel", cancel=True)
