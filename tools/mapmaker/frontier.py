"""Which country each hex belongs to, with or without a chain of border hexes between the two sides."""

from itertools import chain

import numpy as np
import shapely
from scipy.ndimage import gaussian_filter1d
from scipy.spatial import KDTree
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from tools.mapmaker.chains import chain_along
from tools.mapmaker.geography import Feature, Floats, Geography
from tools.mapmaker.grid import Grid
from tools.mapmaker.recipe import Countries, RecipeError

BORDER, NEUTRAL, CLOSED = "border", "neutral", "closed"
STEP = 0.03
CLEARANCE = 0.13  # between the line and the hexes that are not border hexes
PULL_REACH = 0.5  # what lies this near the line moves with it


class Frontier:
    """Countries that meet at hexsides."""

    def __init__(self, countries: Countries, geography: Geography, grid: Grid) -> None:
        self._grid = grid
        features = geography.layer("territories")
        lands = _lands(features, countries.period, [*countries.sides, *chain(*countries.joined.items())])
        for part, whole in countries.joined.items():
            lands[whole] = lands[whole].union(lands.pop(part))
        if unknown := set(countries.closed) - lands.keys():
            raise RecipeError(f"countries.closed: territories.geojson has no {min(unknown)}")
        self.territories = {side: lands.pop(country) for country, side in countries.sides.items()}
        if ceded := countries.ceded:
            if ceded.held_by not in countries.sides:
                raise RecipeError(f"countries.ceded: {ceded.held_by} is not one of the sides")
            holder, before = countries.sides[ceded.held_by], _lands(features, ceded.period, [ceded.lost_by])
            lost = self.territories[holder].intersection(before[ceded.lost_by])
            self.territories[ceded.name] = lost.buffer(0)  # without the lines where the two only touch
            self.territories[holder] = self.territories[holder].difference(before[ceded.lost_by])
        self.others = [(CLOSED if name in countries.closed else NEUTRAL, lands[name]) for name in lands]

    def country(self, hex_: str, land: BaseGeometry) -> str:
        """Whose hex this is: that of whoever has most of its land."""
        outline = self._grid.outline(hex_)
        claims = [*self.territories.items(), *self.others]
        claims = [claim for claim in claims if claim[1].intersects(outline)]
        if len(claims) < 2:
            return claims[0][0] if claims else NEUTRAL
        ground = outline.intersection(land)
        return max(claims, key=lambda claim: claim[1].intersection(ground).area)[0]


class ChainFrontier(Frontier):
    """The two sides are kept apart by a chain of border hexes, which the drawn line stays within."""

    def __init__(self, countries: Countries, geography: Geography, grid: Grid) -> None:
        super().__init__(countries, geography, grid)
        if len(self.territories) != 2:
            raise RecipeError("countries: a map with border hexes has just two sides")
        first, second = self.territories.values()
        # Taken from the territories, whose edge runs on over lake and sea, so that the chain has no gap.
        shared = first.boundary.intersection(second.buffer(0.01))
        line = max(shapely.get_parts(shapely.line_merge(shared)), key=lambda part: part.length)
        self.chain = chain_along(grid, line)
        self._true = shapely.get_coordinates(
            shapely.line_interpolate_point(line, np.arange(0, line.length, STEP))
        )
        self._drawn = _confined(self._true, grid.area(self.chain).buffer(-CLEARANCE))
        self.line = LineString(self._drawn)
        self.territories = {side: self.pulled(shape) for side, shape in self.territories.items()}
        self.others = [(status, self.pulled(shape)) for status, shape in self.others]
        self.other_borders = [
            self.pulled(f.shape)
            for f in geography.layer("borders")
            if f.tags[countries.period] and set(f.tags["between"].split("/")) != countries.sides.keys()
        ]

    def country(self, hex_: str, land: BaseGeometry) -> str:
        return BORDER if hex_ in self.chain else super().country(hex_, land)

    def pulled(self, shape: BaseGeometry) -> BaseGeometry:
        """The shape, moved as the border line was, so that a border river stays on the border."""
        tree = KDTree(self._true)

        def pull(points: Floats) -> Floats:
            distance, nearest = tree.query(points)
            weight = np.clip(1 - np.asarray(distance) / PULL_REACH, 0, 1)[:, None]
            return np.asarray(points + weight * (self._drawn - self._true)[nearest])

        moved = shapely.transform(shape.segmentize(STEP), pull)
        return shapely.make_valid(moved, method="structure", keep_collapsed=False)


def _lands(features: list[Feature], period: str, needed: list[str]) -> dict[str, BaseGeometry]:
    lands = {f.tags["country"]: f.shape for f in features if f.tags["period"] == period}
    if unknown := set(needed) - lands.keys():
        raise RecipeError(f"countries: territories.geojson has no {min(unknown)} in {period}")
    return lands


def _confined(points: Floats, corridor: BaseGeometry) -> Floats:
    for smoothing in (3, 3, 2, 2, 1):
        ways_in = shapely.shortest_line(shapely.points(points), corridor)
        points = gaussian_filter1d(shapely.get_coordinates(ways_in)[1::2], smoothing, axis=0, mode="nearest")
    return points
