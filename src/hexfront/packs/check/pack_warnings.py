"""Warnings for likely mistakes in any game's map."""

from collections.abc import Iterator

from hexfront.hexmap.coordinates import distance
from hexfront.hexmap.hex_sets import Grid
from hexfront.view.board import Sheet
from hexfront.view.text import token

_NAMES = {"road": "road", "rail": "railway"}


def route_warnings(sheet: Sheet) -> Iterator[str]:
    """Routes that seem meant to meet something, and do not."""
    grid = Grid(int(cell.hex) for cell in sheet.cells)
    places = {int(each.hex): each.name for each in sheet.places}
    routes = [(route.kind, [int(at) for at in route.hexes]) for route in sheet.routes if route.kind in _NAMES]
    for number, (kind, hexes) in enumerate(routes):
        others = {at for other, (_, each) in enumerate(routes) if other != number for at in each}
        goals, ends = others | places.keys(), {*hexes[:1], *hexes[-1:]}
        loose = [end for end in ends - goals if len(grid.neighbours[end]) == 6]
        for end in sorted(loose):
            if near := sorted(at for at in goals - set(hexes) if distance(at, end) == 1):
                what = places.get(near[0], "another route")
                yield (
                    f"The {_NAMES[kind]} that ends at {token(end)} stops "
                    f"a hex short of {what}, at {token(near[0])}."
                )
        if len(loose) == 2 and others and not goals & set(hexes):
            yield (
                f"The {_NAMES[kind]} from {token(hexes[0])} to {token(hexes[-1])} "
                "joins no route, place or edge of the map."
            )
