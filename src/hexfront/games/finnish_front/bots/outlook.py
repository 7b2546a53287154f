"""Who is likely to hold each place at the end, and so how much hangs on it."""

from collections.abc import Iterable
from math import log, tanh

from hexfront.core.hexes import Hex, distance, label
from hexfront.games.finnish_front import victory
from hexfront.games.finnish_front.front import Front
from hexfront.games.finnish_front.terms import AXIS, SIDES

_RANGE = 8  # hexes


def progress(front: Front) -> float:
    state = front.state
    undrawn = len(state.cup) / (len(front.kit.members) + 1)
    return max(0.0, min(1.0, (state.turn - undrawn) / front.last_turn))


def _at_least(need: int, chances: Iterable[float]) -> float:
    spread = [1.0]
    for chance in chances:
        spread = [
            none * (1 - chance) + one * chance for none, one in zip([*spread, 0], [0, *spread], strict=True)
        ]
    return sum(spread[max(0, need) :])


class Outlook:
    def __init__(self, front: Front) -> None:
        self._front, self._late = front, progress(front)
        self._fade = 0.8 - 0.4 * self._late  # strength counts for less the further off it is, and the later
        self.conditions = {side: victory.conditions(front, side) for side in SIDES}
        grid, stacks = front.grid, front.state.stacks
        self._places = {each: grid.members(each.hexes) for side in SIDES for each in self.conditions[side]}
        strengths = {int(at): sum(front.counters[id_].combat for id_ in ids) for at, ids in stacks.items()}
        self._near = {
            at: {
                side: sum(
                    strengths[each] * self._bearing(at, each)
                    for each in grid.members(grid.disc(at, _RANGE) & front.occupied[side])
                )
                for side in SIDES
            }
            for at in sorted({at for places in self._places.values() for at in places})
        }
        self.axis_holds = {at: self._axis_chance(at) for at in self._near}

    def _bearing(self, place: Hex, at: Hex) -> float:
        return self._fade**gap if (gap := distance(place, at)) <= _RANGE else 0

    def _axis_chance(self, at: Hex) -> float:
        axis, soviet = (self._near[at][side] + 1 for side in SIDES)
        holder = 1 if self._front.state.control[label(at)] == AXIS else -1
        return 0.5 + tanh(0.9 * log(axis / soviet) + holder * (0.35 + 1.2 * self._late**2)) / 2

    def shift(self, side: str, strength: int, origin: Hex, to: Hex) -> None:
        """Suppose that so much strength stood elsewhere."""
        for at, near in self._near.items():
            if change := self._bearing(at, to) - self._bearing(at, origin):
                near[side] = max(0.0, near[side] + strength * change)
                self.axis_holds[at] = self._axis_chance(at)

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
                for at, chance in chances.items():
                    others = [each for other, each in chances.items() if other != at]
                    decisive = _at_least(condition.need - 1, others) - _at_least(condition.need, others)
                    found[at] += decisive * 2 * (chance * (1 - chance)) ** 0.5
        return found
