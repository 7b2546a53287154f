"""The shapes of what lies between hexes: borders, rivers, and the water of lake and sea hexsides."""

from collections.abc import Callable

import shapely
from scipy.ndimage import gaussian_filter1d
from scipy.spatial import KDTree
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from tools.mapmaker.grid import BLEED, Hexside
from tools.mapmaker.hexsides import RIVER
from tools.mapmaker.survey import Survey
from tools.mapmaker.waters import LAKE, SEA, WATER

HALF_WIDTH = 0.085  # of the water on a hexside
HALF_FORD = 0.13  # of the land that joins two hexes with no water between them
STEP = 0.04
ROUNDING = 2.2  # steps


def carve_shores(survey: Survey, keep_dry: BaseGeometry) -> BaseGeometry:
    """Put water on exactly the lake and sea hexsides. Returns what stays dry, for routes bridge those."""
    grid = survey.grid
    # An inlet of a great lake is a sea hexside to the rules, but is drawn as part of that lake.
    great = survey.waters.great_lake_hexes()
    salt = [side for side in _of_kind(survey, SEA) if not great.issuperset(side)]
    fresh = _of_kind(survey, LAKE) + [side for side in _of_kind(survey, SEA) if side not in salt]
    inlets, lakes = (_rounded(grid.lines(sides)).buffer(HALF_WIDTH) for sides in (salt, fresh))
    fords = [
        LineString([grid.centres[hex_] for hex_ in side]).buffer(HALF_FORD)
        for side in grid.hexsides
        if survey.hexsides.get(side, RIVER) == RIVER
        and all(survey.terrain[hex_] not in WATER and survey.in_play(hex_) for hex_ in side)
    ]
    survey.waters.carve(inlets, lakes, shapely.union_all(fords))
    return keep_dry.difference(inlets.union(lakes))


def rivers(survey: Survey) -> BaseGeometry:
    return _rounded(survey.grid.lines(_of_kind(survey, RIVER)))


def borders(survey: Survey) -> BaseGeometry:
    country = survey.country
    return between(survey, lambda a, b: "" != country[a] != country[b] != "")


def between(survey: Survey, differ: Callable[[str, str], bool]) -> BaseGeometry:
    return survey.grid.lines(side for side in survey.grid.hexsides if differ(*side))


def countries(survey: Survey) -> dict[str, BaseGeometry]:
    """Each country's hexes, with the nearest of the open water and the margin, to take in every shore."""
    grid = survey.grid
    owned = [hex_ for hex_, country in survey.country.items() if country]
    tree = KDTree([grid.centres[hex_] for hex_ in owned])
    frame = shapely.box(*grid.bounds).buffer(BLEED)
    centres = shapely.MultiPoint(list(grid.centres.values()))
    cells: dict[str, list[BaseGeometry]] = {}
    for cell, centre in zip(
        shapely.voronoi_polygons(centres, extend_to=frame, ordered=True).geoms,
        grid.centres.values(),
        strict=True,
    ):
        cells.setdefault(survey.country[owned[int(tree.query(centre)[1])]], []).append(cell)
    return {country: shapely.union_all(parts, grid_size=1e-4) for country, parts in cells.items()}


def _of_kind(survey: Survey, kind: str) -> list[Hexside]:
    return [side for side, found in survey.hexsides.items() if found == kind]


def _rounded(lines: BaseGeometry) -> BaseGeometry:
    """The lines with their corners eased and their ends where they were."""
    eased = []
    for line in shapely.get_parts(lines):
        points = shapely.get_coordinates(line.segmentize(STEP))
        points[1:-1] = gaussian_filter1d(points, ROUNDING, axis=0, mode="nearest")[1:-1]
        eased.append(LineString(points))
    return shapely.MultiLineString(eased)
