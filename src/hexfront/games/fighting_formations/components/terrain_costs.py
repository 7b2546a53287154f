"""What the printed terrain does to a step from one hex to the next (24, and the Terrain Chart)."""

from msgspec import Struct

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.components.board import Board
from hexfront.games.fighting_formations.components.terrain import CLOSE, TITLES
from hexfront.hexmap.coordinates import Hex
from hexfront.view.text import token

_BREACHABLE = ("bocage", "obstacle")
_MOVERS = {"leg": "units on foot", "track": "tracked vehicles", "wheel": "wheeled vehicles"}
_NAMES = {"bocage": "hedgerow", "obstacle": "tank obstacle", "stream": "stream"}
_SECTIONS = {"open": "24.6", "rough": "24.7", "building": "24.9"}
_NOTHING: frozenset[str] = frozenset()


class Way(Struct, frozen=True):
    cost: int
    bog_before: bool = False  # at a hedgerow
    bog_after: bool = False  # in a crater
    sunken: bool = False  # along a trench, which ignores wire and roadblocks


class TerrainCosts:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._ways: dict[tuple[str, Hex, Hex, bool], Way | Refusal] = {}
        self._barriers = {
            hexside: kind
            for kind in reversed(_BREACHABLE)
            for hexside, kinds in board.sides.items()
            if kind in kinds
        }
        # Where a vehicle is In Column (24.10, 35.5).
        self.narrow = frozenset(
            at for at, kind in board.terrain.items() if kind in CLOSE or self.bars("track", at)
        )
        # Where some vehicle may not fit.
        self.awkward = self.narrow.union(at for at in board.terrain if self.bars("wheel", at))

    def bars(self, mobility: str, at: Hex) -> bool:
        """Whether the hex is impassable, but for any road."""
        board = self._board
        return mobility not in board.chart[board.terrain[at]].cost or (
            mobility != "leg" and at in board.solid
        )

    def admits(self, mobility: str, at: Hex) -> bool:
        sides = self._board.sides
        roads = ("road" in sides.get((at, to), _NOTHING) for to in self._board.grid.neighbours[at])
        return not self.bars(mobility, at) or any(roads)

    def barrier(self, at: Hex, to: Hex) -> str | None:
        return self._barriers.get((at, to))

    def way(self, mobility: str, at: Hex, to: Hex, breached: bool) -> Way | Refusal:
        key = mobility, at, to, breached
        way = self._ways.get(key)
        if way is None:
            way = self._ways[key] = self._judge(*key)
        return way

    def _judge(self, mobility: str, at: Hex, to: Hex, breached: bool) -> Way | Refusal:
        board, chart = self._board, self._board.chart
        side, terrain = board.sides.get((at, to), _NOTHING), board.terrain[to]
        if "trench" in side and mobility in chart["along trench"].cost:
            return Way(chart["along trench"].cost[mobility], sunken=True)
        climb = max(0, board.level[to] - board.level[at])
        if climb and mobility not in chart["uphill"].cost:
            return Refusal("24.55", f"The slope is closed to {_MOVERS[mobility]}")
        cost = climb and climb * chart["uphill"].cost[mobility]
        if "road" in side and mobility in chart["road"].cost:
            return Way(cost + chart["road"].cost[mobility])
        if self.bars(mobility, to):
            text = f"{_MOVERS[mobility].capitalize()} enter the {TITLES[terrain]} at {token(to)} only by road"
            return Refusal(_SECTIONS.get(terrain, f"aid/{terrain}"), text)
        if self.bars(mobility, at):
            return Refusal("35.5", f"A vehicle leaves the {board.terrain[at]} at {token(at)} only by road")
        if mobility != "leg" and "joined" in side and terrain == board.terrain[at] == "building":
            return Refusal("24.91", "No vehicle crosses a hexside that is all built over")
        crossed = [kind for kind in _NAMES if kind in side and not (breached and kind in _BREACHABLE)]
        for kind in crossed:
            if mobility not in chart[kind].cost:
                return Refusal(f"aid/{kind}", f"The {_NAMES[kind]} stops {_MOVERS[mobility]}")
            cost += chart[kind].cost[mobility]
        driven = mobility != "leg"
        return Way(
            cost + chart[terrain].cost[mobility],
            driven and "bocage" in crossed,
            driven and terrain == "crater",
        )
