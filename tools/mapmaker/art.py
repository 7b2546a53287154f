"""The drawing under the grid, made to agree with the surveyed hexes."""

from collections.abc import Iterator, Mapping
from typing import Literal

import shapely
from scipy.ndimage import gaussian_filter1d
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from hexfront.core.sheet import Area, Art, Line, Stroke
from tools.mapmaker.captions import place_captions
from tools.mapmaker.frontier import BORDER
from tools.mapmaker.raster import SPECK
from tools.mapmaker.survey import Survey

TOLERANCE = 0.01
SHORTEST_STROKE = 0.15


def draw(survey: Survey, sites: Mapping[str, str]) -> Art:
    """`sites` are the hexes that the table marks with a symbol, and any name that it prints there."""
    grid, frontier, recipe = survey.grid, survey.frontier, survey.recipe
    keep_dry = [Point(grid.centres[hex_]).buffer(0.3) for hex_ in sites]
    keep_dry += [
        LineString([grid.centres[h] for h in chain]).buffer(0.08) for chain in survey.routes.values()
    ]
    land, lakes = survey.waters.shores(survey.terrain, shapely.union_all(keep_dry))
    land = land.simplify(TOLERANCE)
    dry = land.difference(lakes)

    territories = {side: shape.simplify(TOLERANCE) for side, shape in frontier.territories.items()}
    neutral = shapely.union_all(frontier.neutrals).simplify(TOLERANCE)
    areas = [*_areas("land", land), *_areas("neutral", land.intersection(neutral))]
    for side, territory in territories.items():
        areas += _areas("territory", land.intersection(territory), side)
    areas += _areas("lake", lakes.simplify(TOLERANCE))

    strokes: list[Stroke] = []
    for river in survey.geography.layer("rivers"):
        if river.tags["kind"] in recipe.water.rivers:
            strokes += _strokes("river", _flowing(frontier.pulled(river.shape)).intersection(dry))
    border_hexes = grid.area(hex_ for hex_, country in survey.country.items() if country == BORDER)
    strokes += _strokes("border", frontier.line.intersection(land.intersection(border_hexes)))
    for border in frontier.other_borders:
        strokes += _strokes("border", border.intersection(land))

    captions = place_captions(recipe, survey.geography, grid, sites, dry)
    return Art(tuple(areas), tuple(strokes), tuple(captions), recipe.credit)


def _areas(
    kind: Literal["land", "neutral", "territory", "lake"], shape: BaseGeometry, side: str | None = None
) -> Iterator[Area]:
    for part in shapely.get_parts(shape):
        if isinstance(part, Polygon) and part.area > SPECK / 2:
            yield Area(kind, tuple(_rounded(ring)[:-1] for ring in shapely.get_rings(part)), side)


def _strokes(kind: Literal["river", "border"], shape: BaseGeometry) -> Iterator[Stroke]:
    for part in shapely.get_parts(shapely.line_merge(shape)):
        if part.length > SHORTEST_STROKE:
            yield Stroke(kind, _rounded(part.simplify(TOLERANCE)))


def _flowing(river: BaseGeometry) -> BaseGeometry:
    """The river with its corners rounded and its ends where they were."""
    reaches = []
    for reach in shapely.get_parts(river):
        points = shapely.get_coordinates(reach)
        points[1:-1] = gaussian_filter1d(points, 2, axis=0, mode="nearest")[1:-1]
        reaches.append(LineString(points))
    return shapely.MultiLineString(reaches)


def _rounded(line: BaseGeometry) -> Line:
    return tuple((round(x, 3), round(y, 3)) for x, y in shapely.get_coordinates(line).tolist())
