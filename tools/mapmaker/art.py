"""The drawing under the grid, made to agree with the surveyed hexes."""

from collections.abc import Iterator, Mapping
from typing import Literal

import shapely
from scipy.ndimage import gaussian_filter1d
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from hexfront.view.board import Area, Art, Line, Stroke
from tools.mapmaker import edges
from tools.mapmaker.captions import place_captions
from tools.mapmaker.frontier import BORDER, ChainFrontier
from tools.mapmaker.raster import SPECK
from tools.mapmaker.survey import Survey

TOLERANCE = 0.01
SHORTEST_STROKE = 0.15


def draw(survey: Survey, sites: Mapping[str, str]) -> Art:
    """`sites` are the hexes that the table marks with a symbol, and any name that it prints there."""
    grid, frontier, recipe = survey.grid, survey.frontier, survey.recipe
    keep_dry = shapely.union_all(
        [Point(grid.centres[hex_]).buffer(0.3) for hex_ in sites]
        + [LineString([grid.centres[h] for h in chain]).buffer(0.08) for chain in survey.routes.values()]
    )
    if recipe.hexsides:
        keep_dry = edges.carve_shores(survey, keep_dry)
    land, lakes = survey.waters.shores(survey.terrain, keep_dry)
    land = land.simplify(TOLERANCE)
    dry = land.difference(lakes)

    if isinstance(frontier, ChainFrontier):
        territories = frontier.territories
        others = [shape for _, shape in frontier.others]
        strokes = list(_true_strokes(survey, frontier, land, dry))
    else:
        countries = edges.countries(survey)
        territories = {side: countries[side] for side in frontier.territories}
        others = [shape for country, shape in countries.items() if country not in territories]
        strokes = [
            *strokes_of("river", edges.rivers(survey)),
            *strokes_of("border", edges.borders(survey)),
        ]

    neutral = shapely.union_all(others).simplify(TOLERANCE)
    areas = [*_areas("land", land), *_areas("neutral", land.intersection(neutral))]
    for side, territory in territories.items():
        areas += _areas("territory", land.intersection(territory.simplify(TOLERANCE)), side)
    areas += _areas("lake", lakes.simplify(TOLERANCE))

    captions = place_captions(recipe, survey.geography, grid, sites, dry)
    return Art(tuple(areas), tuple(strokes), tuple(captions), recipe.credit)


def _true_strokes(
    survey: Survey, frontier: ChainFrontier, land: BaseGeometry, dry: BaseGeometry
) -> Iterator[Stroke]:
    """Rivers and borders in their own courses, across the hexes."""
    for river in survey.geography.layer("rivers"):
        if river.tags["kind"] in survey.recipe.water.rivers:
            yield from strokes_of("river", _flowing(frontier.pulled(river.shape)).intersection(dry))
    border_hexes = survey.grid.area(hex_ for hex_, country in survey.country.items() if country == BORDER)
    yield from strokes_of("border", frontier.line.intersection(land.intersection(border_hexes)))
    for border in frontier.other_borders:
        yield from strokes_of("border", border.intersection(land))


def _areas(
    kind: Literal["land", "neutral", "territory", "lake"], shape: BaseGeometry, side: str | None = None
) -> Iterator[Area]:
    for part in shapely.get_parts(shape):
        if isinstance(part, Polygon) and part.area > SPECK / 2:
            yield Area(kind, tuple(_rounded(ring)[:-1] for ring in shapely.get_rings(part)), side)


def strokes_of(kind: Literal["river", "border", "frontier", "line"], shape: BaseGeometry) -> Iterator[Stroke]:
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
