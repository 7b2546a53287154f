"""What a map's TOML recipe may say. Lengths are in hex units, and outlines are (longitude, latitude)."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

Pair = tuple[float, float]
Weights = tuple[float, float, float]  # of kilometres east, kilometres north, and 1
Share = Annotated[float, Meta(ge=0, le=1)]
Extent = Annotated[int, Meta(ge=1, le=99)]  # a hex number has two digits for each


class RecipeError(Exception):
    """The recipe asks for a map that cannot be built."""


class Table(Struct, forbid_unknown_fields=True):
    pass


GameTable = TypeVar("GameTable", bound=Table)


class Layout(Table):
    columns: Extent
    rows: Extent
    projection: str  # a PROJ string that gives kilometres
    km_per_hex: Annotated[float, Meta(gt=0)] | None = None
    origin_km: Pair = (0, 0)  # the projected point that lands on (0, 0)
    affine: tuple[Weights, Weights] | None = None  # for x and for y, in place of those two
    first_row: Extent = 1
    pin_file: str | None = None  # in the geodata; the recipe's own pins are added to it

    def __post_init__(self) -> None:
        if (self.km_per_hex is None) == (self.affine is None):
            raise ValueError("give either km_per_hex or affine")
        if self.first_row > self.rows:
            raise ValueError("first_row is past the last of the rows")


class Pin(Table):
    """Sends a place or a (longitude, latitude) to a hex centre or an (x, y). With no `to`, it stays put."""

    at: str | Pair
    to: str | Pair | None = None


class Water(Table):
    great_lakes: tuple[str, ...]  # they belong to no country
    broken_lakes: tuple[str, ...]  # drawn too solid in the source, so given islands and inlets
    lake_share: Share  # a hex with this much of a lesser lake is a lake hex
    rivers: tuple[str, ...] = ()  # the kinds to draw in their true courses, as scenery


class Hexsides(Table):
    """For a game in which rivers, shores and borders lie between hexes."""

    rivers: tuple[str, ...]  # by name
    lake_share: Share  # a side with this much of its length by a lake is a lake hexside
    sea_share: Share  # the same, for the sea and the great lakes
    overrides: dict[Literal["river", "lake", "sea", "dry"], str] = {}  # as in "2008/2009 2109/2110"


class Cession(Table):
    """The land that one country had in an earlier period, and that another has now."""

    name: str  # its hexes' country
    period: str
    lost_by: str
    held_by: str


class Countries(Table):
    period: str
    sides: dict[str, str]  # a country at war, and what the hexes call it; the others are neutral
    closed: tuple[str, ...] = ()  # out of play, even to rules about neutrals
    joined: dict[str, str] = {}  # a territory, and the country that it counts as part of
    ceded: Cession | None = None


class Region(Table):
    name: str
    terrain: str
    outline: Annotated[tuple[Pair, ...], Meta(min_length=3)]
    share: Share = 1.0
    replaces: tuple[str, ...] = ()  # if empty, any land


class Route(Table):
    name: str
    via: Annotated[tuple[str, ...], Meta(min_length=2)]  # it passes near places, and through hex numbers
    kind: Literal["road", "rail"] = "road"
    abroad: bool = False  # it may enter neutral countries


class Label(Table):
    text: str
    kind: Literal["country", "sea", "lake", "region"]
    at: Pair  # (x, y)
    size: float
    angle: float = 0.0


class Overrides(Table):
    """Hex numbers, space-separated, under the value that they are to have."""

    terrain: dict[str, str] = {}
    country: dict[str, str] = {}


class Recipe(Table):
    seed: Annotated[int, Meta(ge=0)]
    credit: str
    layout: Layout
    water: Water
    countries: Countries
    ground: str  # the terrain of land outside every region
    game: dict[str, Any]  # for the game's writer
    overrides: Overrides = msgspec.field(default_factory=Overrides)
    hexsides: Hexsides | None = None
    pins: tuple[Pin, ...] = ()
    regions: tuple[Region, ...] = ()
    routes: tuple[Route, ...] = ()
    labels: tuple[Label, ...] = ()
    villages: tuple[str, ...] = ()


def read_recipe(path: Path) -> Recipe:
    try:
        return msgspec.toml.decode(path.read_bytes(), type=Recipe)
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise RecipeError(str(error)) from error


def game_table(recipe: Recipe, shape: type[GameTable]) -> GameTable:
    try:
        return msgspec.convert(recipe.game, shape)
    except msgspec.ValidationError as error:
        raise RecipeError(f"game: {error}") from error


def check_names(recipe: Recipe, terrains: set[str], countries: set[str]) -> None:
    painted = {recipe.ground, *recipe.overrides.terrain, *(region.terrain for region in recipe.regions)}
    for what, used, known in (
        ("terrain", painted, terrains),
        ("country", set(recipe.overrides.country), countries),
    ):
        if unknown := used - known:
            raise RecipeError(f"{what} {min(unknown)!r} is not one of: {', '.join(sorted(known))}")
