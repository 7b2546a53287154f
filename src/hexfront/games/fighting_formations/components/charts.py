"""The Order Matrix, and the tables for melee, barrages and fortifications."""

import re
from collections.abc import Mapping
from typing import get_args

from msgspec import Struct

from hexfront.engine.pack import Pack
from hexfront.errors import BadInput, quoted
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
from hexfront.packs.read.tables import Row, Table

_TERRAINS = ("building", "trench", "crater", "woods", "rough", "field", "open")


class Weapon(Struct, frozen=True):
    """A row of the Barrage Table (26.3)."""

    aircraft: bool
    numbers: dict[str, int]  # a target that it cannot harm has none
    terrain: dict[str, int]


def read_matrix(pack: Pack) -> dict[str, tuple[str, ...]]:
    """Each side's orders from the first row up. A Support order is written with its cards: support-2."""
    rows = Table(pack, "matrix.csv", ("row", *SIDES)).keyed("row", [str(n + 1) for n in range(ROWS)])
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
    return {column: row.whole(column, 2, 99) for column in columns if not row.blank(column)}


def read_melee(pack: Pack, types: Mapping[str, UnitType]) -> dict[str, dict[str, dict[str, int]]]:
    """By side, firer and target: the number to reach, unless the table has a dash (34.21)."""
    names = {side: [t.id for t in types.values() if t.side == side and t.squads == 1] for side in SIDES}
    tables = {}
    for side in SIDES:
        targets = names[ENEMY[side]]
        rows = Table(pack, f"{side}_melee.csv", ("firer", *targets)).keyed("firer", [*names[side], "mines"])
        tables[side] = {firer: _numbers(row, targets) for firer, row in rows.items()}
    return tables


def read_weapons(pack: Pack) -> dict[str, Weapon]:
    kinds, targets = ("artillery", "aircraft"), (*BARRAGE_CLASSES, *OBSTACLES, *SHELTERS)
    ground = Table(pack, "barrage_terrain.csv", ("terrain", *kinds))
    terrain = {
        kind: {row.choice("terrain", _TERRAINS): row.whole(kind, -40, 40) for row in ground} for kind in kinds
    }
    weapons: dict[str, Weapon] = {}
    for row in Table(pack, "barrage.csv", ("weapon", "kind", *targets)):
        name, kind = " ".join(row.words("weapon")), row.choice("kind", kinds)
        if name in weapons:
            raise row.error("weapon", f"{quoted(name)} has a row already.")
        weapons[name] = Weapon(kind == "aircraft", _numbers(row, targets), terrain[kind])
    if "mortars" not in weapons:
        raise BadInput("barrage.csv: there is no row for mortars, which units with the Barrage action use.")
    return weapons


def read_accuracy(pack: Pack) -> tuple[tuple[int, ...], ...]:
    """For each roll from 1 up, the steps that the spotting round drifts (26.2)."""
    table = Table(pack, "accuracy.csv", ("roll", "drift"))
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
    table = Table(pack, "fortifications.csv", ("fortification", "cover", "bracketed cover"))
    rows = table.keyed("fortification", SHELTERS)
    return {
        kind: (row.whole("cover", 0, 40), row.whole("bracketed cover", 0, 40)) for kind, row in rows.items()
    }


def read_values(pack: Pack) -> dict[str, int]:
    rows = Table(pack, "values.csv", ("name", "value")).keyed("name", ("bog roll", "unit barrage accuracy"))
    return {name: row.whole("value", 0, 20) for name, row in rows.items()}
