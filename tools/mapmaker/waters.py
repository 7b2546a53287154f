"""Seas and lakes: first they suggest which hexes are water, then their shores yield to the final hexes."""

from collections.abc import Mapping

import numpy as np
import shapely
from scipy.ndimage import binary_fill_holes
from shapely.geometry.base import BaseGeometry

from tools.mapmaker.geography import Feature, Floats, Geography
from tools.mapmaker.raster import Mask, Raster, blur, depth
from tools.mapmaker.recipe import Pair, Recipe, RecipeError

SEA, FROZEN_SEA, LAKE = "sea", "frozen sea", "lake"
WATER = (SEA, FROZEN_SEA, LAKE)
MOSTLY = 0.64  # the least share of a hex that must look like what it is
DEEPEST = 0.3  # depths are capped, so that a nudge can raise land anywhere
NUDGE = 0.02
MOST_NUDGES = 80
NEAR_SHORE = 0.04  # a hexside this near a lake runs by it


class Waters:
    """Each kind of water is a field of depth, whose shore is at zero."""

    def __init__(self, recipe: Recipe, geography: Geography, raster: Raster) -> None:
        self._raster = raster
        self._lake_share = recipe.water.lake_share
        lakes = geography.layer("lakes")
        land = raster.inside(shapely.union_all([f.shape for f in geography.layer("land")]))
        broken = raster.inside(_named(lakes, recipe.water.broken_lakes))
        self._great = raster.inside(_named(lakes, recipe.water.great_lakes))
        ripple = 0.011 * raster.noise((recipe.seed, 0), 0.06, streak=3)
        islands = 0.05 + 0.09 * raster.noise((recipe.seed, 1), 0.07, streak=13)
        self._ripple = ripple
        self._sea = _shelved(~land) + ripple
        lake = _shelved(raster.inside(shapely.union_all([f.shape for f in lakes]))) + ripple
        self._lake = np.where(broken, np.minimum(lake, islands), lake)

    def hexes(self) -> dict[str, str]:
        """The hexes that are water by nature, and of which kind."""
        sea, lake, great = map(self._raster.shares, (self._sea > 0, self._lake > 0, self._great))
        found = {}
        for index, hex_ in enumerate(self._raster.hexes):
            if sea[index] > 0.5:
                found[hex_] = SEA
            elif lake[index] > (0.5 if great[index] else self._lake_share):
                found[hex_] = LAKE
        return found

    def great_lake_hexes(self) -> set[str]:
        shares = self._raster.shares(self._great)
        return {hex_ for hex_, share in zip(self._raster.hexes, shares, strict=True) if share > 0.1}

    def along(self, ends: tuple[Pair, Pair]) -> tuple[float, float]:
        """The shares of a line that lie in the sea or a great lake, and by any lake."""
        points = np.linspace(*ends, 20)
        sea, great, lake = (self._raster.sample(f, points) for f in (self._sea, self._great, self._lake))
        return float(np.mean((sea > 0) | (great > 0))), float(np.mean(lake > -NEAR_SHORE))

    def carve(self, inlets: BaseGeometry, lakes: BaseGeometry, fords: BaseGeometry) -> None:
        """Flood the first two shapes, and raise the last, blending each into the shores around it."""
        raised = self._raster.inside(fords)
        self._sea = self._blended(self._sea, binary_fill_holes(raised), inlets)  # leaves no salt ponds
        self._lake = self._blended(self._lake, raised, lakes)

    def _blended(self, field: Floats, raised: Mask, flooded: BaseGeometry) -> Floats:
        floor = depth(self._raster.inside(flooded)) + 1.6 * self._ripple
        carved = np.maximum(np.minimum(field, -depth(raised)), floor)
        return np.maximum(blur(carved, 0.05) + self._ripple, floor)

    def shores(self, terrain: Mapping[str, str], keep_dry: BaseGeometry) -> tuple[BaseGeometry, BaseGeometry]:
        """The land and its lakes, reshaped until every hex looks like its terrain."""
        raster = self._raster
        kinds = np.array([terrain[hex_] for hex_ in raster.hexes])
        ceiling = -depth(raster.inside(keep_dry))
        sea = self._fit(self._sea, ceiling, np.isin(kinds, (SEA, FROZEN_SEA)), np.zeros_like(self._great))
        inland = np.minimum(ceiling, -depth(sea) - 0.08)
        lakes = self._fit(self._lake, inland, np.isin(kinds, WATER), sea)
        return raster.trace(~sea), raster.trace(lakes)

    def _fit(self, field: Floats, ceiling: Floats, wet_hexes: Mask, already_wet: Mask) -> Mask:
        bias = np.zeros(len(wet_hexes))
        for _ in range(MOST_NUDGES):
            water = np.minimum(field + self._raster.spread(bias), ceiling) > 0
            share = self._raster.shares(water | already_wet)
            misleading = np.where(wet_hexes, share, 1 - share) < MOSTLY
            if not misleading.any():
                return water
            bias += NUDGE * misleading * np.where(wet_hexes, 1, -1)
        hexes = " ".join(np.array(self._raster.hexes)[misleading])
        raise RecipeError(f"no shore can be drawn that fits the terrain of {hexes}")


def _named(lakes: list[Feature], names: tuple[str, ...]) -> BaseGeometry:
    if unknown := set(names) - {lake.tags["name"] for lake in lakes}:
        raise RecipeError(f"water: lakes.geojson has no lake named {', '.join(sorted(unknown))}")
    return shapely.union_all([lake.shape for lake in lakes if lake.tags["name"] in names])


def _shelved(water: Mask) -> Floats:
    return blur(DEEPEST * np.tanh(depth(water) / DEEPEST), 0.02)
