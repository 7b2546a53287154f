"""Choosing losses, and breaking units down to pay them (11.3, 12.1.1, 14.2, 17.3)."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import SOVIET
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.loss_claims import Claims, claims_of, covers, settled
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import label
from hexfront.view.scene import Offer, Prompt

_SECTIONS = {"attack": "14.2", "defence": "14.2", "unit": "12.1.1", "regiment": "17.3/severe-climate"}


class Payment(Struct, frozen=True):
    lost: tuple[str, ...]  # types, after the breakdown
    broken: Unit | None
    way: pool.Breakdown | None


class Losses(Choice[War], frozen=True, tag="losses"):
    """Falls on the engaged units. A part for which no counter is free counts towards what is owed."""

    measure: Literal["attack", "defence", "unit", "regiment"]
    owed: int
    spared: tuple[str, ...] = ()  # by the severe climate, for want of counters
    claims: Claims = ()  # the parts of each unit that has broken down, and has yet to lose one

    def victims(self, war: War) -> list[Unit]:
        """The severe climate's are Soviet, though Finland picks them."""
        units = war.engaged(SOVIET if self.measure == "regiment" else self.side)
        return [unit for unit in units if unit.id not in self.spared]

    def worth(self, war: War, type_: str) -> int:
        counter = war.counters[type_]
        if self.measure == "regiment":
            return counter.size in ("brigade", "regiment") and not counter.static
        return {"attack": counter.attack, "defence": counter.defence, "unit": 1}[self.measure]

    def ways(self, war: War, unit: Unit) -> list[pool.Breakdown]:
        """The breakdowns to choose from. Finland has none among Soviet counters, which it cannot see."""
        return [] if self.measure == "regiment" else pool.breakdowns(war, unit.type)

    def _losable(self, war: War) -> list[Unit]:
        """In a severe climate, that includes the larger units which have a brigade or regiment in them."""
        return [
            unit
            for unit in self.victims(war)
            if self.worth(war, unit.type)
            or (
                self.measure == "regiment"
                and any(self._total(war, way) for way in war.kit.breakdowns[unit.type])
            )
        ]

    def _total(self, war: War, types: Iterable[str]) -> int:
        return sum(self.worth(war, type_) for type_ in types)

    def _claimed_types(self, war: War, unit: Unit | None, way: pool.Breakdown | None) -> Claims:
        """By type, the claims that are open once this unit is lost, or broken down in this way."""
        left = settled(self.claims, unit.id) if unit else self.claims
        types = tuple(tuple(war.state.units[id_].type for id_ in claim) for claim in left)
        return (*types, *claims_of(war, unit.type, way)) if unit and way else types

    def _allows(self, war: War, unit: Unit, way: pool.Breakdown | None = None) -> bool:
        """Whether enough is still owed afterwards for each broken unit to lose a part (11.3, 14.4)."""
        owed = self.owed - self._total(war, way.missing if way else [unit.type])
        least = [
            min(filter(None, (self.worth(war, type_) for type_ in claim)), default=0)
            for claim in self._claimed_types(war, unit, way)
        ]
        # The last loss may be more than is owed.
        return not least or (all(least) and sum(least) - max(least) < owed)

    def _lose_part(self, war: War, unit: Unit) -> int:
        """Break a unit down no further than a severe climate needs, and say how many regiments that cost."""
        section = _SECTIONS[self.measure]
        ways = (
            way
            for way in pool.breakdowns(war, unit.type)
            if self._total(war, (*way.parts, *way.missing))
            and self._total(war, way.missing) == len(way.missing) <= self.owed
        )
        if (way := min(ways, key=lambda way: len(way.missing), default=None)) is None:
            war.say(f"The {war.told(unit)} is spared: too few counters are free for its parts.", section)
            return 0
        parts = pool.break_down(war, unit, way)
        if not way.missing:
            war.eliminate(
                [part for part in parts if self.worth(war, part.type)][-1], "is eliminated", section
            )
        return len(way.missing) or 1

    def _forced(self, war: War) -> bool:
        """Whether there is nothing to choose."""
        units = self.victims(war)
        total = self._total(war, (unit.type for unit in units))
        if any(map(war.concealed, units)):
            return False  # that no question is asked would say something about a face-down unit
        if self.measure == "regiment":
            return total <= self.owed and total == len(self._losable(war))
        if self.measure in ("attack", "defence") and total <= self.owed:
            return True
        return not any(self.ways(war, unit) for unit in units) and (
            total <= self.owed or len(self._losable(war)) == 1
        )

    def actions(self, world: War) -> list[str]:
        if self.owed <= 0 or self._forced(world):
            return []
        actions = [f"lose {unit.id}" for unit in self._losable(world) if self._allows(world, unit)]
        actions += [
            f"break {unit.id} {way.number}"
            for unit in self.victims(world)
            for way in self.ways(world, unit)
            if self._allows(world, unit, way)
        ]
        return actions if self.measure == "regiment" else [*actions, "pay"]

    def run(self, world: War) -> None:
        for unit in self._losable(world) if self.owed > 0 else ():
            world.eliminate(unit, "is eliminated", _SECTIONS[self.measure])

    def cheapest(self, war: War) -> Payment:
        """The least loss that pays, with at most one unit broken down."""
        units = self.victims(war)
        plans: list[tuple[Unit | None, pool.Breakdown | None]] = [(None, None)]
        plans += [
            (unit, way)
            for unit in {unit.type: unit for unit in units}.values()
            for way in self.ways(war, unit)
            if self._allows(war, unit, way)
        ]
        before = strength(war, [unit.type for unit in units])
        best: tuple[tuple[int, int], Payment] | None = None
        for broken, way in plans:
            types = [unit.type for unit in units if unit is not broken] + list(way.parts if way else ())
            owed = self.owed - self._total(war, way.missing if way else ())
            tally, claims = Tally(types), self._claimed_types(war, broken, way)
            for counts in product(*(range(count + 1) for count in tally.values())):
                lost = tuple(type_ for type_, count in zip(tally, counts, strict=True) for _ in range(count))
                if self._total(war, lost) >= owed and covers(lost, claims):
                    cost = (before - strength(war, types) + strength(war, lost), len(types) - len(lost))
                    if best is None or cost < best[0]:
                        best = cost, Payment(lost, broken, way)
        assert best is not None
        return best[1]

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        section = _SECTIONS[self.measure]
        if verb == "pay":
            self._pay(world)
            return
        unit = world.state.units[args[0]]
        claims = settled(self.claims, unit.id)
        if verb == "break":
            way = pool.breakdown(world, unit.type, args[1])
            claims = self._break_down(world, unit, way)
            paid = self._total(world, way.missing)
        elif paid := self.worth(world, unit.type):
            world.eliminate(unit, "is eliminated", section)
        else:
            paid = self._lose_part(world, unit)
        spared = (unit.id,) if verb == "lose" and not paid else ()
        world.then(replace(self, owed=self.owed - paid, spared=self.spared + spared, claims=claims))

    def _break_down(self, war: War, unit: Unit, way: pool.Breakdown) -> Claims:
        """Gives the claims that are open afterwards."""
        by_type = claims_of(war, unit.type, way)
        parts = pool.break_down(war, unit, way)
        new = (tuple(part.id for part in parts if part.type in types) for types in by_type)
        claims = (*settled(self.claims, unit.id), *new)
        # One claim on all the units rules out nothing.
        return () if [len(claim) for claim in claims] == [len(self.victims(war))] else claims

    def _pay(self, war: War) -> None:
        payment, claims = self.cheapest(war), self.claims
        if payment.broken and payment.way:
            claims = self._break_down(war, payment.broken, payment.way)
        for type_ in payment.lost:
            units = [unit for unit in self.victims(war) if unit.type == type_]
            unit = ([unit for unit in units if any(unit.id in claim for claim in claims)] or units)[-1]
            claims = settled(claims, unit.id)
            war.eliminate(unit, "is eliminated", _SECTIONS[self.measure])

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb in ("lose", "break") and args and args[0] not in (unit.id for unit in self.victims(world)):
            return Refusal(_SECTIONS[self.measure], "The loss cannot fall on that unit")
        unit = world.state.units.get(args[0]) if verb in ("lose", "break") and args else None
        if unit and self.claims and not any(unit.id in claim for claim in self.claims):
            return Refusal("11.3", "A unit breaks down only to take a loss: first lose one of its parts")
        if unit and verb == "break" and args[1:] in ([str(way.number)] for way in self.ways(world, unit)):
            return Refusal("11.3", "That breaks down more units than the loss can fall on")
        return None

    def prompt(self, world: War, side: str) -> Prompt:
        if self.measure == "regiment":
            text = f"Severe climate: choose a suppressed Soviet unit to lose a regiment ({self.owed} left)."
            return Prompt(text, _SECTIONS[self.measure], standing=world.standing(side, "climate"))
        ask = f"You must lose at least {self.owed} {self.measure} factor{'s' * (self.owed > 1)}"
        if self.measure == "unit":
            ask = "The air attack eliminates one of your units"
        how = "Click a unit to eliminate it, or break one down to lose a part of it"
        if self.claims:
            how = "Click a unit to eliminate it. Each unit that broke down must lose a part"
        return Prompt(
            f"{ask}. {how}.",
            _SECTIONS[self.measure],
            standing=world.standing(side, "losses"),
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        if self.measure != "regiment":
            payment = self.cheapest(world)
            way, lost = payment.way, (*payment.lost, *(payment.way.missing if payment.way else ()))
            detail = (
                f"First breaks the {world.told(payment.broken)} into {pool.describe(world, way.parts)}."
                if payment.broken and way
                else ""
            )
            yield Offer("pay", f"Lose the least: {pool.brief(world, lost)}", detail=detail, primary=True)
        for unit in (unit for unit in self._losable(world) if self._allows(world, unit)):
            what = "the" if self.worth(world, unit.type) else "a part of the"
            yield Offer(f"lose {unit.id}", f"Eliminate {what} {world.name(unit)}", "select", unit.id)
        for unit in self.victims(world):
            for each in (way for way in self.ways(world, unit) if self._allows(world, unit, way)):
                group, warning = (
                    f"Break the {world.counter(unit).factors} at {label(unit.hex)} into",
                    pool.loss_warning(world, each),
                )
                yield Offer(
                    f"break {unit.id} {each.number}",
                    pool.brief(world, each.parts) + ", rest lost" * bool(each.missing),
                    group=group,
                    confirm=warning,
                    involves=(unit.id,),
                )


def strength(war: War, types: Sequence[str]) -> int:
    """An HQ, and a shock corps with its second wave, are worth more than their factors say."""
    counters = [war.counters[type_] for type_ in types]
    return sum(
        counter.attack + counter.defence + 8 * (counter.arm in ("hq", "shock")) for counter in counters
    )
