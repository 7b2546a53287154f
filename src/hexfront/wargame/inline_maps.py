"""Reading the parts of a position that every game's positions have."""

import csv
import io
from collections.abc import Collection, Container, Iterable
from typing import Annotated, Any, TypeVar

import msgspec

from hexfront.errors import BadInput, quoted, unknown
from hexfront.hexmap.coordinates import MAX_ROW, Hex, parse_hex

T = TypeVar("T")
Length = Annotated[int, msgspec.Meta(ge=1, le=MAX_ROW)]


class Countryside(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What the inline maps of operational games share. A game adds its countries, and reads the places."""

    size: tuple[Length, Length]  # columns and rows, all clear unless named below
    terrain: dict[str, str] = {}
    waters: dict[str, str] = {}
    places: tuple[str, ...] = ()
    roads: tuple[str, ...] = ()
    rails: tuple[str, ...] = ()
    hexsides: dict[str, tuple[str, ...]] = {}

    def ground(self, kinds: Iterable[str]) -> dict[Hex, str]:
        """The terrain of every hex."""
        terrain = dict.fromkeys(rectangle(*self.size), "clear")
        for kind, hexes in self.terrain.items():
            terrain |= dict.fromkeys(hexes_in(hexes, one_of("terrain", kind, kinds), terrain), kind)
        return terrain

    def waters_of(self, on_map: Collection[Hex]) -> dict[Hex, str]:
        """Each hex's cell in the `waters` column."""
        waters = {name: set(hexes_in(hexes, name, on_map)) for name, hexes in self.waters.items()}
        return {at: ";".join(name for name in waters if at in waters[name]) for at in on_map}

    def line_files(self, on_map: Collection[Hex], hexside_kinds: Iterable[str]) -> dict[str, str]:
        routes = [*(("road", each) for each in self.roads), *(("rail", each) for each in self.rails)]
        sides = [
            (one_of("hexside", kind, hexside_kinds), pair)
            for kind, pairs in self.hexsides.items()
            for pair in pairs
        ]
        for kind, hexes in (*routes, *sides):
            hexes_in(hexes, kind, on_map)
        return {"routes.csv": as_csv("kind,hexes", routes), "hexsides.csv": as_csv("kind,hexes", sides)}


def read_keys(document: dict[str, Any], shape: type[T]) -> T:
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        raise BadInput(f"The position cannot be read: {error}") from None


def rectangle(columns: int, rows: int) -> list[Hex]:
    return [column * 100 + row for column in range(1, columns + 1) for row in range(1, rows + 1)]


def hexes_in(text: str, where: str, on_map: Container[Hex | None]) -> list[Hex]:
    for word in text.split():
        if parse_hex(word) not in on_map:
            raise BadInput(f"In the position's {where}, {quoted(word)} is not a hex of the map.")
    return [int(word) for word in text.split()]


def one_of(what: str, name: str, names: Iterable[str]) -> str:
    names = list(names)
    if name not in names:
        raise BadInput(f"In the position: {unknown(what, name, names)}")
    return name


def as_csv(header: str, rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header.split(","), *rows])
    return text.getvalue()
