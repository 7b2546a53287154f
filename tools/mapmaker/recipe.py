"""What a map's TOML recipe may say. Lengths are in hex units, and outlines are (longitude, latitude)."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

Pair = tuple[float, float]
Share = Annotated[float, Meta(ge=0, le=1)]
Extent = Annotated[int, Meta(ge=1, le=99)]  # a hex number has two digits for each


class RecipeError(Exception):
    """The recipe asks for a map that cannot be built."""


class Table(Struct, forbid_unknown_fields=True):
    pass


class Layout(Table):
    columns: Extent
    rows: Extent
    projection: str  # a PROJ string that gives kilometres
    km_per_hex: Annotated[float, Meta(gt=0)]
    origin_km: Pair  # the projected point that lands on (0, 0)


class Pin(Table):
    """Sends a place or a (longitude, latitude) to a hex centre or an (x, y). With no `to`, it stays put."""

    at: str | Pair
    to: str | Pair | None = None


class Water(Table):
    great_lakes: tuple[str, ...]  # they belong to no country
    broken_lakes: tuple[str, ...]  # drawn too solid in the source, so given islands and inlets
    lake_share: Share  # a hex with this much of a lesser lake is a lake hex
    rivers: tuple[str, ...]  # the kinds to draw


class Countries(Table):
    period: str
    sides: dict[str, str]  # a country at war, and its side; the others are neutral


class Region(Table):
    name: str
    terrain: str
    outline: Annotated[tuple[Pair, ...], Meta(min_length=3)]
    share: Share = 1.0
    replaces: tuple[str, ...] = ()  # if empty, any land


class Route(Table):
    name: str
    via: Annotated[tuple[str, ...], Meta(min_length=2)]  # it passes near places, and through hex numbers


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
