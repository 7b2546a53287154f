"""Where one unit can go, by road and rail too (10), and by which way. Costs are in half points."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct

from hexfront.games.winter_war.components.board import Board
from hexfront.games.winter_war.constants import Gait
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths_by_sets import cost_in, union

RAIL_COST = 2


class Leg(Struct, frozen=True):
    path: list[Hex]
    cost: int
    by_rail: bool


class Mover(NamedTuple):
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
        (
            board,
            frozen,
            side,
            gait,
            origin,
            left,
            fresh,
            may_move,
            may_ride,
            zone,
            barred,
            first_barred,
            cut,
        ) = mover
        self.grid, self.origin, self._fresh, self._left = board.grid, origin, fresh, left
        self._zone, self._barred, self._first_barred = zone, barred, first_barred
        self._bit = bit = board.grid.bit
        self._ways = ways = board.ways(gait, frozen)
        self._railway = board.railways[side]
        self._start = start = bit[origin]
        self._off_rail = barred | cut | board.too_steep(gait)
        self._train = gait == "train"
        self._seeds = seeds = [0] * (max(left, 0) + 1)
        self._boardings: list[tuple[HexSet, HexSet]] = []
        self._walks = self._rides = seeds.copy()
        self._rail_seeds = seeds.copy()
        self.marches = may_move and not self._train
        self.reached = 0
        self.by_rail = 0  # the hexes to which the cheapest way goes by rail
        if not may_move:
            return
        if self._train:
            self.reached = self.by_rail = self._board(start & ~cut) & ~start
            return
        seeds[0] = start
        for to, cost in ways.edges[origin]:
            if not bit[to] & first_barred:
                if cost <= left:
                    seeds[cost] |= bit[to]
                elif fresh:  # 10.0: one hex is always possible
                    self.reached |= bit[to]
        self._walks = ways.waves(seeds, barred, zone | start)
        walked = union(self._walks)
        if may_ride and walked & self._railway.enterable:
            self._ride(barred, cut)
        self.reached = (self.reached | walked | self.by_rail) & ~start

    def _ride(self, barred: HexSet, cut: HexSet) -> None:
        served = 0
        for cost in range(self._left - RAIL_COST + 1):
            stations = (
                self._walks[cost] & self._railway.enterable & ~(served | cut | self._zone & ~self._start)
            )
            if stations:
                self._rail_seeds[cost + RAIL_COST] = line = self._board(stations) & ~stations
                served |= line
        if served:
            self._rides = self._ways.waves(self._rail_seeds, barred, self._zone)
            walked = 0
            for walk, ride in zip(self._walks, self._rides, strict=True):
                walked |= walk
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
        self._boardings.append((stations, line))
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
        ride = self._rail_path(onward[0])
        return Leg(self._walk(ride[0])[:-1] + ride + onward[1:], cost, True)

    def _walk(self, to: Hex) -> list[Hex]:
        origin = self.origin
        if to == origin:
            return [origin]
        if not union(self._walks) & self._bit[to]:
            return [origin, to]
        return [origin, *self._ways.trace(self._walks, self._seeds, self._zone | self._start, to)]

    def _rail_path(self, to: Hex) -> list[Hex]:
        bit = self._bit
        stations, line = next(
            (stations, line) for stations, line in self._boardings if line & ~stations & bit[to]
        )
        # Searched from the far end, so that each hex knows the next one towards it.
        onward, queue, origin, passable = {to: 0}, [to], self.origin, line & ~self._zone
        for here in queue:
            if bit[here] & stations:
                break
            for back, _ in self._railway.edges[here]:
                if back not in onward and (
                    bit[back] & line and not bit[here] & self._first_barred
                    if back == origin
                    else bit[back] & passable
                ):
                    onward[back] = here
                    queue.append(back)
        path = [here]
        while onward[path[-1]]:
            path.append(onward[path[-1]])
        return path


moves_of = lru_cache(maxsize=1024)(Moves)
