"""A set of counters is one integer with a bit for each, as a set of hexes is."""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress

from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import COMMANDS, NAVAL, SIDES

CounterSet = int


class CounterSets:
    def __init__(self, counters: dict[str, Counter]) -> None:
        self._counters = counters
        self.bit = {id_: 1 << number for number, id_ in enumerate(counters)}
        self.side = self._by(SIDES, lambda each: each.side)
        self.land = self._by(SIDES, lambda each: each.command and each.side)
        self.aircraft = self._by(SIDES, lambda each: not each.command and each.type != NAVAL and each.side)
        self.starting = self._by(SIDES, lambda each: each.area and each.side)
        self.command = self._by(tuple(COMMANDS), lambda each: each.command)
        self.mobile = self._by(tuple(COMMANDS), lambda each: not each.static and each.command)
        self.ids = lru_cache(maxsize=1024)(self._ids)

    def __reduce__(self) -> tuple[object, ...]:
        """The cache cannot be pickled."""
        return CounterSets, (self._counters,)

    def _by(self, names: tuple[str, ...], name_of: Callable[[Counter], object]) -> dict[str, CounterSet]:
        return {
            name: sum(self.bit[id_] for id_, each in self._counters.items() if name_of(each) == name)
            for name in names
        }

    def _ids(self, members: CounterSet) -> tuple[str, ...]:
        """In the pack's order."""
        return tuple(compress(self._counters, map(int, reversed(f"{members:b}"))))
