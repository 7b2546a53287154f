"""Reading the parts of a position that every game's positions have."""

import csv
import io
from collections.abc import Container, Iterable
from typing import Annotated, Any, TypeVar

import msgspec

from hexfront.core.errors import BadInput, quoted, unknown
from hexfront.core.hexes import MAX_ROW, Hex, parse_hex

T = TypeVar("T")
Length = Annotated[int, msgspec.Meta(ge=1, le=MAX_ROW)]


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
