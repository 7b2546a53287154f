"""Where one unit can go, by road and rail too (10), and by which way. Costs are in half points."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct

from hexfront.games.winter_war.components.board import Board
from hexfront.games.winter_war.constants import Gait
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths_by_sets import Network, cost_in, union

RAIL_COST = 2
Waves = tuple[HexSet, ...]


class Leg(Struct, frozen=True, gc=False):
    path: Sequence[Hex]
    cost: int
    by_rail: bool


class Mover(Struct, frozen=True, gc=False):
    """All that a unit's reach depends on."""

    board: Board
    frozen: bool
    side: str
    gait: Gait
    origin: Hex
    left: int
    fresh: bool  # it has not moved in this phase
    may_move: bool
    may_ride: bool
    zone: HexSet  # the enemy's
    barred: HexSet
    first_barred: HexSet  # to its first step
    interdicted: HexSet


class Moves:
    """Where one unit can go from where it stands: on foot, and on foot again after a journey by rail."""

    def __init__(self, mover: Mover) -> None:
        board, origin, left = mover.board, mover.origin, mover.left
        self.grid, self.origin, self._fresh, self._left = board.grid, origin, mover.fresh, left
        self._zone, self._barred, self._first_barred = mover.zone, mover.barred, mover.first_barred
        self._bit = bit = board.grid.bit
        self._ways = ways = board.ways(mover.gait, mover.frozen)
        self._railway = board.railways[mover.side]
        self._start = start = bit[origin]
        self._off_rail = mover.barred | mover.interdicted | board.too_steep(mover.gait)
        self._train = mover.gait == "train"
        # By cost. Many of these are cached, and the garbage collector passes over tuples of numbers.
        self._seeds: Waves = ()
        self._walks: Waves = ()
        self._rail_seeds: Waves = ()
        self._rides: Waves = ()
        self._boardings: tuple[tuple[HexSet, HexSet], ...] = ()
        self._walked = 0
        self._to_station: dict[Hex, list[Hex]] = {}  # many moves leave the train at the same hex
        self.marches = mover.may_move and not self._train
        self.reached = 0
        self.by_rail = 0  # the hexes to which the cheapest way goes by rail
        if not mover.may_move:
            return
        if self._train:
            self.reached = self.by_rail = self._board(start & ~mover.interdicted) & ~start
            return
        seeds = [start] + [0] * left
        for to, cost in ways.edges[origin]:
            if not bit[to] & mover.first_barred:
                if cost <= left:
                    seeds[cost] |= bit[to]
                elif mover.fresh:  # 10.0: one hex is always possible
                    self.reached |= bit[to]
        self._seeds, self._walks = tuple(seeds), tuple(ways.waves(seeds, mover.barred, mover.zone | start))
        self._walked = union(self._walks)
        if mover.may_ride and (stations := self._walked & self._railway.enterable):
            self._ride(stations & ~(mover.interdicted | mover.zone & ~start))
        self.reached = (self.reached | self._walked | self.by_rail) & ~start

    def _ride(self, stations: HexSet) -> None:
        seeds = [0] * len(self._walks)
        for cost, walk in enumerate(self._walks[:-RAIL_COST]):
            if boarded := walk & stations:
                seeds[cost + RAIL_COST] = line = self._board(boarded) & ~boarded
                stations &= ~line
        if any(seeds):
            self._rail_seeds = tuple(seeds)
            self._rides = tuple(self._ways.waves(seeds, self._barred, self._zone))
            walked = 0
            for walk, ride in zip(self._walks, self._rides, strict=True):
                walked |= walk
                if ride:
                    self.by_rail |= ride & ~walked

    def _board(self, stations: HexSet) -> HexSet:
        """All that a train reaches from these hexes."""
        line = front = stations
        if stations & self._start:
            front = stations & ~self._start | self._railway.beyond(self._start) & ~(
                self._first_barred | self._off_rail
            )
            line |= front
        passed = self._railway.flood(front & ~self._zone, ~(self._zone | self._off_rail))
        line |= passed | self._railway.beyond(passed) & ~self._off_rail
        self._boardings += ((stations, line),)
        return line

    @property
    def passable(self) -> HexSet:
        """The hexes that a march could go through."""
        return union(self._walks[:-1]) & ~(self._zone | self._start)

    def steps_from(self, here: Hex, spent: int) -> Iterator[tuple[Hex, int]]:
        """Where a march that has cost so much goes next, and its cost by then."""
        if spent and self._bit[here] & self._zone:
            return
        for to, cost in self._ways.edges[here]:
            if not self._bit[to] & (self._barred if spent else self._first_barred):
                if spent + cost <= self._left:
                    yield to, spent + cost
                elif not spent and self._fresh:  # 10.0: one hex is always possible
                    yield to, max(1, self._left)

    @cached_property
    def lines(self) -> dict[Hex, list[Hex]]:
        """The shortest way to each hex that the unit could reach by rail alone."""
        origin = self.origin
        paths, queue = {origin: [origin]}, [] if self._start & self._off_rail else [origin]
        for here in queue:
            closed = self._off_rail | (self._first_barred if here == origin else 0)
            for to, _ in self._railway.edges[here]:
                if to not in paths and not self._bit[to] & closed:
                    paths[to] = [*paths[here], to]
                    if not self._bit[to] & self._zone:
                        queue.append(to)
        del paths[origin]
        return paths

    def cost(self, to: Hex) -> tuple[int, bool]:
        """The least that it costs to get there, and whether that way goes by rail."""
        if self._train:
            return 0, True
        by_rail = bool(self.by_rail & self._bit[to])
        cost = cost_in(self._rides if by_rail else self._walks, self._bit[to])
        return max(1, min(cost, self._left)), by_rail

    def leg(self, to: Hex) -> Leg:
        cost, by_rail = self.cost(to)
        if not by_rail:
            return Leg(self._walk(to), cost, False)
        onward = [to] if self._train else self._ways.trace(self._rides, self._rail_seeds, self._zone, to)
        if (station := onward[0]) not in self._to_station:
            ride = self._rail_path(station)
            self._to_station[station] = self._walk(ride[0])[:-1] + ride
        return Leg(self._to_station[station] + onward[1:], cost, True)

    def _walk(self, to: Hex) -> list[Hex]:
        origin = self.origin
        if to == origin:
            return [origin]
        if not self._walked & self._bit[to]:
            return [origin, to]
        return [origin, *self._ways.trace(self._walks, self._seeds, self._zone | self._start, to)]

    def _rail_path(self, to: Hex) -> list[Hex]:
        bit = self._bit
        stations, line = next(each for each in self._boardings if each[1] & bit[to] and not each[0] & bit[to])
        boarding, passable = {*self.grid.members(stations)}, line & ~self._zone
        # The way over empty rails is known already, and is the best if nothing blocks it.
        path = _from_nearest(boarding, _empty_lines_to(self._railway, to))
        if self.grid.set_of(path[:-1]) & ~passable:

            def is_open(back: Hex, here: Hex) -> int:
                if back == self.origin:
                    return bit[back] & line and not bit[here] & self._first_barred
                return bit[back] & passable

            path = _from_nearest(boarding, _lines_to(self._railway, to, is_open))
        return path


def _lines_to(railway: Network, to: Hex, is_open: Callable[[Hex, Hex], object]) -> dict[Hex, Hex]:
    """For each hex of the railway, the nearest first: the next hex on its shortest way to this one."""
    onward, queue = {to: 0}, [to]
    for here in queue:
        for back, _ in railway.edges[here]:
            if back not in onward and is_open(back, here):
                onward[back] = here
                queue.append(back)
    return onward


@lru_cache(maxsize=512)
def _empty_lines_to(railway: Network, to: Hex) -> dict[Hex, Hex]:
    return _lines_to(railway, to, lambda back, here: True)


def _from_nearest(stations: set[Hex], onward: dict[Hex, Hex]) -> list[Hex]:
    path = [here := next(filter(stations.__contains__, onward))]
    while here := onward[here]:
        path.append(here)
    return path


moves_of = lru_cache(maxsize=512)(Moves)
