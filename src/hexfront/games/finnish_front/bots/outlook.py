"""Who is likely to hold each place at the end, and so how much hangs on it."""

from collections.abc import Iterable
from functools import lru_cache
from math import log, sqrt, tanh

from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import AXIS, SIDES
from hexfront.games.finnish_front.rules import victory
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.hexmap.hex_sets import Grid, HexSet

_RANGE = 8  # hexes


def progress(world: FinnishFrontWorld) -> float:
    state = world.state
    undrawn = len(state.cup) / (len(world.components.members) + 1)
    return max(0.0, min(1.0, (state.turn - undrawn) / world.last_turn))


def _at_least(need: int, chances: Iterable[float]) -> float:
    spread = [1.0]
    for chance in chances:
        spread = [
            none * (1 - chance) + one * chance for none, one in zip([*spread, 0], [0, *spread], strict=True)
        ]
    return sum(spread[max(0, need) :])


@lru_cache(maxsize=4096)
def _bearings(grid: Grid, places: HexSet, at: Hex, fade: float) -> list[tuple[Hex, float]]:
    return [(place, fade ** distance(place, at)) for place in grid.members(grid.disc(at, _RANGE) & places)]


class Outlook:
    def __init__(self, world: FinnishFrontWorld) -> None:
        self._world, self._late = world, progress(world)
        self._fade = round(0.8 - 0.3 * self._late, 1)  # far strength counts for less, the more so late on
        self.conditions = {side: victory.conditions(world, side) for side in SIDES}
        grid, stacks = world.grid, world.state.stacks
        self._places = {each: grid.members(each.hexes) for side in SIDES for each in self.conditions[side]}
        self._near = {
            at: dict.fromkeys(SIDES, 0.0)
            for at in sorted({at for each in self._places.values() for at in each})
        }
        self._prizes = grid.set_of(self._near)
        for where, ids in stacks.items():
            for place, bearing in _bearings(grid, self._prizes, int(where), self._fade):
                for counter in map(world.counters.__getitem__, ids):
                    self._near[place][counter.side] += bearing * self._weight(counter, place, int(where))
        self.axis_holds = {at: self._axis_chance(at) for at in self._near}

    def _weight(self, counter: Counter, place: Hex, at: Hex) -> float:
        """A unit that may not enter the place can only help others to it. A fortress never leaves."""
        if counter.static and at != place:
            return 0.3 * counter.combat
        return counter.combat * (
            0.2 if self._world.terrain_costs.banned(counter) & self._world.grid.bit[place] else 1
        )

    def _axis_chance(self, at: Hex) -> float:
        axis, soviet = (self._near[at][side] + 1 for side in SIDES)
        holder = 1 if self._world.state.control[label(at)] == AXIS else -1
        return 0.5 + tanh(0.9 * log(axis / soviet) + holder * (0.35 + 1.2 * self._late**2)) / 2

    def shift(self, counter: Counter, origin: Hex, to: Hex) -> None:
        """Suppose that this unit stood elsewhere."""
        for where, sign in (origin, -1), (to, 1):
            for place, bearing in _bearings(self._world.grid, self._prizes, where, self._fade):
                self._near[place][counter.side] += sign * bearing * self._weight(counter, place, where)
                self.axis_holds[place] = self._axis_chance(place)

    def doubt(self, place: Hex) -> float:
        """1 for a place that is as likely to go either way, and 0 for one that is certain."""
        return 2 * sqrt(self.axis_holds[place] * (1 - self.axis_holds[place]))

    def lead(self) -> float:
        """The conditions that the Axis can expect to meet, less those of the USSR."""
        axis, soviet = (sum(self.chance(side, each) for each in self.conditions[side]) for side in SIDES)
        return axis - soviet

    def chances(self, side: str, condition: victory.Condition) -> dict[Hex, float]:
        places = self._places[condition]
        return {at: self.axis_holds[at] if side == AXIS else 1 - self.axis_holds[at] for at in places}

    def chance(self, side: str, condition: victory.Condition) -> float:
        if not condition.hexes:
            return min(1.0, condition.have / max(1, condition.need)) ** 2
        return _at_least(condition.need, self.chances(side, condition).values())

    def leverage(self) -> dict[Hex, float]:
        """For each place: the conditions that turn on it alone, the more so as it is in doubt."""
        found = dict.fromkeys(self.axis_holds, 0.0)
        for side in SIDES:
            for condition in self.conditions[side]:
                chances = self.chances(side, condition)
                for at in chances:
                    others = [each for other, each in chances.items() if other != at]
                    decisive = _at_least(condition.need - 1, others) - _at_least(condition.need, others)
                    found[at] += decisive * self.doubt(at)
        return found
