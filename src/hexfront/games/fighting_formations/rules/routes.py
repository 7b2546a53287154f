"""Where a group could get to by several steps. The steps are still taken, and judged, one at a time."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from operator import add, le

from msgspec import Struct

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.components.terrain_costs import TerrainCosts
from hexfront.games.fighting_formations.constants import BLOCKING_OBSTACLES, FACINGS, MP, PLATOON
from hexfront.games.fighting_formations.rules import movement
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label

Place = tuple[Hex, int | None]  # with the facing
_TURNS = (("", 0), (" left", -1), (" right", 1))
_PIVOTS = tuple(f"pivot {name}" for name in FACINGS)
_RANK_SCALE = 1024  # a route's rank is its cost times this, plus its turns or its hexes of open ground
_Prices = tuple[int, ...]
_Leg = tuple[int, Place, _Prices, str]  # what it adds to the rank, where it leads, its cost and its action


class Route(Struct, frozen=True):
    hex: Hex
    facing: int | None
    costs: tuple[int, ...]  # for each unit
    action: str = ""
    before: "Route | None" = None

    def legs(self) -> list["Route"]:
        return [] if self.before is None else [*self.before.legs(), self]


def routes(world: FormationsWorld, group: Sequence[Unit]) -> dict[Place, Route]:
    """The cheapest way to each hex and facing; of equals, that with fewer turns and less open ground.

    None leads on through known mines. Units that face different ways have no route in common.
    """
    facings = {unit.facing for unit in group} - {None}
    if len(facings) > 1 or any(movement.refuse_mover(world, unit) for unit in group):
        return {}
    start = group[0].hex, next(iter(facings), None)
    budgets = [movement.left(world, unit) for unit in group]
    ceiling = (sum(budgets) + 1) * _RANK_SCALE
    legs, walled_in = _Legs(world, group), any(map(world.casemate, group))
    mined = {work.hex for work in world.state.works.values() if work.kind == "mines"} - {start[0]}
    found: dict[Place, Route] = {}
    best: dict[Place, int] = {}
    pivoted: set[Hex] = set()  # only the first route into a hex is worth a pivot there
    queue: list[tuple[int, int, Place, _Prices, str, Route | None]] = [
        (0, 0, start, (0,) * len(group), "", None)
    ]
    count = 0
    while queue:
        rank, _, place, costs, action, before = heappop(queue)
        if place in found:
            continue
        at, facing = place
        here = found[place] = Route(at, facing, costs, action, before)
        if at in mined:
            continue
        onward = legs.steps(at, facing)
        if facing is not None and at not in pivoted and not (walled_in and before is None):
            pivoted.add(at)
            onward = onward + legs.pivots(at)
        for weight, there, prices, word in onward:
            if rank + weight < best.get(there, ceiling):
                spent = tuple(map(add, costs, prices))
                if all(map(le, spent, budgets)):
                    best[there] = rank + weight
                    count += 1
                    heappush(queue, (rank + weight, count, there, spent, word, here))
    return found


class _Legs:
    """The steps and pivots of a group. Those that only printed terrain decides are worked out once a map."""

    def __init__(self, world: FormationsWorld, group: Sequence[Unit]) -> None:
        self._world, self._group = world, group
        self._types = [world.types[unit.type] for unit in group]
        self._movers = tuple((type_.mobility, bool(type_.arc)) for type_ in self._types)
        self._known = _printed(world.components.terrain_costs, self._movers)
        state, terrain_costs, side = world.state, world.components.terrain_costs, group[0].side
        changed = {work.hex for work in state.works.values() if work.kind in BLOCKING_OBSTACLES}
        changed.update(at for pair in state.breaches for at in pair)
        changed.update(unit.hex for unit in state.units.values() if unit.side != side)
        if any(map(world.is_vehicle, group)):
            changed.update(terrain_costs.narrow.intersection(world.stacks))
            changed.update(terrain_costs.narrow.intersection(each.hex for each in state.sightings.values()))
        self._near = changed.union(*(world.board.grid.neighbours[at] for at in changed))
        self._too_many = movement.vehicle_squads(world, [unit.type for unit in group]) > PLATOON

    def steps(self, at: Hex, facing: int | None) -> list[_Leg]:
        if at in self._near or self._too_many:
            return self._judge(at, facing)
        if (legs := self._known.get((at, facing))) is None:
            legs = self._known[at, facing] = self._judge(at, facing)
        return legs

    def pivots(self, at: Hex) -> list[_Leg]:
        prices = tuple(MP * faced for _, faced in self._movers)
        weight = sum(prices) * _RANK_SCALE + 2
        return [(weight, (at, way), prices, action) for way, action in enumerate(_PIVOTS)]

    def _judge(self, at: Hex, facing: int | None) -> list[_Leg]:
        board, legs = self._world.board, list[_Leg]()
        if facing is None:
            for to in board.grid.neighbours[at]:
                if prices := self._prices(at, to, back=False):
                    weight = sum(prices) * _RANK_SCALE + (board.terrain[to] == "open")
                    legs.append((weight, (to, None), prices, f"step {label(to)}"))
            return legs
        for back in (False, True):
            ahead = movement.beside(at, facing + 3 * back)
            if (
                ahead is not None
                and ahead in board.terrain
                and (prices := self._prices(at, ahead, back=back))
            ):
                weight, step = sum(prices) * _RANK_SCALE, f"step {label(ahead)}"
                legs += [
                    (weight + abs(turn), (ahead, (facing + turn) % 6), prices, step + word)
                    for word, turn in _TURNS
                ]
        return legs

    def _prices(self, at: Hex, to: Hex, *, back: bool) -> _Prices:
        """For each unit; none if the step is barred."""
        world, prices = self._world, []
        for type_ in self._types:
            way = movement.passage(world, type_, at, to, world.state.order)
            if isinstance(way, Refusal):
                return ()
            prices.append(way.cost * (movement.REVERSE if back and type_.arc else 1))
        return () if movement.refuse_column(world, self._group, to) else tuple(prices)


@lru_cache(maxsize=64)
def _printed(terrain_costs: TerrainCosts, movers: tuple[tuple[str, bool], ...]) -> dict[Place, list[_Leg]]:
    return {}
