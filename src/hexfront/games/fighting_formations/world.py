"""The battlefield as the rules see it: who stands where, and the tracks."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from hexfront.engine.dice import Dice
from hexfront.engine.steps import Step
from hexfront.engine.world import World
from hexfront.games.fighting_formations.components import Components
from hexfront.games.fighting_formations.components.units import HitFace, UnitType
from hexfront.games.fighting_formations.constants import (
    AMERICAN,
    CASEMATES,
    ENEMY,
    GERMAN,
    NATION,
    SHELTERS,
    SIGN,
    TRACK_END,
)
from hexfront.games.fighting_formations.state import FormationsState, Sighting, Unit, Work
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.view.words import listed

MISSION, TACTICAL, OUT_OF_COMMAND = range(3)  # and what each costs in Initiative (4.32)
_FRESH = HitFace("", False, False, 0, False)
_NOBODY: tuple[Unit, ...] = ()


class FormationsWorld(World[FormationsState]):
    def __init__(
        self, components: Components, state: FormationsState, steps: list[Step[Any]], dice: Dice
    ) -> None:
        super().__init__(state, steps, dice)
        self.components = components
        self.scenario = components.scenario
        self.board = components.scenario.board
        self.types = components.types

    def units_of(self, side: str) -> list[Unit]:
        return [unit for unit in self.state.units.values() if unit.side == side]

    def among(self, ids: Iterable[str]) -> list[Unit]:
        """Those of these units that are still on the map."""
        units = self.state.units
        return [units[id_] for id_ in ids if id_ in units]

    @property
    def stacks(self) -> dict[Hex, tuple[Unit, ...]]:
        stacks: dict[Hex, tuple[Unit, ...]] | None = self.memo.get("stacks")
        if stacks is None:
            stacks = self.memo["stacks"] = {}
            for unit in self.state.units.values():
                stacks[unit.hex] = (*stacks[unit.hex], unit) if unit.hex in stacks else (unit,)
        return stacks

    def stack(self, at: Hex) -> tuple[Unit, ...]:
        return self.stacks.get(at, _NOBODY)

    def holds(self, side: str, at: Hex) -> bool:
        return at in self.stacks and any(unit.side == side for unit in self.stacks[at])

    def in_melee(self, unit: Unit) -> bool:
        return self.holds(ENEMY[unit.side], unit.hex)

    def is_vehicle(self, unit: Unit) -> bool:
        return self.types[unit.type].kind == "vehicle"

    def in_column(self, unit: Unit) -> bool:
        return unit.hex in self.components.terrain_costs.narrow and self.is_vehicle(unit)

    def sightings_at(self, at: Hex) -> list[Sighting]:
        return [sighting for sighting in self.state.sightings.values() if sighting.hex == at]

    def works_at(self, at: Hex) -> tuple[Work, ...]:
        works: dict[Hex, tuple[Work, ...]] | None = self.memo.get("works")
        if works is None:
            works = self.memo["works"] = {}
            for work in self.state.works.values():
                works[work.hex] = (*works.get(work.hex, ()), work)
        return works.get(at, ())

    def shelter_at(self, at: Hex) -> Work | None:
        return next((work for work in self.works_at(at) if work.kind in SHELTERS), None)

    def casemate(self, unit: Unit) -> Work | None:
        """The pillbox or bunker that the unit is inside."""
        work = self.state.works[unit.inside] if unit.inside else None
        return work if work and work.kind in CASEMATES else None

    def breached(self, at: Hex, to: Hex) -> bool:
        return bool(self.state.breaches) and (min(at, to), max(at, to)) in self.state.breaches

    def marker(self, unit: Unit) -> HitFace:
        """The face of its hit marker (5.1), or one that bars nothing."""
        if unit.hit is None:
            return _FRESH
        marker = self.components.hits[unit.hit]
        return marker.tank if self.is_vehicle(unit) else marker.soldier

    def command_cost(self, side: str, at: Hex) -> int:
        radius, cost = self.state.armies[side].radius, OUT_OF_COMMAND
        for command in self.state.commands.values():
            if command.side == side and distance(command.hex, at) <= radius:
                if not command.tactical:
                    return MISSION
                cost = TACTICAL
        return cost

    def initiative(self, side: str) -> int:
        return self.state.initiative * SIGN[side]

    def can_pay(self, side: str, cost: int) -> bool:
        return self.initiative(side) - cost >= -TRACK_END

    def pay(self, side: str, cost: int) -> None:
        self.state.initiative -= cost * SIGN[side]

    def leader(self, figure: int) -> str:
        """Whose side of the track a figure is on. The Fate card breaks a tie (9.2, 20)."""
        return self.state.fate if figure == 0 else AMERICAN if figure > 0 else GERMAN

    def hand_over_fate(self) -> None:
        self.state.fate = ENEMY[self.state.fate]

    def change_army(self, side: str, **changes: Any) -> None:
        self.state.armies[side] = replace(self.state.armies[side], **changes)

    def new_id(self, letter: str) -> str:
        serial = self.state.serials[letter] = self.state.serials.get(letter, 0) + 1
        return f"{letter}{serial}"

    def put(self, unit: Unit) -> Unit:
        self.state.units[unit.id] = unit
        self.memo = {}
        return unit

    def update(self, unit: Unit, **changes: Any) -> Unit:
        return self.put(replace(self.state.units[unit.id], **changes))

    def enlist(self, type_: UnitType, at: Hex, facing: int | None, inside: str = "") -> Unit:
        facing = (facing or 0) if type_.arc else None
        return self.put(Unit(self.new_id(type_.side[0]), type_.side, type_.id, at, facing, inside=inside))

    def rest(self, unit: Unit) -> None:
        """Forget all that the unit has done in this order (30.3)."""
        self.put(Unit(unit.id, unit.side, unit.type, unit.hex, unit.facing, unit.hit, unit.inside))

    def remove(self, unit: Unit) -> None:
        del self.state.units[unit.id]
        self.memo = {}

    def build(self, kind: str, at: Hex, facing: int | None = None) -> Work:
        work = Work(self.new_id("w"), kind, at, (facing or 0) if kind in CASEMATES else None)
        self.state.works[work.id] = work
        self.memo = {}
        return work

    def name(self, type_id: str) -> str:
        type_ = self.types[type_id]
        return f"{type_.name} {'squad' if type_.squads == 1 else 'platoon'}"

    def names(self, units: Iterable[Unit]) -> str:
        counts = Counter(self.name(unit.type) for unit in units)
        return listed(name if count == 1 else f"{count} {name}s" for name, count in counts.items())

    def describe(self, unit: Unit) -> str:
        return f"{NATION[unit.side]} {self.name(unit.type)} at {label(unit.hex)}"
