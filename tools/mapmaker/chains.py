"""Lines as chains of adjacent hexes: borders, roads and railways."""

import heapq
from collections.abc import Collection
from itertools import pairwise

import shapely
from shapely import LineString, Point

from tools.mapmaker.geography import Geography
from tools.mapmaker.grid import Grid, Hexside
from tools.mapmaker.recipe import RecipeError, Route

STRAY_COST = 3.0  # for each hex of distance from the true line, squared
BESIDE_COST = 1.5  # for a new link between two hexes that the network already touches


def chain_along(grid: Grid, line: LineString) -> list[str]:
    """The hexes that a line crosses, less those of which it only cuts a corner."""
    chain: list[str] = []
    for x, y in shapely.get_coordinates(line.simplify(0.02).segmentize(0.1)):
        hex_ = grid.nearest((x, y))
        if hex_ in chain:
            del chain[chain.index(hex_) :]
        while len(chain) > 1 and hex_ in grid.neighbours(chain[-2]):
            chain.pop()
        chain.append(hex_)
    return chain


class Network:
    """Lays routes one by one. A later route shares an earlier one's links rather than run beside them."""

    def __init__(self, grid: Grid, geography: Geography, unbridged: Collection[Hexside]) -> None:
        self._grid, self._geography, self._unbridged = grid, geography, unbridged
        self._links: dict[str, set[str]] = {}

    def lay(self, route: Route, passable: Collection[str]) -> list[str]:
        grid, where = self._grid, f"route {route.name}"
        points = [
            grid.centres[grid.checked(stop, where)] if stop.isdigit() else self._geography.place(stop)
            for stop in route.via
        ]
        fixed = [i for i, stop in enumerate(route.via) if stop.isdigit() or i in (0, len(points) - 1)]
        chain = [grid.nearest(points[0])]
        for first, last in pairwise(fixed):
            line = LineString(points[first : last + 1])
            chain += self._leg(chain[-1], grid.nearest(points[last]), line, passable, where)
        for here, there in pairwise(chain):
            self._links.setdefault(here, set()).add(there)
            self._links.setdefault(there, set()).add(here)
        return chain

    def _leg(
        self, start: str, goal: str, line: LineString, passable: Collection[str], where: str
    ) -> list[str]:
        queue: list[tuple[float, list[str]]] = [(0.0, [start])] if start in passable else []
        done = set()
        while queue:
            cost, path = heapq.heappop(queue)
            here = path[-1]
            if here == goal:
                return path[1:]
            if here not in done:
                done.add(here)
                for there in self._grid.neighbours(here):
                    if there in passable and (min(here, there), max(here, there)) not in self._unbridged:
                        heapq.heappush(queue, (cost + self._cost(here, there, line), [*path, there]))
        raise RecipeError(f"{where}: no way over land from {start} to {goal}")

    def _cost(self, here: str, there: str, line: LineString) -> float:
        cost = 1 + STRAY_COST * line.distance(Point(self._grid.centres[there])) ** 2
        if there in self._links.get(here, ()):
            return cost / 3
        return cost + BESIDE_COST * (here in self._links and there in self._links)
