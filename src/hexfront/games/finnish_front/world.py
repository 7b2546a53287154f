"""The state together with its components, and the indexes that make rule questions cheap."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from msgspec.structs import replace

from hexfront.engine.dice import Dice
from hexfront.engine.steps import Step
from hexfront.engine.world import World
from hexfront.games.finnish_front.components import Components
from hexfront.games.finnish_front.components.charts import Turn
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import ENEMY, SIDE_NAME, SIDES, SOVIET, STRIKE, Weather
from hexfront.games.finnish_front.state import Box, FrontState, Unit
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.text import token


class FinnishFrontWorld(World[FrontState]):
    def __init__(
        self,
        components: Components,
        options: dict[str, str],
        state: FrontState,
        steps: list[Step[Any]],
        dice: Dice,
    ) -> None:
        super().__init__(state, steps, dice)
        self.components, self.board, self.grid, self.terrain_costs = (
            components,
            components.board,
            components.board.grid,
            components.terrain_costs,
        )
        self.counters = components.counters
        self.scenario, self.long, self.last_turn = components.scenario, components.long, components.last_turn
        self.options = options
        state.units = {id_: state.units[id_] for id_ in components.counters}
        self.occupied = dict.fromkeys(SIDES, 0)
        self.full: HexSet = 0  # at the stacking limit, or over it
        for at, ids in state.stacks.items():
            self.occupied[self.counters[ids[0]].side] |= self.grid.bit[int(at)]
            self._count_stack(int(at))

    def copy(self) -> Self:
        twin = super().copy()
        twin.occupied = self.occupied.copy()
        return twin

    def plays(self, option: str) -> bool:
        return self.options[option] == "on"

    @property
    def month(self) -> Turn:
        return self.components.turns[max(0, self.state.turn - 1)]

    @property
    def weather(self) -> Weather:
        return self.month.weather

    def counter(self, unit: Unit) -> Counter:
        return self.counters[unit.id]

    def among(self, ids: Iterable[str]) -> list[Unit]:
        """Those of these units that are still on the map."""
        units = self.state.units
        return [unit for id_ in ids if (unit := units[id_]).hex]

    def boxed(self, side: str, box: Box) -> list[Unit]:
        """Land units only."""
        return [
            unit
            for unit in map(self.state.units.__getitem__, self.components.land_units[side])
            if unit.box == box
        ]

    def activated(self) -> list[Unit]:
        units, members = self.state.units, self.components.members
        return [
            unit for command in self.state.commands for id_ in members[command] if (unit := units[id_]).hex
        ]

    def boxed_ids(self, side: str, box: Box) -> list[str]:
        return [id_ for id_ in self.components.land_units[side] if self.state.units[id_].box == box]

    def activated_ids(self) -> list[str]:
        return [unit.id for unit in self.activated()]

    def is_activated(self, unit: Unit) -> bool:
        return self.counters[unit.id].command in self.state.commands

    def stack(self, at: Hex) -> list[Unit]:
        units = self.state.units
        return [units[id_] for id_ in self.state.stacks.get(label(at), ())]

    def holds(self, side: str, at: Hex) -> bool:
        return bool(self.occupied[side] & self.grid.bit[at])

    def dug_in(self, at: Hex) -> bool:
        side = self.state.entrenched.get(label(at))
        return side is not None and self.holds(side, at)

    def fortified(self, at: Hex) -> bool:
        return any(self.counters[id_].static for id_ in self.state.stacks.get(label(at), ()))

    def zone(self, side: str) -> HexSet:
        """A unit that attacks from open water has none."""
        zone: HexSet | None = self.memo.get(key := ("zone", side))
        if zone is None:
            ground = self.terrain_costs.ground(self.weather)
            zone = self.memo[key] = ground.beyond(self.occupied[side] & ground.enterable)
        return zone

    def watchers(self, side: str, at: Hex) -> list[Hex]:
        """The hexes from which this side's zones of control reach this one."""
        ground, bit = self.terrain_costs.ground(self.weather), self.grid.bit
        if not self.zone(side) & bit[at]:
            return []
        return [to for to, _ in ground.edges[at] if self.occupied[side] & bit[to]]

    def interdicted(self, side: str) -> HexSet:
        """By this side's aircraft (18.3)."""
        zone: HexSet | None = self.memo.get(key := ("interdicted", side))
        if zone is None:
            zone = 0
            for marker in self.components.markers:
                if marker.side == side and marker.type == STRIKE and (at := self.state.units[marker.id].hex):
                    zone |= self.grid.bit[at] | self.grid.around(self.grid.bit[at])
            self.memo[key] = zone
        return zone

    def shown(self, unit: Unit) -> bool:
        """Whether the enemy can see what this unit is (8.6, 15, 18.3)."""
        if unit.seen or self.interdicted(ENEMY[self.counters[unit.id].side]) & self.grid.bit[unit.hex]:
            return True
        return self.state.stacks[label(unit.hex)][0] == unit.id and not self.dug_in(unit.hex)

    def name_and_hex(self, unit: Unit) -> str:
        return f"{self.counter(unit)} at {token(unit.hex)}"

    def update(self, unit: Unit, **changes: Any) -> Unit:
        """For all but its place."""
        changed = self.state.units[unit.id] = replace(self.state.units[unit.id], **changes)
        return changed

    def _count_stack(self, at: Hex) -> None:
        if len(self.state.stacks.get(label(at), ())) >= self.terrain_costs.limit[at]:
            self.full |= self.grid.bit[at]
        else:
            self.full &= ~self.grid.bit[at]

    def _lift(self, id_: str) -> None:
        stacks, at = self.state.stacks, self.state.units[id_].hex
        self.memo = {}
        if at and self.counters[id_].command:
            stacks[label(at)] = tuple(each for each in stacks[label(at)] if each != id_)
            if not stacks[label(at)]:
                del stacks[label(at)]
                self.occupied[self.counters[id_].side] &= ~self.grid.bit[at]
            self._count_stack(at)

    def stow(self, id_: str, box: Box) -> None:
        self._lift(id_)
        self.state.units[id_] = Unit(id_, box)

    def place(self, id_: str, at: Hex) -> Unit:
        """At the bottom of the stack, where it shows least."""
        self._lift(id_)
        state, counter = self.state, self.counters[id_]
        unit = state.units[id_] = replace(state.units[id_], box="map", hex=at)
        if counter.command:
            state.stacks[label(at)] = (*state.stacks.get(label(at), ()), id_)
            self.occupied[counter.side] |= self.grid.bit[at]
            self._count_stack(at)
        return unit

    def travel(self, unit: Unit, path: Sequence[Hex], verb: str, section: str) -> Unit:
        """The enemy's log names the unit only if it can be seen at some point of the way."""
        counter, known = self.counter(unit), self.shown(unit)
        unit = self.place(unit.id, path[-1])
        known = (
            known or self.shown(unit) or bool(self.interdicted(ENEMY[counter.side]) & self.grid.set_of(path))
        )
        name = (
            f"The {counter}"
            if known
            else f"{'An' if counter.side != SOVIET else 'A'} {SIDE_NAME[counter.side]} unit"
        )
        text = f"{name} {verb} from {token(path[0])} to {self.board.place_name(path[-1])}."
        self.say(text, section, counter.side, "move", piece=unit.id if known else None, path=path)
        if not known:
            self.say(f"It is the {counter}.", section, counter.side, only=counter.side)
        for at in path[1:]:
            self.enter(counter.side, at)
        return unit

    def enter(self, side: str, at: Hex) -> None:
        state = self.state
        if state.control.get(label(at), side) != side:
            state.control[label(at)] = side
            self.say(f"{SIDE_NAME[side]} troops take {self.board.places[at].name}.", "21.4", side, path=[at])
        if side == SOVIET and self.board.region[at] == "finland" and "invasion" not in state.happened:
            state.happened += ("invasion",)
            self.say(
                "Soviet troops enter Finland, which calls up its reserves.", "21.23", ENEMY[side], path=[at]
            )
            for unit in self.boxed(ENEMY[side], "invasion"):
                self.stow(unit.id, "called")
