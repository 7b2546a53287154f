"""Which units can pay a loss, and breaking them down to pay it (11.3, 12.1.1, 14.2, 17.3)."""

from collections import Counter as Tally
from collections.abc import Iterable, Sequence
from itertools import product
from operator import mul
from typing import Literal

from msgspec import Struct

from hexfront.games.winter_war.constants import SOVIET
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.loss_claims import Claims, claims_of, covers, settled
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld

Measure = Literal["attack", "defence", "unit", "regiment"]
_SECTIONS = {"attack": "14.2", "defence": "14.2", "unit": "12.1.1", "regiment": "17.3/severe-climate"}


class Payment(Struct, frozen=True):
    lost: tuple[str, ...]  # types, after the breakdown
    broken: Unit | None
    way: pool.Breakdown | None


class Debt(Struct, frozen=True):
    """Falls on the engaged units. A part for which no counter is free counts towards what is owed."""

    side: str  # that chooses
    measure: Measure
    owed: int
    spared: tuple[str, ...]
    claims: Claims

    @property
    def section(self) -> str:
        return _SECTIONS[self.measure]

    def victims(self, world: WinterWarWorld) -> list[Unit]:
        """The severe climate's are Soviet, though Finland picks them."""
        units = world.engaged(SOVIET if self.measure == "regiment" else self.side)
        return [unit for unit in units if unit.id not in self.spared]

    def worth(self, world: WinterWarWorld, type_: str) -> int:
        counter = world.counters[type_]
        if self.measure == "regiment":
            return counter.size in ("brigade", "regiment") and not counter.static
        return {"attack": counter.attack, "defence": counter.defence, "unit": 1}[self.measure]

    def ways(self, world: WinterWarWorld, unit: Unit) -> Sequence[pool.Breakdown]:
        """The breakdowns to choose from. Finland has none among Soviet counters, which it cannot see."""
        return [] if self.measure == "regiment" else pool.breakdowns(world, unit.type)

    def losable(self, world: WinterWarWorld) -> list[Unit]:
        """In a severe climate, that includes the larger units which have a brigade or regiment in them."""
        return [
            unit
            for unit in self.victims(world)
            if self.worth(world, unit.type)
            or (
                self.measure == "regiment"
                and any(self.total(world, way) for way in world.components.breakdowns[unit.type])
            )
        ]

    def total(self, world: WinterWarWorld, types: Iterable[str]) -> int:
        return sum(self.worth(world, type_) for type_ in types)

    def _claimed_types(self, world: WinterWarWorld, unit: Unit | None, way: pool.Breakdown | None) -> Claims:
        """By type, the claims that are open once this unit is lost, or broken down in this way."""
        left = settled(self.claims, unit.id) if unit else self.claims
        types = tuple(tuple(world.state.units[id_].type for id_ in claim) for claim in left)
        return (*types, *claims_of(world, unit.type, way)) if unit and way else types

    def allows(self, world: WinterWarWorld, unit: Unit, way: pool.Breakdown | None = None) -> bool:
        """Whether enough is still owed afterwards for each broken unit to lose a part (11.3, 14.4)."""
        owed = self.owed - self.total(world, way.missing if way else [unit.type])
        least = [
            min(filter(None, (self.worth(world, type_) for type_ in claim)), default=0)
            for claim in self._claimed_types(world, unit, way)
        ]
        # The last loss may be more than is owed.
        return not least or (all(least) and sum(least) - max(least) < owed)

    def lose_part(self, world: WinterWarWorld, unit: Unit) -> int:
        """Break a unit down no further than a severe climate needs, and say how many regiments that cost."""
        section = self.section
        ways = (
            way
            for way in pool.breakdowns(world, unit.type)
            if self.total(world, (*way.parts, *way.missing))
            and self.total(world, way.missing) == len(way.missing) <= self.owed
        )
        if (way := min(ways, key=lambda way: len(way.missing), default=None)) is None:
            world.say(
                f"The {world.public_name(unit)} is spared: too few counters are free for its parts.", section
            )
            world.revealed |= world.has_secrets()  # 24.2: it tells which counters the hidden units use
            return 0
        parts = pool.break_down(world, unit, way)
        if not way.missing:
            world.eliminate(
                [part for part in parts if self.worth(world, part.type)][-1], "is eliminated", section
            )
        return len(way.missing) or 1

    def forced(self, world: WinterWarWorld) -> bool:
        """Whether there is nothing to choose."""
        units = self.victims(world)
        total = self.total(world, (unit.type for unit in units))
        if any(map(world.concealed, units)):
            return False  # that no question is asked would say something about a face-down unit
        if self.measure == "regiment":
            return total <= self.owed and total == len(self.losable(world))
        if self.measure in ("attack", "defence") and total <= self.owed:
            return True
        return not any(self.ways(world, unit) for unit in units) and (
            total <= self.owed or len(self.losable(world)) == 1
        )

    def cheapest(self, world: WinterWarWorld) -> Payment:
        """The least loss that pays, with at most one unit broken down."""
        units = self.victims(world)
        breakdowns: list[tuple[Unit | None, pool.Breakdown | None]] = [(None, None)]
        breakdowns += [
            (unit, way)
            for unit in {unit.type: unit for unit in units}.values()
            for way in self.ways(world, unit)
            if self.allows(world, unit, way)
        ]
        before = strength(world, [unit.type for unit in units])
        best: tuple[tuple[int, int], Payment] | None = None
        for broken, way in breakdowns:
            types = [unit.type for unit in units if unit is not broken] + list(way.parts if way else ())
            owed = self.owed - self.total(world, way.missing if way else ())
            tally, claims = Tally(types), self._claimed_types(world, broken, way)
            worths = [self.worth(world, type_) for type_ in tally]
            strengths = [strength(world, [type_]) for type_ in tally]
            wasted = before - strength(world, types)
            for counts in product(*(range(count + 1) for count in tally.values())):
                if sum(map(mul, worths, counts)) < owed:
                    continue
                cost = wasted + sum(map(mul, strengths, counts)), len(types) - sum(counts)
                if best is None or cost < best[0]:
                    lost = tuple(Tally(dict(zip(tally, counts, strict=True))).elements())
                    if covers(lost, claims):
                        best = cost, Payment(lost, broken, way)
        assert best is not None
        return best[1]

    def break_down(self, world: WinterWarWorld, unit: Unit, way: pool.Breakdown) -> Claims:
        """Gives the claims that are open afterwards."""
        by_type = claims_of(world, unit.type, way)
        parts = pool.break_down(world, unit, way)
        new = (tuple(part.id for part in parts if part.type in types) for types in by_type)
        claims = (*settled(self.claims, unit.id), *new)
        # One claim on all the units rules out nothing.
        return () if [len(claim) for claim in claims] == [len(self.victims(world))] else claims

    def pay(self, world: WinterWarWorld) -> None:
        payment, claims = self.cheapest(world), self.claims
        if payment.broken and payment.way:
            claims = self.break_down(world, payment.broken, payment.way)
        for type_ in payment.lost:
            units = [unit for unit in self.victims(world) if unit.type == type_]
            unit = ([unit for unit in units if any(unit.id in claim for claim in claims)] or units)[-1]
            claims = settled(claims, unit.id)
            world.eliminate(unit, "is eliminated", self.section)


def strength(world: WinterWarWorld, types: Sequence[str]) -> int:
    """An HQ, and a shock corps with its second wave, are worth more than their factors say."""
    counters = [world.counters[type_] for type_ in types]
    return sum(
        counter.attack + counter.defence + 8 * (counter.arm in ("hq", "shock")) for counter in counters
    )
