"""The terrain of each hex, from the water, the recipe's regions and seeded noise."""

import random
import statistics
from collections.abc import Mapping

import shapely
from shapely import Polygon

from tools.mapmaker.geography import Geography
from tools.mapmaker.grid import Grid
from tools.mapmaker.recipe import Recipe
from tools.mapmaker.waters import WATER


def paint(recipe: Recipe, geography: Geography, grid: Grid, water: Mapping[str, str]) -> dict[str, str]:
    """Each region in turn takes its share of the hexes within its outline."""
    terrain = {hex_: water.get(hex_, recipe.ground) for hex_ in grid.centres}
    for region in recipe.regions:
        outline = geography.traced(Polygon(region.outline))
        within = [hex_ for hex_, centre in grid.centres.items() if shapely.contains_xy(outline, *centre)]
        # Ranked before the water is left out, so that a change to one hex changes no other.
        within.sort(key=lambda hex_: _clumped_noise(grid, hex_, f"{recipe.seed} {region.name}"))
        for hex_ in within[: round(region.share * len(within))]:
            if terrain[hex_] in region.replaces if region.replaces else terrain[hex_] not in WATER:
                terrain[hex_] = region.terrain
    return terrain


def _clumped_noise(grid: Grid, hex_: str, seed: str) -> float:
    own, *around = (random.Random(f"{seed} {h}").random() for h in (hex_, *grid.neighbours(hex_)))
    return own + 3 * statistics.fmean(around or [own])
