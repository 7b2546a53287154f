"""What retreats, advances and withdrawals share: several units, each of which goes to a hex of its own."""

from collections.abc import Collection
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from hexfront.engine.decision import WORD, Verb, Verbs
from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.winter_war.phases.notation import WAY
from hexfront.games.winter_war.rules.routes import (
    Path,
    Routes,
    Way,
    effect_text,
    named,
    refuse_route,
    way_text,
)
from hexfront.games.winter_war.rules.stacking import fit
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld, cached
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.view.scene import Offer
from hexfront.wargame.verbs import unit_offer


class UnitQueue(Choice[WinterWarWorld], frozen=True, kw_only=True):
    """The first unit in line is asked about, unless the player selects another."""

    verb: ClassVar[str]
    section: ClassVar[str]
    first: str | None = None

    def refuse_end(self, world: WinterWarWorld, unit: Unit, to: Hex) -> Refusal | None:
        """Why the unit has no path to this hex."""
        raise NotImplementedError

    def refuse_unit(self, world: WinterWarWorld, id_: str) -> Refusal | None:
        return None

    def waiting(self, world: WinterWarWorld) -> list[Unit]:
        raise NotImplementedError

    def paths(self, world: WinterWarWorld, unit: Unit) -> list[Path]:
        """One for each end and effect."""
        raise NotImplementedError

    def go(self, world: WinterWarWorld, unit: Unit, path: Path) -> None:
        """Move the unit, so that it is no longer waiting."""
        raise NotImplementedError

    def hides_order(self, world: WinterWarWorld) -> bool:
        """Whether the line may hold face-down units, so that the enemy must not see who is first in it."""
        return world.fog and world.state.phase in ("withdrawal", "air")

    def line(self, world: WinterWarWorld) -> list[tuple[Unit, Routes]]:
        """The waiting units that have somewhere to go."""
        return _line(world, self)

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield Verb(
            self.verb,
            WAY,
            self.ways,
            self.send,
            lambda world, way, action: self.way_offer(
                world, way, action, f"the {world.counter(self.line(world)[0][0])}"
            ),
            refuse=self.refuse_way,
            aimed=self.aim,
        )
        yield Verb(
            "all",
            WAY,
            self.together,
            partial(self.send, whole_stack=True),
            lambda world, way, action: self.way_offer(world, way, action, "the whole stack"),
            refuse=lambda world, way: refuse_route("all", self.together(world), way.to, self.section),
        )
        yield Verb(
            "select",
            WORD,
            lambda world: [unit.id for unit, _ in self.line(world)[1:]],
            lambda world, id_: world.then(replace(self, first=id_)),
            unit_offer("Take the {} first", only_selects=True),
            refuse=self.refuse_unit,
        )

    def ways(self, world: WinterWarWorld) -> Collection[Way]:
        """Those of the first unit."""
        line = self.line(world)
        return line[0][1] if line else ()

    def together(self, world: WinterWarWorld) -> list[Way]:
        """The ways that the first unit's whole stack can take as one."""
        if len(line := self.line(world)) < 2:
            return []
        (leader, routes), *rest = line
        stack = [(unit, ways) for unit, ways in rest if unit.hex == leader.hex]
        units = [leader, *(unit for unit, _ in stack)]
        shared = [way for way in routes if stack and all(way in ways for _, ways in stack)]
        return [way for way in shared if fit(world, way.to, units)]

    def send(self, world: WinterWarWorld, way: Way, *, whole_stack: bool = False) -> None:
        line = self.line(world)
        leaving = [each for each in line if each[0].hex == line[0][0].hex] if whole_stack else line[:1]
        world.then(replace(self, first=None))
        for unit, routes in leaving:
            self.go(world, unit, routes[way])

    def refuse_way(self, world: WinterWarWorld, way: Way) -> Refusal | None:
        if not (line := self.line(world)):
            return None
        unit, routes = line[0]
        return refuse_route(self.verb, routes, way.to, self.section) or self.refuse_end(world, unit, way.to)

    def aim(self, world: WinterWarWorld, hex_: Hex) -> Way | None:
        line = self.line(world)
        return Way(hex_) if line and all(unit.hex != hex_ for unit, _ in line) else None

    def way_offer(self, world: WinterWarWorld, way: Way, action: str, who: str) -> Offer:
        leader, routes = self.line(world)[0]
        path, start = routes[way], f"{self.verb.capitalize()} {who} to"
        detail = effect_text(world, leader, path)
        if way.to == leader.hex:
            # A button, since a click on the unit's own hex picks another unit there.
            warning = "" if detail else "This takes nothing, and ends where it began. Use up the advance?"
            text = f"{start} {world.board.place_name(path[1])} and back"
            return Offer(action, text, path=labels(path), detail=detail, confirm=warning)
        several = sum(each.to == way.to for each in routes) > 1
        text = f"{start} {world.board.place_name(way.to)}{way_text(path) if several else ''}"
        return Offer(action, text, "move", hex=label(way.to), path=labels(path), detail=detail)


@cached("laagers", "low_morale")
def _line(world: WinterWarWorld, queue: UnitQueue) -> list[tuple[Unit, Routes]]:
    units = sorted(queue.waiting(world), key=lambda unit: unit.id != queue.first)
    return [(unit, named(paths)) for unit in units if (paths := queue.paths(world, unit))]
