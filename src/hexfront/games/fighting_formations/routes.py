"""Where a group could get to by several steps. The steps are still taken, and judged, one at a time."""

from collections.abc import Sequence
from heapq import heappop, heappush

from msgspec import Struct

from hexfront.core.errors import Refusal
from hexfront.core.hexes import Hex, label
from hexfront.games.fighting_formations import movement
from hexfront.games.fighting_formations.field import Field
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.terms import FACINGS, MP

Place = tuple[Hex, int | None]  # with the facing
_TURNS = (("", 0), (" left", -1), (" right", 1))


class Route(Struct, frozen=True):
    hex: Hex
    facing: int | None
    costs: tuple[int, ...]  # for each unit
    action: str = ""
    before: "Route | None" = None

    def legs(self) -> list["Route"]:
        return [] if self.before is None else [*self.before.legs(), self]


def routes(field: Field, group: Sequence[Unit]) -> dict[Place, Route]:
    """The cheapest way to each hex and facing; of equals, that with fewer turns and less open ground.

    None leads on through known mines. Units that face different ways have no route in common.
    """
    facings = {unit.facing for unit in group} - {None}
    if len(facings) > 1 or any(movement.refuse_mover(field, unit) for unit in group):
        return {}
    start = Route(group[0].hex, next(iter(facings), None), (0,) * len(group))
    budgets = [movement.left(field, unit) for unit in group]
    faced = [unit.facing is not None for unit in group]
    terrain, costs = field.board.terrain, _StepCosts(field, group)
    mined = {work.hex for work in field.state.works.values() if work.kind == "mines"} - {start.hex}
    found: dict[Place, Route] = {}
    queue: list[tuple[int, int, int, Route]] = [(0, 0, 0, start)]
    count = 0

    def push(
        before: Route, at: Hex, facing: int | None, prices: Sequence[int], action: str, fuss: int
    ) -> None:
        nonlocal count
        spent = tuple(map(int.__add__, before.costs, prices))
        if all(map(int.__le__, spent, budgets)):
            count += 1
            heappush(queue, (sum(spent), fuss, count, Route(at, facing, spent, action, before)))

    while queue:
        _, fuss, _, here = heappop(queue)
        at, facing = here.hex, here.facing
        if found.setdefault((at, facing), here) is not here or at in mined:
            continue
        if facing is None:
            for to in field.board.grid.neighbours[at]:
                if (to, None) not in found and (prices := costs.between(at, to)):
                    push(here, to, None, prices, f"step {label(to)}", fuss + (terrain[to] == "open"))
            continue
        for back in (False, True):
            ahead = movement.beside(at, facing + 3 * back)
            if ahead is not None and ahead in terrain and (prices := costs.between(at, ahead)):
                if back:
                    prices = [
                        price * (movement.REVERSE if turns else 1)
                        for price, turns in zip(prices, faced, strict=True)
                    ]
                for word, turn in _TURNS:
                    if (ahead, (facing + turn) % 6) not in found:
                        push(
                            here,
                            ahead,
                            (facing + turn) % 6,
                            prices,
                            f"step {label(ahead)}{word}",
                            fuss + abs(turn),
                        )
        if not here.action.startswith("pivot") and (here is not start or not any(map(field.casemate, group))):
            for way in range(6):
                if (at, way) not in found:
                    push(here, at, way, [MP * turns for turns in faced], f"pivot {FACINGS[way]}", fuss + 2)
    return found


class _StepCosts:
    def __init__(self, field: Field, group: Sequence[Unit]) -> None:
        self._field, self._group = field, group
        self._types = [field.types[unit.type] for unit in group]

    def between(self, at: Hex, to: Hex) -> list[int] | None:
        field, prices = self._field, []
        for type_ in self._types:
            way = movement.passage(field, type_, at, to, field.state.order)
            if isinstance(way, Refusal):
                return None
            prices.append(way.cost)
        return None if movement.refuse_column(field, self._group, to) else prices
