"""The shapes of what lies between hexes: borders, rivers, and the water of lake and sea hexsides."""

from collections.abc import Callable

import shapely
from scipy.ndimage import gaussian_filter1d
from scipy.spatial import KDTree
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from tools.mapmaker.grid import BLEED, Hexside
from tools.mapmaker.hexsides import RIVER
from tools.mapmaker.survey import Survey
from tools.mapmaker.waters import FROZEN_SEA, LAKE, SEA

HALF_WIDTH = 0.085  # of the water on a hexside
HALF_LINK = 0.13  # of the land that joins two land hexes, or the strait that joins two of the sea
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
    fords, straits = [], []
    for side in grid.hexsides:
        link = LineString([grid.centres[hex_] for hex_ in side]).buffer(HALF_LINK)
        if all(survey.terrain[hex_] in (SEA, FROZEN_SEA) for hex_ in side):
            straits.append(link)
        elif survey.mainland.issuperset(side) and survey.hexsides.get(side) not in (LAKE, SEA):
            fords.append(link)
    survey.waters.carve(shapely.union_all([inlets, *straits]), lakes, shapely.union_all(fords))
    return keep_dry.difference(inlets.union(lakes))


def rivers(survey: Survey) -> BaseGeometry:
    return _rounded(survey.grid.lines(_of_kind(survey, RIVER)))


def borders(survey: Survey) -> BaseGeometry:
    nation, countries = dict(survey.country), survey.recipe.countries
    if ceded := countries.ceded:
        nation |= {hex_: countries.sides[ceded.held_by] for hex_ in nation if nation[hex_] == ceded.name}
    others = [shape for _, shape in survey.frontier.others]
    for hex_, centre in survey.grid.centres.items():
        if not survey.in_play(hex_):  # the rules do not tell one neutral from another, but the eye does
            nation[hex_] += str(shapely.distance(others, Point(centre)).argmin())
    return between(survey, lambda a, b: "" != nation[a] != nation[b] != "")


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
