"""Ways to a hex that differ from the cheapest: in the towers taken (4.9), or for a tank on wheels (7.2)."""

from collections.abc import Container
from heapq import heappop, heappush

from hexfront.games.freezing_inferno.constants import ENEMY
from hexfront.games.freezing_inferno.rules.movement import Leg, Moves, edges_for, moves
from hexfront.games.freezing_inferno.rules.values import move_left
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.paths import Edges

Towers = frozenset[Hex]


def other_legs(world: InfernoWorld, unit: Unit, whole: bool = True) -> dict[Hex, list[Leg]]:
    """By their ends. Each takes other towers than `Moves.leg`, or leaves more MP on or off the roads."""
    usual = moves(world, unit, whole)
    if usual.other_legs is None:
        towers = usual.reached & world.airfields[ENEMY[unit.side]] & world.board.tower_hexes
        usual.other_legs = (
            _other_legs(world, unit, usual, frozenset(world.grid.members(towers)))
            if towers or usual.by_road
            else {}
        )
    return usual.other_legs


def _other_legs(world: InfernoWorld, unit: Unit, usual: Moves, towers: Towers) -> dict[Hex, list[Leg]]:
    budget = move_left(world, unit)
    open_, stops = set(world.grid.members(usual.reached)), set(world.grid.members(usual.stops))
    across = _cheapest(edges_for(world, unit), unit.hex, budget, open_, stops, towers)
    by_road = {}
    if usual.by_road:
        by_road = _cheapest(world.board.road_edges, unit.hex, budget + usual.road_bonus, open_, stops, towers)
    found: dict[Hex, list[Leg]] = {}
    for on_wheels, ways in (False, across), (True, by_road):
        for (to, taken), (cost, path) in ways.items():
            rival = (across if on_wheels else by_road).get((to, taken))
            if rival and (cost - rival[0] > usual.road_bonus if on_wheels else cost >= rival[0]):
                continue  # the other way leaves as much, on the roads and off them
            first = usual.leg(to)
            if taken != towers.intersection(first.path) or (on_wheels != first.on_wheels and not first.halts):
                found.setdefault(to, []).append(Leg(path, cost, on_wheels, first.halts))
    return found


def _cheapest(
    edges: Edges, start: Hex, budget: int, open_: Container[Hex], stops: Container[Hex], towers: Towers
) -> dict[tuple[Hex, Towers], tuple[int, list[Hex]]]:
    """Dijkstra's search, over each hex together with the towers that were taken on the way to it."""
    found: dict[tuple[Hex, Towers], tuple[int, list[Hex]]] = {}
    queue = [(0, [start])]
    while queue:
        cost, path = heappop(queue)
        here, taken = path[-1], towers.intersection(path)
        if (here, taken) in found:
            continue
        found[here, taken] = cost, path
        if here == start or here not in stops:
            for to, price in edges[here]:
                if to in open_ and cost + price <= budget and (to, taken) not in found:
                    heappush(queue, (cost + price, [*path, to]))
    del found[start, frozenset()]
    return found
