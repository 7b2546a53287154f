"""Ways of marching to a hex other than the usual one (10.0).

A way is listed if it has another effect and costs no more. The player takes a dearer one by moving in
stages, so that is listed only where there is no hex to stop in.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from heapq import heappop, heappush
from math import inf

from hexfront.games.winter_war.constants import ENEMY
from hexfront.games.winter_war.rules.movement import moves
from hexfront.games.winter_war.rules.reach import Leg, Moves
from hexfront.games.winter_war.rules.routes import Effect, Path, Way, detour, revealing_ground
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet


def detours(world: WinterWarWorld, unit: Unit, reach: Moves) -> dict[Way, Leg]:
    if not reach.marches:
        return {}  # the train stops for nothing in any hex, so stages give it every way
    places, revealing = world.held[ENEMY[unit.side]], revealing_ground(world, unit)
    eventful = (places | revealing) & reach.reached
    if (eventful and eventful & reach.passable) or reach.by_rail & world.grid.disc(unit.hex, 1):
        return _detours(reach, places, revealing, world.state.laagers)
    return {}


@lru_cache(maxsize=64)
def _detours(reach: Moves, places: HexSet, revealing: HexSet, laagers: tuple[Hex, ...]) -> dict[Way, Leg]:
    """From the cheapest march to each hex with each effect."""
    bit, origin, seen = reach.grid.bit, reach.origin, set[tuple[Hex, HexSet, bool]]()
    # A march that is dearer than need be stays so. It matters only while it could outdo a single step.
    slack = inf if laagers else max((cost for _, cost in reach.steps_from(origin, 0)), default=0)
    least, marches = cache(reach.cost), dict[Hex, list[tuple[Leg, Effect]]]()
    queue: list[tuple[int, Path, HexSet, bool]] = [(0, (origin,), 0, False)]
    while queue:
        cost, path, taken, revealed = heappop(queue)
        if (key := (end := path[-1], taken, revealed)) in seen:
            continue
        seen.add(key)
        for to, total in reach.steps_from(end, cost):
            if total <= slack or total <= least(to)[0]:
                after = taken | bit[to] & places, revealed or bool(bit[to] & revealing)
                if (to, *after) not in seen:
                    heappush(queue, (total, (*path, to), *after))
        if end != origin and (cost <= least(end)[0] or all(at in laagers for at in path[1:-1])):  # 24.1
            marches.setdefault(end, []).append((Leg(path, cost, False), (taken, revealed)))
    found = {}
    for end, legs in marches.items():
        # If the usual way is by rail, a march saves the one journey for later (10.1).
        by_rail = least(end)[1]
        if by_rail or len(legs) > 1:
            usual = 0 if by_rail else reach.grid.set_of(reach.leg(end).path[1:])
            for leg, effect in legs:
                if by_rail or effect != (usual & places, bool(usual & revealing)):
                    found[detour(leg.path)] = leg
    return found


class SharedWays:
    """The ways that some units of one hex can all take."""

    def __init__(self, world: WinterWarWorld, units: Sequence[Unit]) -> None:
        self.reached = -1
        self._each: list[tuple[Moves, dict[Way, Leg]]] = []
        for unit in units:
            reach = moves(world, unit)
            self.reached &= reach.reached
            self._each.append((reach, detours(world, unit, reach)))
        self.detours: list[Way] = []
        if first := self._each[0][1]:
            self.detours = sorted((way for way in first if all(way in its for _, its in self._each)), key=str)

    def legs(self, way: Way) -> list[Leg]:
        return [reach.leg(way.to) if way.via is None else others[way] for reach, others in self._each]
