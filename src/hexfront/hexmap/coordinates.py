"""Hex geometry. A hex is its printed number, CCRR: flat-topped, with odd columns half a hex lower."""

from collections.abc import Iterable
from functools import cache
from math import sqrt

Hex = int
Point = tuple[float, float]  # on the board, where neighbours lie 1 apart
Matrix = tuple[float, float, float, float, float, float]  # x, y to ax + cy + e, bx + dy + f
MAX_ROW = 98  # so that no neighbour's row spills into the column digits
MAX_COLUMN = 199

# Axial steps, clockwise from north.
_DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


@cache
def label(hex_: Hex) -> str:
    return f"{hex_:04d}"


def labels(hexes: Iterable[Hex]) -> tuple[str, ...]:
    return tuple(map(label, hexes))


def parse_hex(text: str) -> Hex | None:
    """The hex that the text names, with or without its leading zero."""
    if not (text.isascii() and text.isdigit() and 3 <= len(text) <= 5):
        return None
    column, row = divmod(int(text), 100)
    return int(text) if 1 <= column <= MAX_COLUMN and 1 <= row <= MAX_ROW else None


def axial(hex_: Hex) -> tuple[int, int]:
    column, row = divmod(hex_, 100)
    return column, row - column // 2


def step(hex_: Hex, direction: int, times: int = 1) -> Hex | None:
    """The hex so many steps away, or None where no number is left for it."""
    q, r = axial(hex_)
    dq, dr = _DIRECTIONS[direction % 6]
    column = q + dq * times
    row = r + dr * times + column // 2
    return column * 100 + row if column >= 0 and 0 <= row <= 99 else None


def distance(a: Hex, b: Hex) -> int:
    dq = a // 100 - b // 100
    dr = a % 100 - a // 200 - b % 100 + b // 200
    return (abs(dq) + abs(dr) + abs(dq + dr)) // 2


def bearings(origin: Hex, target: Hex) -> tuple[int, ...]:
    """The direction nearest to the line from origin to target; two, if it runs between them."""
    return _bearings(
        target // 100 - origin // 100, target % 100 - target // 200 - origin % 100 + origin // 200
    )


@cache
def _bearings(q: int, r: int) -> tuple[int, ...]:
    alignment = [q * dq + r * dr + (q + r) * (dq + dr) for dq, dr in _DIRECTIONS]
    best = max(alignment)
    return tuple(direction for direction in range(6) if alignment[direction] == best)


def centre(hex_: Hex) -> Point:
    column, row = divmod(hex_, 100)
    return round(column * sqrt(3) / 2, 4), row + 0.5 * (column % 2)
