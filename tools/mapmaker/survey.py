"""A recipe worked out into hexes: each one's terrain and country, the hexsides, and the routes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import shapely

from tools.mapmaker.chains import Network
from tools.mapmaker.frontier import CLOSED, NEUTRAL, ChainFrontier, Frontier
from tools.mapmaker.geography import Geography
from tools.mapmaker.grid import Grid, Hexside
from tools.mapmaker.hexsides import find_hexsides
from tools.mapmaker.raster import Raster
from tools.mapmaker.recipe import Recipe, RecipeError
from tools.mapmaker.terrain import paint
from tools.mapmaker.waters import LAKE, SEA, WATER, Waters


class Survey:
    def __init__(self, recipe: Recipe, sites: Mapping[str, str]) -> None:
        """`sites` gives the terrain of the hexes that the game builds on, such as its cities."""
        self.recipe = recipe
        self.grid = grid = Grid(recipe.layout.columns, recipe.layout.rows, recipe.layout.first_row)
        self.geography = Geography(recipe, grid)
        terrain_overrides = dict(self._overrides(recipe.overrides.terrain, "overrides.terrain"))
        country_overrides = dict(self._overrides(recipe.overrides.country, "overrides.country"))
        self.frontier = (Frontier if recipe.hexsides else ChainFrontier)(
            recipe.countries, self.geography, grid
        )
        self.waters = Waters(recipe, self.geography, Raster(grid))

        great = self.waters.great_lake_hexes()
        water = self.waters.hexes()
        if isinstance(self.frontier, ChainFrontier):
            for hex_ in set(self.frontier.chain) - great:
                if water.get(hex_) == LAKE:
                    del water[hex_]
        self.terrain = paint(recipe, self.geography, grid, water) | terrain_overrides
        self.terrain |= {grid.checked(hex_, kind): kind for hex_, kind in sites.items()}

        land = shapely.union_all([feature.shape for feature in self.geography.layer("land")])
        self.country = {hex_: self.frontier.country(hex_, land) for hex_ in grid.centres} | country_overrides
        self.mainland = mainland = self._sink_islands()
        for hex_, kind in self.terrain.items():
            if kind in WATER and (kind != LAKE or hex_ in great):
                self.country[hex_] = ""

        self.hexsides: dict[Hexside, str] = {}
        if recipe.hexsides:
            self.hexsides = find_hexsides(recipe.hexsides, self.geography, grid, self.waters, mainland)

        network = Network(grid, self.geography, {side for side, kind in self.hexsides.items() if kind == SEA})
        all_land = {hex_ for hex_, kind in self.terrain.items() if kind not in WATER}
        self.routes: dict[str, list[str]] = {}
        for route in recipe.routes:
            if route.name in self.routes:
                raise RecipeError(f"routes: two are named {route.name}")
            self.routes[route.name] = network.lay(route, all_land if route.abroad else mainland)

    def in_play(self, hex_: str) -> bool:
        return self.country[hex_] not in (NEUTRAL, CLOSED)

    def check_places(self, places: Sequence[tuple[str, str]]) -> None:
        """Each place, given by its hex and name, must have a land hex to itself."""
        crowding = Counter(hex_ for hex_, _ in places)
        for hex_, name in places:
            if self.terrain[self.grid.checked(hex_, name)] in WATER:
                raise RecipeError(f"{name} is in {hex_}, which is water")
            if crowding[hex_] > 1:
                raise RecipeError(f"{name} shares {hex_} with another place")

    def _overrides(self, table: Mapping[str, str], where: str) -> Iterator[tuple[str, str]]:
        seen = set()
        for value, hexes in table.items():
            for hex_ in hexes.split():
                if hex_ in seen:
                    raise RecipeError(f"{where}: {hex_} is listed twice")
                seen.add(hex_)
                yield self.grid.checked(hex_, where), value

    def _sink_islands(self) -> set[str]:
        """Turn to water the land that no army could walk to, and return the rest."""
        land = {hex_ for hex_, kind in self.terrain.items() if kind not in WATER and self.in_play(hex_)}
        mainland: set[str] = set()
        for hex_ in sorted(land):
            if hex_ not in mainland:
                mainland = max(mainland, self.grid.connected(hex_, land), key=len)
        for hex_ in sorted(land - mainland):
            around = {self.terrain[neighbour] for neighbour in self.grid.neighbours(hex_)}
            self.terrain[hex_] = LAKE if LAKE in around else SEA
        return mainland
