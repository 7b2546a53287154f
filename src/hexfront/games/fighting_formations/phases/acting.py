"""Choosing which activated unit acts next (30.3, 35)."""

from collections.abc import Iterator

from hexfront.engine.steps import Step
from hexfront.errors import Refusal
from hexfront.games.fighting_formations.constants import ENEMY
from hexfront.games.fighting_formations.phases.anytime import Interruptible
from hexfront.games.fighting_formations.phases.firing import Aim
from hexfront.games.fighting_formations.phases.moving import Moving, finish
from hexfront.games.fighting_formations.phases.reaction import React
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt

_SECTIONS = {"advance": "31.1", "assault": "32.1", "fire": "34", "move": "35"}


class Acting(Interruptible, frozen=True, tag="acting"):
    """Which activated unit is next. A group that has split finishes before any other unit begins (35)."""

    def ready(self, world: FormationsWorld) -> list[Unit]:
        active = [unit for unit in world.state.units.values() if unit.active]
        return [unit for unit in active if unit.party] or active

    def choices(self, world: FormationsWorld) -> list[str]:
        actions = [f"select {unit.id}" for unit in self.ready(world)]
        return actions and [*actions, "end"]

    def choose(self, world: FormationsWorld, verb: str, args: list[str]) -> None:
        if verb == "select":
            world.state.group = (args[0],)
            if world.state.order == "fire":
                world.then(
                    Aim(self.side, args[0], "fire"), React(ENEMY[self.side], "return"), Unactivate(), self
                )
            else:
                world.then(Moving(self.side), self)

    def objection(self, world: FormationsWorld, verb: str, args: list[str]) -> Refusal | None:
        unit = world.state.units.get(args[0]) if verb == "select" and args else None
        if unit and unit.active:
            return Refusal("35", "The units that began to move together must all finish first")
        return (
            Refusal("30.3", f"The {world.describe(unit)} is not activated, or has finished") if unit else None
        )

    def pointing(self, world: FormationsWorld, at: Hex) -> str | None:
        actions = [f"select {unit.id}" for unit in world.stack(at) if unit.side == self.side]
        return max(actions, key=world.legal(self.side).__contains__, default=None)

    def ask(self, world: FormationsWorld) -> Prompt:
        order = world.state.order
        return Prompt(f"{order.title()}: click an activated unit.", _SECTIONS[order])

    def options(self, world: FormationsWorld) -> Iterator[Offer]:
        ready = self.ready(world)
        for unit in ready:
            # A unit that can do nothing is finished as soon as it is selected.
            stays = world.state.order == "fire" or self._can_begin(world, unit.id)
            text = f"Select the {world.name(unit.type)}"
            yield Offer(f"select {unit.id}", text, "select", piece=unit.id, only_selects=stays)
        for at in dict.fromkeys(unit.hex for unit in ready) if world.state.order != "fire" else ():
            stack = [
                unit.id for unit in ready if unit.hex == at and not (unit.stuck or world.marker(unit).no_move)
            ]
            if len(stack) > 1 and self._can_begin(world, stack[0]):
                whole = "; ".join([f"select {stack[0]}", *(f"add {id_}" for id_ in stack[1:])])
                text = f"Select all {len(stack)} as a group" if stack[2:] else "Select both as a group"
                yield Offer(whole, text, "select", hex=label(at), involves=tuple(stack))
        yield Offer(
            "end",
            "End the order",
            confirm=f"{len(ready)} activated unit{'s have' if ready[1:] else ' has'} not acted.",
        )

    def _can_begin(self, world: FormationsWorld, id_: str) -> bool:
        trial = world.copy()
        trial.memo, trial.state.group = {}, (id_,)
        return bool(Moving(self.side).choices(trial))


class Unactivate(Step[FormationsWorld], frozen=True, tag="unactivate"):
    def run(self, world: FormationsWorld) -> None:
        finish(world)
