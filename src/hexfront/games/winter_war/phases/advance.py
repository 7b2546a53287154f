"""Advance after combat (14.4), and the skiers' withdrawal before it (19.1)."""

from hexfront.engine.decision import Verbs
from hexfront.engine.steps import Step
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import SOVIET
from hexfront.games.winter_war.phases.unit_queue import UnitQueue
from hexfront.games.winter_war.rules.advance import (
    advance_paths,
    arctic_front,
    may_advance,
    refuse_advance,
    refuse_withdrawal,
)
from hexfront.games.winter_war.rules.movement import travel
from hexfront.games.winter_war.rules.retreat import refuse_retreat, retreat_paths
from hexfront.games.winter_war.rules.routes import Path
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Prompt
from hexfront.view.text import token
from hexfront.wargame.verbs import button


class Advance(UnitQueue, frozen=True, tag="advance"):
    """After a battle, or in pursuit of skiers that have withdrawn."""

    verb = "advance"
    section = "14.4"
    targets: tuple[Hex, ...]
    hexes: int

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield from super().verbs(side)
        yield button("done", "No more advances", primary=True)

    def needs_answer(self, world: WinterWarWorld) -> bool:
        """A face-down pursuer is asked about even if it cannot enter the hex, or that would give it away."""
        if self.line(world):
            return True
        return (
            world.fog and not world.stack(self.targets[0]) and any(map(world.concealed, self.waiting(world)))
        )

    def waiting(self, world: WinterWarWorld) -> list[Unit]:
        return may_advance(world, self.side, self.targets)

    def paths(self, world: WinterWarWorld, unit: Unit) -> list[Path]:
        return advance_paths(world, unit, self.targets, self.hexes)

    def refuse_end(self, world: WinterWarWorld, unit: Unit, to: Hex) -> Refusal | None:
        return refuse_advance(world, unit, to, self.targets, self.hexes)

    def go(self, world: WinterWarWorld, unit: Unit, path: Path) -> None:
        travel(world, unit, path, "advances to", "14.4", engaged=False, fought=True)

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        standing = ("pursuit",) if world.state.phase == "withdrawal" else ()
        if not self.line(world):
            text = "No more units can advance. You are asked so that the enemy cannot tell."
            return Prompt(text, "14.4", standing=standing)
        unit = self.line(world)[0][0]
        return Prompt(
            f"The {world.name(unit)} at {token(unit.hex)} may advance. Choose a hex, another unit, or stop.",
            "14.4",
            standing=standing,
        )


class Withdrawal(UnitQueue, frozen=True, tag="withdrawal"):
    verb = "withdraw"
    section = "19.1/ski"

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield from super().verbs(side)
        yield button("done", "No more withdrawals", primary=True)

    def needs_answer(self, world: WinterWarWorld) -> bool:
        """A face-down unit is asked about whatever it is, or the question would give it away."""
        return bool(self.line(world)) or any(map(world.concealed, arctic_front(world)))

    def refuse_end(self, world: WinterWarWorld, unit: Unit, to: Hex) -> Refusal | None:
        return refuse_retreat(world, unit, to, 1)

    def refuse_unit(self, world: WinterWarWorld, id_: str) -> Refusal | None:
        unit = world.state.units.get(id_)
        return refuse_withdrawal(world, unit) if unit and unit.side == self.side else None

    def waiting(self, world: WinterWarWorld) -> list[Unit]:
        return [unit for unit in arctic_front(world) if not refuse_withdrawal(world, unit)]

    def paths(self, world: WinterWarWorld, unit: Unit) -> list[Path]:
        return retreat_paths(world, unit, 1)

    def go(self, world: WinterWarWorld, unit: Unit, path: Path) -> None:
        travel(world, unit, path, "withdraws to", "19.1/ski", fought=True)
        if not world.stack(unit.hex):
            world.then(Advance(SOVIET, (unit.hex,), 1))

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        if not self.line(world):
            return Prompt(
                "None of your units can withdraw. You are asked so that the enemy cannot tell.",
                "19.1/ski",
                standing=("withdrawal",),
            )
        unit = self.line(world)[0][0]
        return Prompt(
            f"The {world.name(unit)} at {token(unit.hex)} may withdraw. Choose a hex, or stand.",
            "19.1/ski",
            standing=("withdrawal",),
        )


class EndWithdrawal(Step[WinterWarWorld], frozen=True, tag="end-withdrawal"):
    def run(self, world: WinterWarWorld) -> None:
        for unit in [unit for unit in world.state.units.values() if unit.fought]:
            world.update(unit, fought=False)
