"""Rivers and borders for a map that has no artwork, drawn along its hexsides."""

from collections.abc import Collection, Mapping
from math import sqrt

from hexfront.hexmap.coordinates import Hex, centre, step
from hexfront.view.board import Art, Line, Stroke

_HALF_A_SIDE = 0.5 / sqrt(3)


def or_plain(art: Art, countries: Mapping[Hex, str], waters: Collection[tuple[Hex, Hex]] = ()) -> Art:
    if art != Art():
        return art
    pairs = (
        (at, to) for at in countries for direction in range(3) if (to := step(at, direction)) is not None
    )
    borders = [(a, b) for a, b in pairs if countries[a] and countries.get(b) not in (None, "", countries[a])]
    rivers = (Stroke("river", _side(a, b)) for a, b in waters if a < b)
    return Art(strokes=(*rivers, *(Stroke("frontier", _side(a, b)) for a, b in borders)))


def _side(a: Hex, b: Hex) -> Line:
    (ax, ay), (bx, by) = centre(a), centre(b)
    x, y, dx, dy = (ax + bx) / 2, (ay + by) / 2, (by - ay) * _HALF_A_SIDE, (ax - bx) * _HALF_A_SIDE
    return (round(x - dx, 3), round(y - dy, 3)), (round(x + dx, 3), round(y + dy, 3))
