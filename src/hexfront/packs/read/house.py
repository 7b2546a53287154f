"""A game's house pack, with the notes of its manifest and the columns of each table."""

import tomllib
from functools import cache
from itertools import chain
from typing import Any

import msgspec
from msgspec import Struct

from hexfront.engine.pack import Pack, plain_lines
from hexfront.engine.rules import Rules
from hexfront.packs.read.cells import keyword
from hexfront.packs.read.columns import Column, Declaration, Names, Range, TableSchema
from hexfront.packs.read.tables import Table
from hexfront.view.scene import Source

MANIFEST = "pack.toml"


class Component(Struct, frozen=True, forbid_unknown_fields=True):
    source: Source
    title: str
    about: str = ""
    columns: dict[str, Declaration] = {}  # those that the house table has are required
    others: Declaration = "words"  # the columns that an owner may add or remove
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
    tables = {
        file: Table(house_pack(rules), file, list(component.columns)[:1], raw=True)
        for file, component in components(rules).items()
        if file.endswith(".csv")
    }

    def names(file: str, column: str) -> list[str]:
        return [keyword(row.cells[column]) for row in tables[file]]

    def column_of(file: str, name: str, declared: Declaration) -> Column:
        if isinstance(declared, Range):
            return Column("whole", low=declared.low, high=declared.high)
        if declared == "key":
            return Column("choice", tuple(dict.fromkeys(names(file, name))))
        if isinstance(declared, str):
            return Column(declared)
        lists = (
            names(f"{each.table}.csv", each.column) if isinstance(each, Names) else [each]
            for each in declared
        )
        return Column("choice", tuple(dict.fromkeys(chain.from_iterable(lists))))

    def schema_of(file: str) -> TableSchema:
        component, header = components(rules)[file], tables[file].columns
        declared = dict.fromkeys(header, component.others) | component.columns
        return TableSchema(
            tuple(name for name in component.columns or header if name in header),
            {name: column_of(file, name, each) for name, each in declared.items() if each != "words"},
        )

    return {file: schema_of(file) for file in tables}
