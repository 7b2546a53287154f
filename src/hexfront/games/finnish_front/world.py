"""The state together with its components, and the indexes that make rule questions cheap."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Self, get_args

from msgspec.structs import replace

from hexfront.engine.dice import Dice
from hexfront.engine.steps import Step
from hexfront.engine.world import World
from hexfront.games.finnish_front.components import Components
from hexfront.games.finnish_front.components.charts import Turn
from hexfront.games.finnish_front.components.counter_sets import CounterSet
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.components.terrain_costs import TerrainCosts
from hexfront.games.finnish_front.constants import AXIS, ENEMY, SIDE_NAME, SIDES, SOVIET, STRIKE, Weather
from hexfront.games.finnish_front.state import Box, FinnishFrontState, Unit
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import Grid, HexSet
from hexfront.view.text import token

_UNKNOWN_UNIT = {AXIS: "An Axis unit", SOVIET: "A Soviet unit"}


@lru_cache(maxsize=512)
def zone_of(costs: TerrainCosts, weather: Weather, occupied: HexSet) -> HexSet:
    """The zones of control of units in these hexes (9.1). A unit that attacks from open water has none."""
    ground = costs.ground(weather)
    return ground.beyond(occupied & ground.enterable)


@lru_cache(maxsize=512)
def _places_of(grid: Grid, side: str, places: tuple[str, ...], holders: tuple[str, ...]) -> HexSet:
    return grid.set_of(int(at) for at, holder in zip(places, holders, strict=True) if holder == side)


class FinnishFrontWorld(World[FinnishFrontState]):
    def __init__(
        self,
        components: Components,
        options: dict[str, str],
        state: FinnishFrontState,
        steps: list[Step[Any]],
        dice: Dice,
    ) -> None:
        super().__init__(state, steps, dice)
        self.components, self.terrain_costs = components, components.terrain_costs
        self.board, self.grid = components.board, components.board.grid
        self.counters, self.sets = components.counters, components.sets
        self.scenario, self.long, self.last_turn = components.scenario, components.long, components.last_turn
        self.options = options
        self._actor = ""  # the side that played the last action
        state.units = {id_: state.units[id_] for id_ in components.counters}
        # The indexes. `place` and `stow` keep them up to date.
        self.occupied = dict.fromkeys(SIDES, 0)
        self.full: HexSet = 0  # at the stacking limit, or over it
        self.overstacked: HexSet = 0
        for at, ids in state.stacks.items():
            self.occupied[self.counters[ids[0]].side] |= self.grid.bit[int(at)]
            self.full |= self.grid.bit[int(at)] if len(ids) >= self.terrain_costs.limit[int(at)] else 0
            self.overstacked |= self.grid.bit[int(at)] if len(ids) > self.terrain_costs.limit[int(at)] else 0
        self.boxes: dict[Box, CounterSet] = dict.fromkeys(get_args(Box), 0)
        for id_, unit in state.units.items():
            self.boxes[unit.box] |= self.sets.bit[id_]
        self._find_strikes()

    def copy(self) -> Self:
        twin = super().copy()
        twin.occupied, twin.boxes = self.occupied.copy(), self.boxes.copy()
        return twin

    def act(self, side: str, action: str) -> None:
        self._actor = side
        super().act(side, action)

    def plays(self, option: str) -> bool:
        return self.options[option] == "on"

    @property
    def month(self) -> Turn:
        return self.components.turns[max(0, self.state.turn - 1)]

    @property
    def weather(self) -> Weather:
        return self.components.weathers[self.state.turn]

    def counter(self, unit: Unit) -> Counter:
        return self.counters[unit.id]

    def unit_name(self, id_: str) -> str:
        return str(self.counters[id_])

    def among(self, ids: Iterable[str]) -> list[Unit]:
        """Those of these units that are still on the map."""
        units = self.state.units
        return [unit for id_ in ids if (unit := units[id_]).hex]

    def boxed_ids(self, side: str, box: Box) -> tuple[str, ...]:
        """Land units only, in the pack's order."""
        return self.sets.ids(self.boxes[box] & self.sets.land[side])

    def boxed(self, side: str, box: Box) -> list[Unit]:
        return list(map(self.state.units.__getitem__, self.boxed_ids(side, box)))

    def activated_ids(self, box: Box = "map") -> tuple[str, ...]:
        """Command by command."""
        ids: tuple[str, ...] = ()
        for command in self.state.commands:
            ids += self.sets.ids(self.boxes[box] & self.sets.command[command])
        return ids

    def activated(self) -> list[Unit]:
        return list(map(self.state.units.__getitem__, self.activated_ids()))

    def is_activated(self, unit: Unit) -> bool:
        return self.counters[unit.id].command in self.state.commands

    def stack(self, at: Hex) -> list[Unit]:
        units = self.state.units
        return [units[id_] for id_ in self.state.stacks.get(label(at), ())]

    def holds(self, side: str, at: Hex) -> bool:
        return bool(self.occupied[side] & self.grid.bit[at])

    def places_of(self, side: str) -> HexSet:
        """The cities and towns that it controls."""
        return _places_of(self.grid, side, tuple(self.state.control), tuple(self.state.control.values()))

    def dug_in(self, at: Hex) -> bool:
        side = self.state.entrenched.get(label(at))
        return side is not None and self.holds(side, at)

    def fortified(self, at: Hex) -> bool:
        return not self.components.fortresses.isdisjoint(self.state.stacks.get(label(at), ()))

    def zone(self, side: str) -> HexSet:
        return zone_of(self.terrain_costs, self.components.weathers[self.state.turn], self.occupied[side])

    def watchers(self, side: str, at: Hex) -> list[Hex]:
        """The hexes from which this side's zones of control reach this one."""
        bit, occupied = self.grid.bit, self.occupied[side]
        if not self.zone(side) & bit[at]:
            return []
        return [to for to, _ in self.terrain_costs.ground(self.weather).edges[at] if occupied & bit[to]]

    def interdicted(self, side: str) -> HexSet:
        """By this side's aircraft (18.3)."""
        return self._interdicted[side]

    def _find_strikes(self) -> None:
        """The hexes of each side's interdiction markers, and those that they interdict. Copies share both."""
        grid, units = self.grid, self.state.units
        self.strikes = {
            side: grid.set_of(at for each in markers if each.type == STRIKE and (at := units[each.id].hex))
            for side, markers in self.components.aircraft.items()
        }
        self._interdicted = {side: hexes | grid.around(hexes) for side, hexes in self.strikes.items()}

    def shown(self, unit: Unit) -> bool:
        """Whether the enemy can see what this unit is (8.6, 15, 18.3)."""
        if unit.seen or self._interdicted[ENEMY[self.counters[unit.id].side]] & self.grid.bit[unit.hex]:
            return True
        return self.state.stacks[label(unit.hex)][0] == unit.id and not self.dug_in(unit.hex)

    def hidden(self, side: str) -> list[Unit]:
        """The side's units that are not `shown`, in the pack's order."""
        stacks, entrenched = self.state.stacks, self.state.entrenched
        covered = {id_ for ids in stacks.values() if len(ids) > 1 for id_ in ids[1:]}
        covered.update(stacks[at][0] for at, holder in entrenched.items() if holder == side and at in stacks)
        watched, bit = self._interdicted[ENEMY[side]], self.grid.bit
        units = self.among(filter(covered.__contains__, self.boxed_ids(side, "map")))
        return [unit for unit in units if not (unit.seen or watched & bit[unit.hex])]

    def name_and_hex(self, unit: Unit) -> str:
        return f"{self.counter(unit)} at {token(unit.hex)}"

    def update(self, unit: Unit, **changes: Any) -> Unit:
        """For all but its place."""
        changed = self.state.units[unit.id] = replace(self.state.units[unit.id], **changes)
        return changed

    def stow(self, id_: str, box: Box) -> None:
        self._relocate(self.state.units[id_], Unit(id_, box))

    def place(self, id_: str, at: Hex) -> Unit:
        """At the bottom of the stack, where it shows least."""
        old = self.state.units[id_]
        self._relocate(old, unit := replace(old, box="map", hex=at))
        return unit

    def _relocate(self, old: Unit, new: Unit) -> None:
        counter = self.counters[new.id]
        if counter.command and old.hex and self._actor == ENEMY[counter.side]:
            # 15: when an enemy unit leaves, it may come into sight, or uncover the one beneath it.
            self.revealed |= len(self.state.stacks[label(old.hex)]) > 1 or not self.shown(old)
        self.state.units[new.id] = new
        if old.box != new.box:
            self.boxes[old.box] ^= self.sets.bit[new.id]
            self.boxes[new.box] ^= self.sets.bit[new.id]
        if counter.command:
            if old.hex:
                self._leave_stack(counter.side, old)
            if new.hex:
                self._join_stack(counter.side, new)
        elif old.hex != new.hex:
            self._find_strikes()

    def _leave_stack(self, side: str, unit: Unit) -> None:
        stacks, at, bit = self.state.stacks, label(unit.hex), self.grid.bit[unit.hex]
        stack = stacks[at]
        excess = len(stack) - self.terrain_costs.limit[unit.hex]
        if excess == 0:
            self.full ^= bit
        elif excess == 1:
            self.overstacked ^= bit
        if len(stack) > 1:
            depth = stack.index(unit.id)
            stacks[at] = stack[:depth] + stack[depth + 1 :]
        else:
            del stacks[at]
            self.occupied[side] &= ~bit

    def _join_stack(self, side: str, unit: Unit) -> None:
        stacks, at, bit = self.state.stacks, label(unit.hex), self.grid.bit[unit.hex]
        stack = stacks[at] = (*stacks.get(at, ()), unit.id)
        excess = len(stack) - self.terrain_costs.limit[unit.hex]
        if excess == 0:
            self.full |= bit
        elif excess == 1:
            self.overstacked |= bit
        self.occupied[side] |= bit

    def travel(self, unit: Unit, path: Sequence[Hex], verb: str, section: str) -> Unit:
        """The enemy's log names the unit only if it can be seen at some point of the way."""
        counter, known = self.counter(unit), self.shown(unit)
        unit = self.place(unit.id, path[-1])
        known = (
            known or self.shown(unit) or bool(self.interdicted(ENEMY[counter.side]) & self.grid.set_of(path))
        )
        name = f"The {counter}" if known else _UNKNOWN_UNIT[counter.side]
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
