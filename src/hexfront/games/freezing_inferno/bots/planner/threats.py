"""Where each enemy unit can go and strike in its next turn, given where ours stand."""

from functools import lru_cache

from hexfront.games.freezing_inferno.components.board import Board
from hexfront.games.freezing_inferno.constants import AIRCRAFT, SOVIET
from hexfront.games.freezing_inferno.rules.flight import landing_fields, within_reach
from hexfront.games.freezing_inferno.rules.values import fire_range, half
from hexfront.games.freezing_inferno.rules.weather import crosses_lakes, muddy
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths_by_sets import Network, union


@lru_cache(maxsize=32)
def _network(board: Board, conditions: tuple[bool, bool, bool] | None) -> Network:
    return Network(board.grid, board.edges(*conditions) if conditions else board.road_edges)


@lru_cache(maxsize=8192)
def _reach(network: Network, start: HexSet, budget: int, barred: HexSet, stops: HexSet) -> HexSet:
    return union(network.waves([start, *[0] * budget], barred, stops & ~start))


class Threat:
    """Of one unit. The next round's card and weather are not known, so it counts on its usual Move."""

    def __init__(self, world: InfernoWorld, unit: Unit) -> None:
        board, stats = world.board, world.components.stats[unit.kind]
        self._grid, self._land, self._start = world.grid, board.land, world.grid.bit[unit.hex]
        self.idle = bool(unit.nont_turn or unit.sabotaged)
        self.fire: HexSet | None = None  # what it can hit, if that does not depend on its move
        self._move = self._road_move = 0
        if unit.kind in AIRCRAFT:
            self.fire = within_reach(world, unit.hex, landing_fields(world, unit), stats.move)
        elif not self.idle:
            bonus = (
                world.card.move.get((unit.side, unit.kind), 0)
                if world.state.side != unit.side != SOVIET
                else 0
            )
            self._move = max(0, stats.move + bonus)
            self._road_move = stats.special_move if (unit.side, unit.kind) == (SOVIET, "tank") else 0  # 7.2
            if unit.kind == "artillery":
                self.fire = world.grid.disc(unit.hex, fire_range(world, unit))
        self._free = unit.kind == "infantry" and world.has_advance(unit.side, "motti")  # 11.4
        conditions = crosses_lakes(world, unit.kind), world.card.frozen_sea, muddy(world.state.weather)
        self._across, self._roads = _network(board, conditions), _network(board, None)
        self.near = _reach(self._across, self._start, self._move, 0, 0)  # if nothing were in its way
        if self._road_move:
            self.near |= _reach(self._roads, self._start, self._road_move, 0, 0)

    def reach(self, supplied: bool, barred: HexSet, zone: HexSet, cities: HexSet) -> tuple[HexSet, HexSet]:
        """The hexes in which it can end, and those that it can attack. The sets must lie within `near`."""
        if self.idle:
            return self._start, 0
        if self._free:
            zone = 0
        barred, stops = barred | zone & ~self._land, zone | cities
        move, road_move = (
            (self._move, self._road_move) if supplied else (half(self._move), half(self._road_move))
        )
        ends = _reach(self._across, self._start, move, barred, stops) & self._land
        hits = self._grid.around(ends) if self.fire is None else self.fire
        if road_move:
            ends |= _reach(self._roads, self._start, road_move, barred, stops)
        return ends, hits
