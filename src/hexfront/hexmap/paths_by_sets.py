"""Reach over the whole board at once, for games with long moves: a set of hexes for each cost."""

from collections.abc import Callable, Sequence
from functools import cached_property

from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import Grid, HexSet
from hexfront.hexmap.paths import Edges

Toll = tuple[HexSet, int]  # hexes that cost so much more to enter
NO_TOLL: Toll = (0, 0)
_MOST_REMEMBERED = 32


class Network:
    """The steps between neighbours that one kind of mover can take, grouped to take many at once."""

    def __init__(self, grid: Grid, edges: Edges) -> None:
        self.edges = edges
        self._bit, self._everywhere = grid.bit, grid.everywhere
        self._into: dict[Hex, list[tuple[Hex, int]]] = {hex_: [] for hex_ in grid.hexes}
        stride = self._stride = grid.stride
        shifts = (1, stride, stride + 1, -1, -stride, -stride - 1)
        # For each of the six directions, the hexes that a step in that direction enters.
        self._entries, by_cost = [0] * 6, dict[int, list[HexSet]]()
        for hex_, steps in edges.items():
            for to, cost in steps:
                direction = shifts.index(grid.bit[to].bit_length() - grid.bit[hex_].bit_length())
                self._entries[direction] |= grid.bit[to]
                by_cost.setdefault(cost, [0] * 6)[direction] |= grid.bit[to]
                self._into[to].append((hex_, cost))
        self._entries_by_cost = sorted(by_cost.items())
        self.enterable = self.beyond(grid.everywhere)
        self._regions: dict[HexSet, list[HexSet]] = {}  # by the hexes that are open

    @classmethod
    def priced(cls, grid: Grid, cost: Callable[[Hex, Hex], int]) -> "Network":
        """The steps between neighbours. A cost of 0 means that there is no such step."""
        edges = {
            hex_: tuple((to, int(price)) for to in near if (price := cost(hex_, to)))
            for hex_, near in grid.neighbours.items()
        }
        return cls(grid, edges)

    def beyond(self, hexes: HexSet) -> HexSet:
        """Where one step leads from these, whatever it costs."""
        (a, b, c, d, e, f), stride = self._entries, self._stride
        right, left = hexes << stride, hexes >> stride
        return hexes << 1 & a | right & b | right << 1 & c | hexes >> 1 & d | left & e | left >> 1 & f

    @cached_property
    def _two_way(self) -> bool:
        bit, edges = self._bit, self.edges
        return all(self.beyond(bit[to]) & bit[at] for at in edges for to, _ in edges[at])

    def flood(self, start: HexSet, through: HexSet) -> HexSet:
        """All that is joined to the start by steps into hexes of `through`, however far."""
        if not self._two_way:
            return self._grow(start, through)
        # Where every step can be retraced, all hexes of a region flood alike, so each region is found once.
        if len(self._regions) > _MOST_REMEMBERED:
            self._regions = {}
        regions, seeds = self._regions.setdefault(through, []), self.beyond(start) & through
        for region in regions:
            if region & seeds:
                start |= region
                seeds &= ~region
        while seeds:
            regions.append(region := self._grow(seeds & -seeds, through))
            start |= region
            seeds &= ~region
        return start

    def _grow(self, start: HexSet, through: HexSet) -> HexSet:
        while (grown := start | self.beyond(start) & through) != start:
            start = grown
        return start

    def within(self, origins: HexSet, steps: int, stops: HexSet) -> HexSet:
        """Where a line of so many steps leads. It can end in a hex of `stops`, as a supply line does."""
        for _ in range(steps):
            origins |= self.beyond(origins & ~stops)
        return origins

    def waves(
        self, seeds: Sequence[HexSet], barred: HexSet, stops: HexSet, toll: Toll = NO_TOLL
    ) -> list[HexSet]:
        """For each cost below `len(seeds)`, the hexes whose cheapest way costs just that.

        `seeds` are those known beforehand. A hex of `stops` can be entered but not left.
        """
        waves, size, stride, (dear, extra) = list(seeds), len(seeds), self._stride, toll
        unseen, passable = self._everywhere & ~barred, self._everywhere & ~stops
        for spent in range(size):
            wave = waves[spent] = waves[spent] & unseen
            unseen ^= wave
            if spent + 1 == size or not (wave := wave & passable):
                continue
            down, right, up, left = wave << 1, wave << stride, wave >> 1, wave >> stride
            down_right, up_left = right << 1, left >> 1
            for cost, (a, b, c, d, e, f) in self._entries_by_cost:
                if (total := spent + cost) >= size:
                    break
                come = down & a | right & b | down_right & c | up & d | left & e | up_left & f
                if dear and come & dear:
                    if total + extra < size:
                        waves[total + extra] |= come & dear
                    come &= ~dear
                waves[total] |= come
        return waves

    def trace(
        self, waves: Sequence[HexSet], seeds: Sequence[HexSet], stops: HexSet, to: Hex, toll: Toll = NO_TOLL
    ) -> list[Hex]:
        """A cheapest way to a hex of the waves, from the seed at which it begins."""
        bit, path, spent = self._bit, [to], cost_in(waves, self._bit[to])
        while not seeds[spent] & bit[path[-1]]:
            spent -= toll[1] if toll[0] & bit[path[-1]] else 0
            here, spent = next(
                (origin, spent - cost)
                for origin, cost in self._into[path[-1]]
                if cost <= spent and waves[spent - cost] & bit[origin] & ~stops
            )
            path.append(here)
        path.reverse()
        return path


def union(waves: Sequence[HexSet]) -> HexSet:
    hexes = 0
    for wave in waves:
        hexes |= wave
    return hexes


def cost_in(waves: Sequence[HexSet], bit: HexSet) -> int:
    """The wave that holds this hex, or the number of waves if none does."""
    for cost, wave in enumerate(waves):
        if wave & bit:
            return cost
    return len(waves)
