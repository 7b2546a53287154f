"""What a straight line between two centre dots meets on a bare grid, in whole numbers (23.1).

Centres lie at (12 column, 8 row + 4 for an odd column). That squashes the hexes, which keeps lines straight.
A hex's footprint is the hex shrunk to three quarters, and a strip from there out to each joined side.
"""

from functools import cache
from typing import NamedTuple

from hexfront.hexmap.coordinates import Hex

CORNERS = ((-4, -4), (4, -4), (8, 0), (4, 4), (-4, 4), (-8, 0))  # side n runs from corner n to the next
FOOTPRINT = 3  # quarters of the hex's width
MIDDLE = 1 << 6  # the shrunk hex, in a set of parts; bit n is the strip at side n
_ACROSS = ((0, -8), (12, -4), (12, 4), (0, 8), (-12, 4), (-12, -4))  # to the centre beyond each side


class Contact(NamedTuple):
    """A hex that the line meets between its ends. Hexes are given as differences from the start's number."""

    offset: int
    crossed: bool  # through its inside, and not only along a side or at a corner
    beside: int  # the hex across the side that the line runs along; 0 for none
    parts: int  # of a footprint, that share some length with the line
    sides: tuple[tuple[int, int], ...]  # those met that border neither end, each with the hex across it
    by_start: bool
    by_end: bool


class LineGeometry(NamedTuple):
    contacts: tuple[Contact, ...]  # from the start outwards
    axis: int  # the two sides by which it goes through every centre, as bits; 0 if it does not


def line_geometry(a: Hex, b: Hex) -> LineGeometry:
    return _line_geometry(a // 100 & 1, b // 100 - a // 100, b % 100 - a % 100)


@cache
def _line_geometry(odd: int, columns: int, rows: int) -> LineGeometry:
    def drop(column: int) -> int:
        return 4 * ((odd + column) % 2 - odd)

    def offset(x: int, y: int) -> int:
        return x // 12 * 100 + (y - drop(x // 12)) // 8

    dx, dy = 12 * columns, 8 * rows + drop(columns)
    # Cross products say how far to one side of the line a point lies.
    corners = [dx * y - dy * x for x, y in CORNERS]
    reach, length = max(corners), dx * dx + 3 * dy * dy
    found = []
    for column in range(min(0, columns), max(0, columns) + 1):
        x = 12 * column
        for row in range(min(0, rows) - 1, max(0, rows) + 2):
            y = 8 * row + drop(column)
            aside = dx * y - dy * x
            if abs(aside) > reach or not 0 < (along := dx * x + 3 * dy * y) < length:
                continue
            outer = [4 * (aside + corner) for corner in corners]
            inner = [4 * aside + FOOTPRINT * corner for corner in corners]
            parts, beside, sides = MIDDLE if _cuts(inner) else 0, 0, []
            across = [(x + to_x, y + to_y) for to_x, to_y in _ACROSS]
            for side, beyond in enumerate(across):
                first, second = outer[side], outer[side - 5]
                if _cuts([first, second, inner[side], inner[side - 5]]):
                    parts |= 1 << side
                if first == second == 0:
                    beside = offset(*beyond)
                if first * second <= 0 and beyond not in ((0, 0), (dx, dy)):
                    sides.append((side, offset(*beyond)))
            near = (0, 0) in across, (dx, dy) in across
            found.append(
                (along, Contact(offset(x, y), abs(aside) < reach, beside, parts, tuple(sides), *near))
            )
    axis = sum(1 << side for side, (x, y) in enumerate(_ACROSS) if dx * y == dy * x)
    return LineGeometry(tuple(contact for _, contact in sorted(found)), axis)


def _cuts(corners: list[int]) -> bool:
    """Whether the line shares some length with a convex shape, given how far aside its corners lie."""
    return min(corners) < 0 < max(corners) or corners.count(0) > 1
