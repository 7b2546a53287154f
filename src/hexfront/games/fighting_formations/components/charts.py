"""The Order Matrix, and the tables for melee, barrages and fortifications."""

import re
from collections.abc import Mapping
from typing import get_args

from msgspec import Struct

from hexfront.engine.pack import Pack
from hexfront.engine.pack_columns import OTHERS, PackColumns, Range
from hexfront.errors import BadInput, quoted
from hexfront.games.fighting_formations.components.terrain import TYPES
from hexfront.games.fighting_formations.components.units import BARRAGE_CLASSES, UnitType
from hexfront.games.fighting_formations.constants import (
    ENEMY,
    FACINGS,
    OBSTACLES,
    ROWS,
    SHELTERS,
    SIDES,
    Order,
)
from hexfront.packs.read.tables import Row, read_table

_WEAPON_KINDS = ("artillery", "aircraft")
_TARGETS = (*BARRAGE_CLASSES, *OBSTACLES, *SHELTERS)
_VALUES = ("bog roll", "unit barrage accuracy")
_TO_REACH = Range(2, 99)
COLUMNS: PackColumns = {
    "matrix.csv": {"row": "key", **dict.fromkeys(SIDES, "words")},
    **{f"{side}_melee.csv": {"firer": "key", OTHERS: _TO_REACH} for side in SIDES},
    "barrage.csv": {"weapon": "words", "kind": _WEAPON_KINDS, **dict.fromkeys(_TARGETS, _TO_REACH)},
    "barrage_terrain.csv": {"terrain": TYPES, **dict.fromkeys(_WEAPON_KINDS, Range(-40, 40))},
    "accuracy.csv": {"roll": "key", "drift": "words"},
    "fortifications.csv": {"fortification": "key", "cover": Range(0, 40), "bracketed cover": Range(0, 40)},
    "values.csv": {"name": _VALUES, "value": Range(0, 20)},
}


class Weapon(Struct, frozen=True):
    """A row of the Barrage Table (26.3)."""

    aircraft: bool
    numbers: dict[str, int]  # a target that it cannot harm has none
    terrain: dict[str, int]


def read_matrix(pack: Pack) -> dict[str, tuple[str, ...]]:
    """Each side's orders from the first row up. A Support order is written with its cards: support-2."""
    rows = read_table(pack, "matrix.csv", COLUMNS).keyed("row", [str(n + 1) for n in range(ROWS)])
    return {side: tuple(_order(rows[str(n + 1)], side) for n in range(ROWS)) for side in SIDES}


def order_kind(order: str) -> str:
    """Of an order of the matrix: "support" for "support-2"."""
    return order.partition("-")[0]


def cards_drawn(support_order: str) -> int:
    return int(support_order.partition("-")[2])


def _order(row: Row, side: str) -> str:
    order = "-".join(row.words(side))
    if order == "support" or not (order in get_args(Order) or re.fullmatch("support-[1-9]", order)):
        raise row.error(side, f"{quoted(row.cells[side])} is not an order such as Fire or Support 2.")
    return order


def _numbers(row: Row, columns: list[str] | tuple[str, ...]) -> dict[str, int]:
    return {column: row.whole(column) for column in columns if not row.blank(column)}


def read_melee(pack: Pack, types: Mapping[str, UnitType]) -> dict[str, dict[str, dict[str, int]]]:
    """By side, firer and target: the number to reach, unless the table has a dash (34.21)."""
    names = {side: [t.id for t in types.values() if t.side == side and t.squads == 1] for side in SIDES}
    tables = {}
    for side in SIDES:
        targets = names[ENEMY[side]]
        rows = read_table(pack, f"{side}_melee.csv", COLUMNS, targets).keyed("firer", [*names[side], "mines"])
        tables[side] = {firer: _numbers(row, targets) for firer, row in rows.items()}
    return tables


def read_weapons(pack: Pack) -> dict[str, Weapon]:
    ground = read_table(pack, "barrage_terrain.csv", COLUMNS)
    terrain = {kind: {row.choice("terrain"): row.whole(kind) for row in ground} for kind in _WEAPON_KINDS}
    weapons: dict[str, Weapon] = {}
    for row in read_table(pack, "barrage.csv", COLUMNS):
        name, kind = " ".join(row.words("weapon")), row.choice("kind")
        if name in weapons:
            raise row.error("weapon", f"{quoted(name)} has a row already.")
        weapons[name] = Weapon(kind == "aircraft", _numbers(row, _TARGETS), terrain[kind])
    if "mortars" not in weapons:
        raise BadInput("barrage.csv: there is no row for mortars, which units with the Barrage action use.")
    return weapons


def read_accuracy(pack: Pack) -> tuple[tuple[int, ...], ...]:
    """For each roll from 1 up, the steps that the spotting round drifts (26.2)."""
    table = read_table(pack, "accuracy.csv", COLUMNS)
    rows = table.keyed("roll", [str(n + 1) for n in range(len(table.rows) or 1)])
    drifts = []
    for number in range(len(rows)):
        row = rows[str(number + 1)]
        words = [] if row.blank("drift") else row.words("drift")
        if not set(words) <= set(FACINGS) or len(words) > 9:
            raise row.error("drift", f"Write up to nine steps, each one of {', '.join(FACINGS)}.")
        drifts.append(tuple(map(FACINGS.index, words)))
    return tuple(drifts)


def read_shelters(pack: Pack) -> dict[str, tuple[int, int]]:
    table = read_table(pack, "fortifications.csv", COLUMNS)
    rows = table.keyed("fortification", SHELTERS)
    return {kind: (row.whole("cover"), row.whole("bracketed cover")) for kind, row in rows.items()}


def read_values(pack: Pack) -> dict[str, int]:
    rows = read_table(pack, "values.csv", COLUMNS).keyed("name", _VALUES)
    return {name: row.whole("value") for name, row in rows.items()}
