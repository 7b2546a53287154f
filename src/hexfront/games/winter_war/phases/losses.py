"""Choosing losses (11.3, 12.1.1, 14.2, 17.3)."""

from msgspec.structs import replace

from hexfront.engine.decision import WORD, Command, Verb, Verbs
from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.winter_war.phases.notation import NUMBERED
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.loss_claims import Claims, settled
from hexfront.games.winter_war.rules.losses import Debt, Measure
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.view.scene import Offer, Prompt
from hexfront.view.text import token
from hexfront.view.words import counted


class Losses(Choice[WinterWarWorld], frozen=True, tag="losses"):
    measure: Measure
    owed: int
    spared: tuple[str, ...] = ()  # by the severe climate, for want of counters
    claims: Claims = ()  # the parts of each unit that has broken down, and has yet to lose one

    @property
    def debt(self) -> Debt:
        return Debt(self.side, self.measure, self.owed, self.spared, self.claims)

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        if self.owed <= 0:
            return
        yield Verb("lose", WORD, self.losable, self.lose, self.lose_offer, refuse=self.refuse_unit)
        yield Verb(
            "break",
            NUMBERED,
            self.breakdowns,
            self.break_down,
            self.break_offer,
            refuse=self.refuse_breakdown,
        )
        if self.measure != "regiment":
            yield Command(
                "pay", self.debt.pay, self.pay_offer, when=lambda world: not self.debt.forced(world)
            )

    def run(self, world: WinterWarWorld) -> None:
        for unit in self.debt.losable(world) if self.owed > 0 else ():
            world.eliminate(unit, "is eliminated", self.debt.section)

    def losable(self, world: WinterWarWorld) -> list[str]:
        debt = self.debt
        return (
            []
            if debt.forced(world)
            else [unit.id for unit in debt.losable(world) if debt.allows(world, unit)]
        )

    def lose(self, world: WinterWarWorld, id_: str) -> None:
        unit = world.state.units[id_]
        if paid := self.debt.worth(world, unit.type):
            world.eliminate(unit, "is eliminated", self.debt.section)
        else:
            paid = self.debt.lose_part(world, unit)
        spared = self.spared if paid else (*self.spared, id_)
        world.then(replace(self, owed=self.owed - paid, spared=spared, claims=settled(self.claims, id_)))

    def lose_offer(self, world: WinterWarWorld, id_: str, action: str) -> Offer:
        unit = world.state.units[id_]
        what = "the" if self.debt.worth(world, unit.type) else "a part of the"
        return Offer(action, f"Eliminate {what} {world.name(unit)}", "select", id_)

    def refuse_unit(self, world: WinterWarWorld, id_: str) -> Refusal | None:
        if all(unit.id != id_ for unit in self.debt.victims(world)):
            return Refusal(self.debt.section, "The loss cannot fall on that unit")
        if self.claims and not any(id_ in claim for claim in self.claims):
            return Refusal("11.3", "A unit breaks down only to take a loss: first lose one of its parts")
        return None

    def breakdowns(self, world: WinterWarWorld) -> list[tuple[str, int]]:
        debt = self.debt
        units = [] if debt.forced(world) else debt.victims(world)
        return [
            (unit.id, way.number)
            for unit in units
            for way in debt.ways(world, unit)
            if debt.allows(world, unit, way)
        ]

    def break_down(self, world: WinterWarWorld, choice: tuple[str, int]) -> None:
        unit, way = _breakdown(world, *choice)
        claims = self.debt.break_down(world, unit, way)
        world.then(replace(self, owed=self.owed - self.debt.total(world, way.missing), claims=claims))

    def break_offer(self, world: WinterWarWorld, choice: tuple[str, int], action: str) -> Offer:
        unit, way = _breakdown(world, *choice)
        return Offer(
            action,
            pool.brief(world, way.parts) + (", rest lost" if way.missing else ""),
            group=f"Break the {world.counter(unit).factors} at {token(unit.hex)} into",
            confirm=pool.loss_warning(world, way),
            involves=(unit.id,),
        )

    def refuse_breakdown(self, world: WinterWarWorld, choice: tuple[str, int]) -> Refusal | None:
        id_, number = choice
        if refusal := self.refuse_unit(world, id_):
            return refusal
        if any(way.number == number for way in self.debt.ways(world, world.state.units[id_])):
            return Refusal("11.3", "That breaks down more units than the loss can fall on")
        return None

    def pay_offer(self, world: WinterWarWorld, action: str) -> Offer:
        payment, detail = self.debt.cheapest(world), ""
        lost, way = payment.lost, payment.way
        if payment.broken and way:
            lost += way.missing
            parts = pool.describe(world, way.parts)
            detail = f"First breaks the {world.public_name(payment.broken)} into {parts}."
        return Offer(action, f"Lose the least: {pool.brief(world, lost)}", detail=detail, primary=True)

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        if self.measure == "regiment":
            text = f"Severe climate: choose a suppressed Soviet unit to lose a regiment ({self.owed} left)."
            return Prompt(text, self.debt.section, standing=world.standing_order(side, "climate"))
        ask = f"You must lose at least {counted(self.owed, f'{self.measure} factor')}"
        if self.measure == "unit":
            ask = "The air attack eliminates one of your units"
        how = "Click a unit to eliminate it, or break one down to lose a part of it"
        if self.claims:
            how = "Click a unit to eliminate it. Each unit that broke down must lose a part"
        return Prompt(
            f"{ask}. {how}.",
            self.debt.section,
            standing=world.standing_order(side, "losses"),
        )


def _breakdown(world: WinterWarWorld, id_: str, number: int) -> tuple[Unit, pool.Breakdown]:
    unit = world.state.units[id_]
    return unit, pool.breakdown(world, unit.type, number)
