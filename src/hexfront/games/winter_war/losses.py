"""Choosing losses, and breaking units down to pay them (11.3, 12.1.1, 14.2, 17.3)."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence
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

    def victims(self, war: War) -> list[Unit]:
        """The severe climate's are Soviet, though Finland picks them."""
        return war.engaged(SOVIET if self.measure == "regiment" else self.side)

    def worth(self, war: War, type_: str) -> int:
        counter = war.counters[type_]
        if self.measure == "regiment":
            return counter.size in ("brigade", "regiment") and not counter.static
        return {"attack": counter.attack, "defence": counter.defence, "unit": 1}[self.measure]

    def ways(self, war: War, unit: Unit) -> list[pool.Breakdown]:
        ways = pool.breakdowns(war, unit.type)
        if self.measure == "regiment":
            # Finland cannot use a shortage of counters to destroy more than it is due.
            return [
                way
                for way in ways
                if sum(self.worth(war, part) for part in way.missing) == len(way.missing) <= self.owed
            ]
        return ways

    def _losable(self, war: War) -> list[Unit]:
        return [unit for unit in self.victims(war) if self.worth(war, unit.type)]

    def _forced(self, war: War) -> bool:
        """Whether there is nothing to choose."""
        units = self.victims(war)
        total = sum(self.worth(war, unit.type) for unit in units)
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
        before = _strength(war, [unit.type for unit in units])
        best: tuple[tuple[int, int], Payment] | None = None
        for broken, way in plans:
            types = [unit.type for unit in units if unit is not broken] + list(way.parts if way else ())
            owed = self.owed - sum(self.worth(war, part) for part in (way.missing if way else ()))
            tally = Tally(types)
            for counts in product(*(range(count + 1) for count in tally.values())):
                lost = tuple(type_ for type_, count in zip(tally, counts, strict=True) for _ in range(count))
                if sum(self.worth(war, type_) for type_ in lost) >= owed:
                    cost = (before - _strength(war, types) + _strength(war, lost), len(types) - len(lost))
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
        if verb == "lose":
            paid: Sequence[str] = [unit.type]
            world.eliminate(unit, "is eliminated", section)
        else:
            way = pool.breakdown(world, unit.type, args[1])
            pool.break_down(world, unit, way)
            paid = way.missing
        world.then(replace(self, owed=self.owed - sum(self.worth(world, type_) for type_ in paid)))

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb in ("lose", "break") and args and args[0] not in (unit.id for unit in self.victims(world)):
            return Refusal(_SECTIONS[self.measure], "The loss cannot fall on that unit")
        return None

    def prompt(self, world: War, side: str) -> Prompt:
        asks = {
            "unit": "The air attack eliminates one of your units",
            "regiment": f"Severe climate: eliminate {self.owed} more suppressed Soviet brigades or regiments",
        }
        ask = asks.get(
            self.measure, f"You must lose at least {self.owed} {self.measure} factor{'s' * (self.owed > 1)}"
        )
        return Prompt(
            f"{ask}. Click a unit to eliminate it, or break one down first.", _SECTIONS[self.measure]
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
            yield Offer(f"lose {unit.id}", f"Eliminate the {world.name(unit)}", "select", unit.id)
        for unit in self.victims(world):
            for each in self.ways(world, unit):
                group, warning = (
                    f"Break the {world.counter(unit).factors} at {label(unit.hex)} into",
                    pool.loss_warning(world, each),
                )
                yield Offer(
                    f"break {unit.id} {each.number}",
                    pool.brief(world, each.parts),
                    group=group,
                    confirm=warning,
                    involves=(unit.id,),
                )


def _strength(war: War, types: Sequence[str]) -> int:
    """An HQ is worth more than its factors say."""
    counters = [war.counters[type_] for type_ in types]
    return sum(counter.attack + counter.defence + 5 * (counter.arm == "hq") for counter in counters)
