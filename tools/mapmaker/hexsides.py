"""Rivers, lakes and sea on the sides between land hexes."""

from collections.abc import Collection, Iterator
from itertools import pairwise

import shapely
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from tools.mapmaker.geography import Geography
from tools.mapmaker.grid import Grid, Hexside
from tools.mapmaker.recipe import Hexsides, Pair, RecipeError
from tools.mapmaker.waters import LAKE, SEA, Waters

RIVER, DRY = "river", "dry"
STEP = 0.02


def find_hexsides(
    wanted: Hexsides, geography: Geography, grid: Grid, waters: Waters, land: Collection[str]
) -> dict[Hexside, str]:
    """The sides between two of these land hexes that are water, and of which kind."""
    inland = [side for side in grid.hexsides if all(hex_ in land for hex_ in side)]
    rivers = geography.layer("rivers")
    if unknown := set(wanted.rivers) - {river.tags["name"] for river in rivers}:
        raise RecipeError(f"hexsides: rivers.geojson has no river named {', '.join(sorted(unknown))}")
    courses = shapely.union_all([river.shape for river in rivers if river.tags["name"] in wanted.rivers])
    found = dict.fromkeys(set(_sides_along(grid, courses)) & set(inland), RIVER)

    for side in inland:
        open_water, lake = waters.along(grid.hexsides[side])
        if open_water > wanted.sea_share:
            found[side] = SEA
        elif lake > wanted.lake_share:
            found[side] = LAKE

    for kind, names in wanted.overrides.items():
        for name in names.split():
            matches = [side for side in inland if sorted(name.split("/")) == list(side)]
            if not matches:
                raise RecipeError(f"hexsides.overrides: {name!r} is not two adjacent land hexes in play")
            found[matches[0]] = kind
    return {side: kind for side, kind in sorted(found.items()) if kind != DRY}


def _sides_along(grid: Grid, courses: BaseGeometry) -> Iterator[Hexside]:
    """Each course steps from one nearest corner to the next, and drops any step that it takes back."""
    by_ends = {frozenset(ends): side for side, ends in grid.hexsides.items()}
    corners = sorted({corner for ends in by_ends for corner in ends})
    tree = KDTree(corners)
    for course in shapely.get_parts(shapely.line_merge(courses)):
        path: list[Pair] = []
        for point in shapely.get_coordinates(course.simplify(0.15).segmentize(STEP)):
            corner = corners[int(tree.query(point)[1])]
            if corner in path:
                del path[path.index(corner) :]
            path.append(corner)
        yield from (by_ends[ends] for ends in map(frozenset, pairwise(path)) if ends in by_ends)
