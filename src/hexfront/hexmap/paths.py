"""Where a unit can get to, and by which cheapest path."""

from collections.abc import Container, Mapping

from msgspec import Struct

from hexfront.hexmap.coordinates import Hex

Edges = Mapping[Hex, tuple[tuple[Hex, int], ...]]  # from each hex: where to, at what cost above zero


class Reach(Struct, frozen=True, gc=False):
    cost: dict[Hex, int]
    came_from: dict[Hex, Hex]

    def path(self, to: Hex) -> list[Hex]:
        """From the start to this hex, both included."""
        path = [to]
        while (to := self.came_from.get(to, 0)) != 0:
            path.append(to)
        path.reverse()
        return path


def explore(edges: Edges, start: Hex, budget: int, barred: Container[Hex], stops: Container[Hex]) -> Reach:
    """Dijkstra's search with a bucket for each cost. A hex of `stops` can be entered but not left."""
    cost = {start: 0}
    came_from: dict[Hex, Hex] = {}
    buckets: list[list[Hex]] = [[] for _ in range(budget + 1)]
    if buckets:
        buckets[0].append(start)
    beyond = budget + 1
    for spent, bucket in enumerate(buckets):
        for here in bucket:
            if cost[here] != spent or (spent and here in stops):
                continue
            for to, price in edges[here]:
                total = spent + price
                if total < beyond and total < cost.get(to, beyond) and to not in barred:
                    cost[to] = total
                    came_from[to] = here
                    buckets[total].append(to)
    return Reach(cost, came_from)
