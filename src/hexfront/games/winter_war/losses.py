"""Choosing losses, and breaking units down to pay them (11.3, 12.1.1, 14.2, 17.3)."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hexfront.core.errors import Refusal
from hexfront.core.hexes import label
from hexfront.core.scene import Offer, Prompt
from hexfront.core.steps import Choice
from hexfront.games.winter_war import pool
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.terms import SOVIET
from hexfront.games.winter_war.war import War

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
        actions = [f"lose {unit.id}" for unit in self._losable(world)]
        actions += [
            f"break {unit.id} {way.number}" for unit in self.victims(world) for way in self.ways(world, unit)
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
        ]
        before = strength(war, [unit.type for unit in units])
        best: tuple[tuple[int, int], Payment] | None = None
        for broken, way in plans:
            types = [unit.type for unit in units if unit is not broken] + list(way.parts if way else ())
            owed = self.owed - self._total(war, way.missing if way else ())
            tally = Tally(types)
            for counts in product(*(range(count + 1) for count in tally.values())):
                lost = tuple(type_ for type_, count in zip(tally, counts, strict=True) for _ in range(count))
                if self._total(war, lost) >= owed:
                    cost = (before - strength(war, types) + strength(war, lost), len(types) - len(lost))
                    if best is None or cost < best[0]:
                        best = cost, Payment(lost, broken, way)
        assert best is not None
        return best[1]

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        section = _SECTIONS[self.measure]
        if verb == "pay":
            payment = self.cheapest(world)
            if payment.broken and payment.way:
                pool.break_down(world, payment.broken, payment.way)
            for type_ in payment.lost:
                world.eliminate(
                    [unit for unit in self.victims(world) if unit.type == type_][-1], "is eliminated", section
                )
            return
        unit = world.state.units[args[0]]
        if verb == "break":
            way = pool.breakdown(world, unit.type, args[1])
            pool.break_down(world, unit, way)
            paid = self._total(world, way.missing)
        elif paid := self.worth(world, unit.type):
            world.eliminate(unit, "is eliminated", section)
        else:
            paid = self._lose_part(world, unit)
        spared = (unit.id,) if verb == "lose" and not paid else ()
        world.then(replace(self, owed=self.owed - paid, spared=self.spared + spared))

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb in ("lose", "break") and args and args[0] not in (unit.id for unit in self.victims(world)):
            return Refusal(_SECTIONS[self.measure], "The loss cannot fall on that unit")
        return None

    def prompt(self, world: War, side: str) -> Prompt:
        if self.measure == "regiment":
            text = f"Severe climate: choose a suppressed Soviet unit to lose a regiment ({self.owed} left)."
            return Prompt(text, _SECTIONS[self.measure], standing=world.standing(side, "climate"))
        ask = f"You must lose at least {self.owed} {self.measure} factor{'s' * (self.owed > 1)}"
        if self.measure == "unit":
            ask = "The air attack eliminates one of your units"
        return Prompt(
            f"{ask}. Click a unit to eliminate it, or break one down first.",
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
        for unit in self._losable(world):
            what = "the" if self.worth(world, unit.type) else "a part of the"
            yield Offer(f"lose {unit.id}", f"Eliminate {what} {world.name(unit)}", "select", unit.id)
        for unit in self.victims(world):
            for each in self.ways(world, unit):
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
