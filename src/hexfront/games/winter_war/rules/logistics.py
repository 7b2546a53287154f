"""Sharing out each Soviet city's capacity (15.3), and marking the units that have no supply (16.2)."""

from collections.abc import Collection, Sequence
from functools import cached_property

from hexfront.games.winter_war.constants import FINNISH, SOVIET
from hexfront.games.winter_war.rules.supply import needs_line, soviet_areas
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld, cached
from hexfront.hexmap.coordinates import Hex
from hexfront.view.text import token
from hexfront.view.words import sentence

THIRDS = 3  # of a division, in which supply is counted
_FRONT_DEPTH = 3


def divisions(thirds: int) -> str:
    whole, rest = divmod(thirds, THIRDS)
    return f"{whole if whole or not rest else ''}{('', '⅓', '⅔')[rest]}"


class Depots:
    """The Soviet supply situation: what each city can give, and which cities each unit has a line to.

    It keeps no hold on the world, since copies of a world share it and then go their own ways.
    """

    def __init__(self, world: WinterWarWorld) -> None:
        self._grid, self._counters, self._units = world.grid, world.counters, world.state.units.copy()
        self._finns, self._short = world.occupied[FINNISH], world.state.short
        self.areas = soviet_areas(world)
        self.capacity = {
            city: THIRDS * world.board.places[city].capacity * (2 if city == world.state.doubled else 1)
            for city in self.areas
        }
        self.lines = {
            unit.id: tuple(city for city, area in self.areas.items() if area & world.grid.bit[unit.hex])
            for unit in world.units_of(SOVIET)
            if needs_line(world, unit)
        }
        self.cut_off = [id_ for id_, cities in self.lines.items() if not cities]

    def need(self, id_: str) -> int:
        return self._counters[self._units[id_].type].supply

    def share(self, short: Collection[str]) -> dict[str, Hex] | None:
        """A city for each unit with a line, but for those left short; None if they cannot all be fed."""
        left, draws, choosers = self.capacity.copy(), {}, []
        for id_, cities in self.lines.items():
            if id_ not in short and len(cities) == 1:
                draws[id_] = cities[0]
                left[cities[0]] -= self.need(id_)
            elif id_ not in short and cities:
                choosers.append(id_)
        choosers.sort(key=self.need, reverse=True)
        fits = min(left.values(), default=0) >= 0 and self._fit(choosers, left, draws, set())
        return draws if fits else None

    def _fit(
        self, units: Sequence[str], left: dict[Hex, int], draws: dict[str, Hex], failed: set[tuple[int, ...]]
    ) -> bool:
        if not units:
            return True
        key, need = (len(units), *left.values()), self.need(units[0])
        for city in () if key in failed else sorted(self.lines[units[0]], key=left.__getitem__, reverse=True):
            if left[city] >= need:
                draws[units[0]] = city
                if self._fit(units[1:], left | {city: left[city] - need}, draws, failed):
                    return True
        failed.add(key)
        return False

    def proposal(self) -> tuple[str, ...]:
        """Who should go short: those furthest from the enemy, and of them the weakest for their needs."""
        if self.share(()) is not None:
            return ()
        near = self._grid.spread(self._finns, self._grid.everywhere, _FRONT_DEPTH)

        def claim(id_: str) -> tuple[int, float]:
            unit = self._units[id_]
            nearness = sum(bool(ring & self._grid.bit[unit.hex]) for ring in near)
            return nearness, self._counters[unit.type].attack / (self.need(id_) or 1)

        short = {id_ for id_, cities in self.lines.items() if cities}
        for id_ in sorted(sorted(short), key=claim, reverse=True):
            if self.share(short - {id_}) is not None:
                short.remove(id_)
        return tuple(sorted(short))

    @cached_property
    def forecast(self) -> dict[str, Hex | None]:
        """The city that would feed each unit that needs one, if supply were checked now."""
        return dict.fromkeys(self.lines) | (self.share(self._short or self.proposal()) or {})

    def rivals(self, short: Collection[str]) -> list[str]:
        """The units that are fed from cities whose capacity is not enough for all."""
        cities = {city for id_ in short for city in self.lines[id_]}
        while (
            linked := {city for lines in self.lines.values() if cities.intersection(lines) for city in lines}
        ) != cities:
            cities = linked
        return [
            id_
            for id_, lines in self.lines.items()
            if id_ not in short and self.need(id_) and cities.intersection(lines)
        ]


@cached("short", "doubled")
def depots(world: WinterWarWorld) -> Depots:
    return Depots(world)


def mark_supply(world: WinterWarWorld, side: str, unsupplied: Collection[str]) -> None:
    changed: dict[bool, list[Unit]] = {True: [], False: []}
    for unit in world.units_of(side):
        if unit.suppressed != (unit.id in unsupplied):
            changed[not unit.suppressed].append(world.update(unit, suppressed=not unit.suppressed))
    for suppressed, words, section in (
        (True, "out of supply, and suppressed", "15.0"),
        (False, "no longer suppressed", "16.2"),
    ):
        if hexes := sorted({token(unit.hex) for unit in changed[suppressed]}):
            world.say(f"{sentence(side)} units {words}: {', '.join(hexes)}.", section, side)
