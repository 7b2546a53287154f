"""Names on the map. Villages step aside for everything else, and for one another."""

import math
from collections.abc import Iterator, Mapping

import shapely
from shapely import LineString, Point, affinity
from shapely.geometry.base import BaseGeometry

from hexfront.view.board import Caption
from tools.mapmaker.geography import Geography
from tools.mapmaker.grid import Grid
from tools.mapmaker.recipe import Pair, Recipe

VILLAGE_SIZE = 0.22
SITE_NAME_SIZE = 0.36
LETTER_WIDTH = 0.5  # of the type size
SPACED_WIDTHS = {"country": 1.1, "region": 0.85, "sea": 0.65, "lake": 0.55}


def place_captions(
    recipe: Recipe, geography: Geography, grid: Grid, sites: Mapping[str, str], land: BaseGeometry
) -> list[Caption]:
    """The recipe's labels, then each village that finds room near its true place."""
    captions = [Caption(label.text, label.kind, label.at, label.angle, label.size) for label in recipe.labels]
    taken = [_footprint(c.text, c.at, c.size, SPACED_WIDTHS[c.kind], c.angle) for c in captions]
    for hex_, name in sites.items():
        x, y = grid.centres[hex_]
        taken += [Point(x, y).buffer(0.42), _footprint(name, (x, y + 0.5), SITE_NAME_SIZE, LETTER_WIDTH)]
    for name in recipe.villages:
        for at in _spots_near(geography.place(name)):
            footprint = _footprint(name, at, VILLAGE_SIZE, LETTER_WIDTH)
            if land.contains(Point(at)) and not shapely.intersects(footprint, taken).any():
                captions.append(Caption(name, "village", at, size=VILLAGE_SIZE))
                taken.append(footprint.buffer(0.06))
                break
    return captions


def _spots_near(point: Pair) -> Iterator[Pair]:
    for distance in (0, 0.15, 0.3, 0.45, 0.6, 0.75):
        for eighth in (2, 6, 0, 4, 1, 3, 5, 7):
            angle = eighth * math.pi / 4
            yield (
                round(point[0] + distance * math.cos(angle), 2),
                round(point[1] + distance * math.sin(angle), 2),
            )


def _footprint(text: str, at: Pair, size: float, letter_width: float, angle: float = 0) -> BaseGeometry:
    half = len(text) * size * letter_width / 2
    baseline = LineString([(at[0] - half, at[1]), (at[0] + half, at[1])])
    return affinity.rotate(baseline.buffer(size * 0.6, cap_style="flat"), angle)
