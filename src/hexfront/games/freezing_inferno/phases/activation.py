"""One unit's turn (4.5): what ground and air units have in common."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import FIGHTING, MAX_STRENGTH, SINGLE
from hexfront.games.freezing_inferno.phases.battle import targets
from hexfront.games.freezing_inferno.rules.regroup import (
    MIN_STRENGTH,
    partners,
    refuse_alone,
    refuse_partner,
    refuse_share,
    unit_beside,
)
from hexfront.games.freezing_inferno.rules.values import refuse_activation
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer


def selectable(world: InfernoWorld, side: str) -> list[Unit]:
    units = world.state.units.values()
    return [
        unit for unit in units if unit.side == side and not unit.done and not refuse_activation(world, unit)
    ]


def turn_offers(world: InfernoWorld, side: str, first: str = "", busy: str | None = None) -> Iterator[Offer]:
    """Selecting a unit and ending the turn, each after the actions in `first`."""
    units = selectable(world, side)
    free = not first.startswith("done")  # which gives up what the unit in hand could still do
    for unit in units:
        if unit.id != busy:
            yield Offer(
                f"{first}select {unit.id}", f"Select the {unit}", "select", unit.id, only_selects=free
            )
    warning = ""
    if poised := [label(unit.hex) for unit in units if unit.kind in FIGHTING and targets(world, unit)]:
        warning = f"You can still attack from {', '.join(poised)}. End the turn?"
    elif 2 * sum(unit.done or unit.moved for unit in world.units_of(side)) < len(units) - 1:
        warning = f"{len(units)} of your units can still act. End the turn?"
    yield Offer(f"{first}end", "End turn", confirm=warning, primary=busy is None)


def _room(others: list[Unit], reached: list[Hex]) -> int:
    """The most Strength that one of these units could take in, of those within reach."""
    return max([MAX_STRENGTH - other.strength for other in others if other.hex in reached], default=0)


class Activation(Choice[InfernoWorld], frozen=True):
    unit: str
    fresh: bool = True  # it has done nothing yet, so the table may drop it for another unit
    sending: int = 0  # the Strength that is about to set out (4.4)

    def reachable(self, world: InfernoWorld, unit: Unit, *, whole: bool) -> tuple[list[Hex], list[Hex]]:
        """Where the unit, or a part of it, can get to, and at which of those hexes it could stand alone."""
        raise NotImplementedError

    def own_actions(self, world: InfernoWorld, unit: Unit) -> list[str]:
        raise NotImplementedError

    def sendings(self, world: InfernoWorld, unit: Unit, strength: int) -> tuple[list[Hex], list[Hex]]:
        """Where so much Strength could join a unit, and where it could stand alone."""
        reached, ends = self.reachable(world, unit, whole=strength == unit.strength)
        hosts = [
            at for at in reached if not refuse_partner(world, unit, strength, unit_beside(world, unit, at))
        ]
        return hosts, [] if refuse_alone(unit, strength) else ends

    def shares(self, world: InfernoWorld, unit: Unit) -> list[int]:
        """The amounts of Strength that could set out and get somewhere."""
        if unit.kind in SINGLE:
            return []
        others, (reached, ends) = partners(world, unit), self.reachable(world, unit, whole=True)
        room = _room(others, reached)
        shares = [unit.strength] if unit.strength <= room else []
        if unit.strength > MIN_STRENGTH:
            # A part gets at least as far as the whole, since what stays behind weakens the enemy's zone.
            if not ends or (others and not room):
                reached, ends = self.reachable(world, unit, whole=False)
                room = _room(others, reached)
            parts = range(1, unit.strength - MIN_STRENGTH + 1)
            shares[:0] = [part for part in parts if part <= room or (ends and part >= MIN_STRENGTH)]
        return shares

    def actions(self, world: InfernoWorld) -> list[str]:
        unit = world.state.units.get(self.unit)
        if unit is None or unit.done:
            return []
        if self.sending:
            hosts, ends = self.sendings(world, unit, self.sending)
            return world.grid.naming("join", hosts) + world.grid.naming("split", ends)
        actions = self.own_actions(world, unit) + [
            f"send {strength}" for strength in self.shares(world, unit)
        ]
        return [*actions, "done"] if actions or self.fresh else []

    def run(self, world: InfernoWorld) -> None:
        if unit := world.state.units.get(self.unit):
            world.update(unit, done=True)

    def refuse_regrouping(
        self, world: InfernoWorld, unit: Unit, verb: str, args: list[str], hex_: Hex | None
    ) -> Refusal | None:
        """What 4.4 has against this action, distance aside."""
        if verb == "send" and not self.sending and args and args[0].isdecimal() and len(args[0]) < 4:
            return refuse_share(unit, int(args[0])) or Refusal("4.4", "That Strength has nowhere to go")
        if verb in ("join", "split") and not self.sending:
            return Refusal("4.4", "First say how much Strength sets out, as in 'send 2'")
        if verb == "join" and hex_:
            return refuse_partner(world, unit, self.sending, unit_beside(world, unit, hex_))
        return refuse_alone(unit, self.sending) if verb == "split" else None

    def regrouping_intent(self, world: InfernoWorld, unit: Unit, hex_: Hex) -> str:
        other = unit_beside(world, unit, hex_)
        return f"{'join' if other and other.side == unit.side else 'split'} {label(hex_)}"

    def regrouping_prompt(self, unit: Unit) -> str:
        ask = "a unit to join" if refuse_alone(unit, self.sending) else "an empty hex, or a unit to join"
        return f"{self.sending} Strength sets out from the {unit}. Choose {ask}."

    def closing_offers(self, world: InfernoWorld, unit: Unit) -> Iterator[Offer]:
        if self.sending:
            yield Offer("undo", "Cancel", cancel=True)
            return
        for strength in self.shares(world, unit):
            text = f"All {strength}" if strength == unit.strength else str(strength)
            detail = "Send this much Strength off to join a unit of its kind, or to stand alone."
            yield Offer(f"send {strength}", text, group="Split off Strength", detail=detail, section="4.4")
        if self.fresh:
            yield Offer("undo", "Cancel", cancel=True)
        yield Offer("done", "Skip this unit" if self.fresh else "Done", primary=not self.fresh)
        yield from turn_offers(world, self.side, "undo; " if self.fresh else "done; ", unit.id)
