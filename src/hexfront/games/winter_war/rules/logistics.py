"""The logistics phase (15, 16.2), and the sharing out of each Soviet city's capacity (15.3)."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import FINNISH, SOVIET
from hexfront.games.winter_war.rules.supply import finns_cut_off, needs_line, soviet_areas
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import sentence

THIRDS = 3  # of a division, in which supply is counted
_FRONT_DEPTH = 3


def divisions(thirds: int) -> str:
    whole, rest = divmod(thirds, THIRDS)
    return f"{whole if whole or not rest else ''}{('', '⅓', '⅔')[rest]}"


class Depots:
    """The Soviet supply situation: what each city can give, and which cities each unit has a line to.

    It keeps no hold on the war, since copies of a war share it and then go their own ways.
    """

    def __init__(self, war: War) -> None:
        self._grid, self._counters, self._units = war.grid, war.counters, war.state.units.copy()
        self._finns, self._short = war.occupied[FINNISH], war.state.short
        self.areas = soviet_areas(war)
        self.capacity = {
            city: THIRDS * war.board.places[city].capacity * (2 if city == war.state.doubled else 1)
            for city in self.areas
        }
        self.lines = {
            unit.id: tuple(city for city, area in self.areas.items() if area & war.grid.bit[unit.hex])
            for unit in war.units_of(SOVIET)
            if needs_line(war, unit)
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


def depots(war: War) -> Depots:
    found: Depots | None = war.memo.get("depots")
    if found is None:
        found = war.memo["depots"] = Depots(war)
    return found


def _mark(war: War, side: str, unsupplied: Collection[str]) -> None:
    changed: dict[bool, list[Unit]] = {True: [], False: []}
    for unit in war.units_of(side):
        if unit.suppressed != (unit.id in unsupplied):
            changed[not unit.suppressed].append(war.update(unit, suppressed=not unit.suppressed))
    for suppressed, words, section in (
        (True, "out of supply, and suppressed", "15.0"),
        (False, "no longer suppressed", "16.2"),
    ):
        if hexes := sorted({label(unit.hex) for unit in changed[suppressed]}):
            war.say(f"{sentence(side)} units {words}: {', '.join(hexes)}.", section, side)


class Logistics(Step[War], frozen=True, tag="logistics"):
    side: str

    def run(self, world: War) -> None:
        if self.side == FINNISH:
            _mark(world, FINNISH, {unit.id for unit in finns_cut_off(world)})
        else:
            world.state.short = depots(world).proposal()
            if world.state.short:
                world.then(Rationing(SOVIET))
            else:
                Rationing(SOVIET).run(world)


class Rationing(Choice[War], frozen=True, tag="rationing"):
    """Starts from a proposal. Every change that is offered leaves a list that the cities can meet."""

    def actions(self, world: War) -> list[str]:
        short, supply = world.state.short, depots(world)
        feeds = [f"feed {id_}" for id_ in short if supply.share(set(short) - {id_}) is not None]
        return [*(f"short {id_}" for id_ in supply.rivals(short)), *feeds, "accept"]

    def run(self, world: War) -> None:
        unsupplied, world.state.short = {*depots(world).cut_off, *world.state.short}, ()
        _mark(world, SOVIET, unsupplied)

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "accept":
            self.run(world)
        else:
            world.state.short = tuple(sorted(set(world.state.short) ^ {args[0]}))
            world.then(self)

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "feed" and args and args[0] in world.state.short:
            return Refusal(
                "15.3", "No city in reach has the capacity for that unit: first leave another short"
            )
        if verb == "short" and args and args[0] in world.state.units:
            return Refusal("15.3", "That unit draws nothing from a city that is short")
        return None

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        return next((f"feed {unit.id}" for unit in world.stack(hex_) if unit.id in world.state.short), None)

    def prompt(self, world: War, side: str) -> Prompt:
        hexes = ", ".join(sorted({label(world.state.units[id_].hex) for id_ in world.state.short}))
        return Prompt(
            f"Your cities cannot supply all. The units marked at {hexes} go short: "
            "accept, or click units to change that.",
            "15.3",
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        for action in world.legal(side)[:-1]:
            verb, id_ = action.split()
            name, need = world.name(world.state.units[id_]), divisions(depots(world).need(id_))
            yield Offer(
                action,
                f"{'Supply' if verb == 'feed' else 'Leave short'} the {name} (needs {need})",
                "select",
                id_,
            )
        yield Offer("accept", "Accept", primary=True)
