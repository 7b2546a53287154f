"""Ways of marching to a hex other than the usual one (10.0).

A way is listed if it has another effect and costs no more. The player takes a dearer one by moving in
stages, so that is listed only where there is no hex to stop in.
"""

from heapq import heappop, heappush

from hexfront.games.winter_war.rules.movement import Leg, moves, refuse_moving
from hexfront.games.winter_war.rules.routes import (
    Effect,
    Path,
    effect,
    enemy_places,
    notation,
    revealing_ground,
)
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex


def detours(war: War, unit: Unit) -> dict[str, Leg]:
    """By notation."""
    found: dict[str, Leg] | None = war.memo.get(("detours", unit.id))
    if found is None:
        marches = _marches(war, unit) if _ways_can_differ(war, unit) else []
        found = {notation(leg.path): leg for leg in marches if _is_listed(war, unit, leg)}
        war.memo["detours", unit.id] = found
    return found


def _ways_can_differ(war: War, unit: Unit) -> bool:
    if war.counter(unit).arm == "train" or refuse_moving(war, unit):
        return False  # the train stops for nothing in any hex, so stages give it every way
    reach = moves(war, unit)
    marked = enemy_places(war, unit.side) | revealing_ground(war, unit)
    return bool(marked & reach.passable) or any(reach.cost(to)[1] for to in war.grid.neighbours[unit.hex])


def _marches(war: War, unit: Unit) -> list[Leg]:
    """The cheapest march to each hex with each effect."""
    reach, found = moves(war, unit), dict[tuple[Hex, Effect], Leg]()
    queue: list[tuple[int, Path]] = [(0, (unit.hex,))]
    while queue:
        cost, path = heappop(queue)
        if (key := (path[-1], effect(war, unit, path))) not in found:
            found[key] = Leg(list(path), cost, False)
            for to, total in reach.steps_from(path[-1], cost):
                heappush(queue, (total, (*path, to)))
    return [leg for leg in found.values() if leg.path[-1] != unit.hex]


def _is_listed(war: War, unit: Unit, leg: Leg) -> bool:
    reach, to = moves(war, unit), leg.path[-1]
    unbroken = all(at in war.state.laagers for at in leg.path[1:-1])  # 24.1
    if leg.cost > reach.cost(to)[0] and not unbroken:
        return False
    usual = reach.leg(to)
    # A march also saves the one journey by rail for later (10.1).
    return usual.by_rail or effect(war, unit, leg.path) != effect(war, unit, usual.path)
