"""Flat-topped hexes numbered CCRR from the north-west, with odd columns half a hex lower."""

import math
from collections.abc import Collection, Iterable
from functools import cached_property

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tools.mapmaker.recipe import Pair, RecipeError

COLUMN_STEP = math.sqrt(3) / 2
RADIUS = 1 / math.sqrt(3)
BLEED = 1.0  # how far the art runs beyond the outermost centres

Hexside = tuple[str, str]  # the lower number first


class Grid:
    def __init__(self, columns: int, rows: int, first_row: int) -> None:
        self.centres: dict[str, Pair] = {
            f"{column:02}{row:02}": (column * COLUMN_STEP, row + 0.5 * (column % 2))
            for column in range(1, columns + 1)
            for row in range(first_row, rows + 1)
        }
        self.bounds = (
            COLUMN_STEP - BLEED,
            first_row - BLEED,
            columns * COLUMN_STEP + BLEED,
            rows + 0.5 + BLEED,
        )

    @cached_property
    def hexsides(self) -> dict[Hexside, tuple[Pair, Pair]]:
        """The two ends of each side, rounded so that sides which meet have an end in common."""
        corners = {
            hex_: {(round(x, 4), round(y, 4)) for x, y in self.outline(hex_).exterior.coords}
            for hex_ in self.centres
        }
        shared = {(a, b): corners[a] & corners[b] for a in corners for b in self.neighbours(a) if a < b}
        return {side: (min(ends), max(ends)) for side, ends in shared.items()}

    def lines(self, sides: Iterable[Hexside]) -> BaseGeometry:
        return shapely.line_merge(shapely.MultiLineString([self.hexsides[side] for side in sides]))

    def checked(self, hex_: str, where: str) -> str:
        if hex_ not in self.centres:
            raise RecipeError(f"{where}: {hex_!r} is not a hex of the sheet")
        return hex_

    def nearest(self, point: Pair) -> str:
        return min(self.centres, key=lambda hex_: math.dist(self.centres[hex_], point))

    def neighbours(self, hex_: str) -> list[str]:
        column, row = int(hex_[:2]), int(hex_[2:])
        upper = row - 1 + column % 2
        around = [(column, row - 1), (column, row + 1)]
        around += [(column + across, upper + down) for across in (-1, 1) for down in (0, 1)]
        return [name for c, r in around if (name := f"{c:02}{r:02}") in self.centres]

    def outline(self, hex_: str) -> Polygon:
        x, y = self.centres[hex_]
        angles = (corner * math.pi / 3 for corner in range(6))
        return Polygon([(x + RADIUS * math.cos(a), y + RADIUS * math.sin(a)) for a in angles])

    def area(self, hexes: Iterable[str]) -> BaseGeometry:
        # The slight overlap closes the cracks that rounding leaves between neighbours.
        return shapely.union_all([self.outline(h).buffer(1e-6, join_style="mitre") for h in sorted(hexes)])

    def connected(self, start: str, within: Collection[str]) -> set[str]:
        found, edge = {start}, [start]
        while edge:
            fresh = [h for h in self.neighbours(edge.pop()) if h in within and h not in found]
            found.update(fresh)
            edge += fresh
        return found
