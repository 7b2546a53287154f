"""A game's house pack, with the notes of its manifest and the columns of each table."""

import tomllib
from functools import cache
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct

from hexfront.engine.pack import Pack, plain_lines
from hexfront.engine.pack_columns import OTHERS, Columns, Names, PlainKind, Range
from hexfront.engine.rules import Rules
from hexfront.packs.read.columns import Column, TableSchema
from hexfront.packs.read.tables import Table, names_in
from hexfront.view.scene import Source

MANIFEST = "pack.toml"


class Component(Struct, frozen=True, forbid_unknown_fields=True):
    source: Source
    title: str
    about: str = ""
    # For the editor.
    fresh: dict[str, str] = {}  # what a new row starts with
    anew: tuple[dict[str, str], ...] | None = None  # if the table belongs to the map: its rows on a new one
    paints: str = ""  # the terrain that the hexes named in it must have
    places: tuple[str, str] | None = None  # if it places a scenario's units: the columns for what and where


@cache
def components(rules: Rules[Any]) -> dict[str, Component]:
    """By file."""
    manifest = tomllib.loads((rules.house_folder / MANIFEST).read_text(encoding="utf-8"))
    return msgspec.convert(manifest, dict[str, Component])


@cache
def house_pack(rules: Rules[Any]) -> Pack:
    sources = {name: component.source for name, component in components(rules).items()}
    return Pack(
        {name: plain_lines((rules.house_folder / name).read_text("utf-8")) for name in sources}, sources
    )


@cache
def house_schemas(rules: Rules[Any]) -> dict[str, TableSchema]:
    """By file."""
    pack = house_pack(rules)
    files = (file for file in pack.files if file.endswith(".csv"))
    return {file: _schema(pack, file, rules.pack_columns.get(file, {})) for file in files}


def _schema(pack: Pack, file: str, columns: Columns) -> TableSchema:
    """The declared columns that the house table has are required."""
    header = Table(pack, file, list(columns)[:1], raw=True).columns
    declared = dict.fromkeys(header, columns.get(OTHERS, "words")) | columns
    return TableSchema(
        tuple(name for name in columns or header if name in header),
        {
            name: _column(pack, (names_in(file, name),) if each == "key" else each)
            for name, each in declared.items()
            if each != "words" and name != OTHERS
        },
    )


def _column(pack: Pack, declared: PlainKind | Range | tuple[str | Names, ...]) -> Column:
    if isinstance(declared, Range):
        return Column("whole", low=declared.low, high=declared.high)
    if isinstance(declared, str):
        return Column(declared)
    lists = ([each] if isinstance(each, str) else each(pack) for each in declared)
    return Column("choice", tuple(dict.fromkeys(chain.from_iterable(lists))))
