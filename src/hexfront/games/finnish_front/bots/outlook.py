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
        self._strengths = {
            int(at): sum(front.counters[id_].combat for id_ in ids) for at, ids in front.state.stacks.items()
        }
        self.conditions = {side: victory.conditions(front, side) for side in SIDES}
        places = {
            at for side in SIDES for each in self.conditions[side] for at in front.grid.members(each.hexes)
        }
        self.axis_holds = {at: self._axis_chance(at) for at in sorted(places)}

    def _near(self, side: str, at: Hex) -> float:
        """Strength counts for less the further off it is, and the less time is left."""
        grid, fade = self._front.grid, 0.8 - 0.4 * self._late
        stacks = grid.members(grid.disc(at, _RANGE) & self._front.occupied[side])
        return sum(self._strengths[each] * fade ** distance(at, each) for each in stacks)

    def _axis_chance(self, at: Hex) -> float:
        axis, soviet = (self._near(side, at) + 1 for side in SIDES)
        holder = 1 if self._front.state.control[label(at)] == AXIS else -1
        return 0.5 + tanh(0.9 * log(axis / soviet) + holder * (0.35 + 1.2 * self._late**2)) / 2

    def _chances(self, side: str, condition: victory.Condition) -> dict[Hex, float]:
        places = self._front.grid.members(condition.hexes)
        return {at: self.axis_holds[at] if side == AXIS else 1 - self.axis_holds[at] for at in places}

    def chance(self, side: str, condition: victory.Condition) -> float:
        if not condition.hexes:
            return min(1.0, condition.have / max(1, condition.need)) ** 2
        return _at_least(condition.need, self._chances(side, condition).values())

    def leverage(self) -> dict[Hex, float]:
        """For each place: the conditions that turn on it alone, the more so as it is in doubt."""
        found = dict.fromkeys(self.axis_holds, 0.0)
        for side in SIDES:
            for condition in self.conditions[side]:
                chances = self._chances(side, condition)
                for at, chance in chances.items():
                    others = [each for other, each in chances.items() if other != at]
                    decisive = _at_least(condition.need - 1, others) - _at_least(condition.need, others)
                    found[at] += decisive * 2 * (chance * (1 - chance)) ** 0.5
        return found
