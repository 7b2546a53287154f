"""A fine grid of pixels over the sheet, on which shapes can be measured, blended and traced again."""

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial import KDTree
from shapely import LinearRing, Polygon
from shapely.geometry.base import BaseGeometry

from tools.mapmaker.geography import Floats
from tools.mapmaker.grid import RADIUS, Grid

PIXEL = 1 / 32
SPECK = 0.018  # the area of the smallest island or pond worth drawing

Mask = NDArray[np.bool_]


class Raster:
    def __init__(self, grid: Grid) -> None:
        left, top, right, bottom = grid.bounds
        self.x, self.y = np.meshgrid(np.arange(left, right, PIXEL), np.arange(top, bottom, PIXEL))
        self.hexes = list(grid.centres)
        reach, owner = KDTree(list(grid.centres.values())).query(np.dstack([self.x, self.y]))
        self._from_centre = np.asarray(reach)
        self._owner = np.asarray(owner)
        self._on_sheet = self.inside(grid.area(self.hexes))
        self._pixels = np.bincount(self._owner[self._on_sheet])

    def inside(self, shape: BaseGeometry) -> Mask:
        shapely.prepare(shape)
        return np.asarray(shapely.contains_xy(shape, self.x, self.y))

    def shares(self, mask: Mask) -> Floats:
        """How much of each hex the mask covers, in the order of `hexes`."""
        covered = np.bincount(self._owner[mask & self._on_sheet], minlength=len(self.hexes))
        return np.asarray(covered / self._pixels)

    def sample(self, field: Floats | Mask, points: Floats) -> Floats:
        columns, rows = np.rint((points - (self.x[0, 0], self.y[0, 0])) / PIXEL).astype(int).T
        return np.asarray(field[rows, columns], dtype=float)

    def spread(self, by_hex: Floats) -> Floats:
        """A smooth field that has each hex's value near its centre."""
        peaks = by_hex[self._owner] * np.clip(1.4 - self._from_centre / RADIUS, 0, 1)
        return blur(peaks, 0.12)

    def noise(self, seed: tuple[int, int], grain: float, streak: int = 1) -> Floats:
        """Smooth noise of deviation 1. A streak draws it out towards the south-east, as the ice did."""
        field = blur(np.random.default_rng(seed).standard_normal(self.x.shape), grain)
        field = ndimage.convolve(field, np.eye(streak))
        return np.asarray(field / field.std())

    def trace(self, mask: Mask) -> BaseGeometry:
        """The mask as polygons with smooth outlines."""
        rows, edges = np.nonzero(np.diff(np.pad(mask, ((0, 0), (1, 1)))))
        runs = shapely.box(edges[::2], rows[::2], edges[1::2], rows[::2] + 1)
        corner = np.array([self.x[0, 0], self.y[0, 0]]) - PIXEL / 2
        smooth = []
        for patch in shapely.get_parts(shapely.union_all(runs)):
            rings = [r for r in shapely.get_rings(patch) if Polygon(r).area * PIXEL**2 > SPECK]
            if rings:
                shell, *holes = (_without_steps(ring) * PIXEL + corner for ring in rings)
                smooth.append(Polygon(shell, holes).buffer(0))
        return shapely.union_all(smooth)


def blur(field: Floats, radius: float) -> Floats:
    return ndimage.gaussian_filter(field, radius / PIXEL)


def depth(mask: Mask) -> Floats:
    """Distance to the mask's edge: positive inside it, negative outside."""
    inward, outward = ndimage.distance_transform_edt(mask), ndimage.distance_transform_edt(~mask)
    return np.asarray((inward - outward) * PIXEL)


def _without_steps(ring: LinearRing) -> Floats:
    points = shapely.get_coordinates(ring.segmentize(1))[:-1]
    return ndimage.gaussian_filter1d(points, 1.8, axis=0, mode="wrap")
