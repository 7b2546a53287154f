"""The Terrain Chart (24)."""

from typing import get_args

from msgspec import Struct

from hexfront.engine.pack import Pack
from hexfront.engine.pack_columns import PackColumns, Range
from hexfront.errors import quoted
from hexfront.games.fighting_formations.constants import MP, Mobility
from hexfront.packs.read.cells import number_in
from hexfront.packs.read.tables import Row, read_table

TYPES = ("building", "trench", "crater", "woods", "rough", "field", "open")  # by precedence (24.1)
BARRIERS = ("bocage", "stream", "obstacle")  # the features that lie along a hexside
WITH_FOOTPRINT = ("building", "woods", "rough", "field")
CLOSE = ("building", "woods")  # shut to vehicles where the art covers the centre dot (24.9)
LOWEST, HIGHEST = -1, 4  # 24.5
TITLES = {
    "building": "building",
    "trench": "trench",
    "crater": "crater",
    "woods": "woods",
    "rough": "rough",
    "field": "field",
    "open": "open ground",
    "bocage": "bocage",
    "stream": "stream",
    "obstacle": "tank obstacle",
}
_MOST_MP = 40
COLUMNS: PackColumns = {
    "terrain.csv": {
        "terrain": "key",
        **dict.fromkeys(get_args(Mobility), "words"),
        "cover": Range(0, 20),
        "barrage cover": Range(0, 20),
        "los": ("clear", "hindrance", "obstacle"),
        "hindrance": Range(2, 20),
    }
}


class Ground(Struct, frozen=True):
    """A line of the chart. The cost of a barrier, or of a level uphill, adds to that of the hex."""

    cost: dict[str, int]  # in quarters, by mobility; impassable to any that is missing
    cover: int
    barrage_cover: int
    obstacle: bool
    hindrance: int  # 0 for none


def read_chart(pack: Pack) -> dict[str, Ground]:
    names = (*TYPES, *BARRIERS, "road", "uphill", "along trench")
    rows = read_table(pack, "terrain.csv", COLUMNS).keyed("terrain", names)
    return {name: _ground(name, rows[name]) for name in names}


def _ground(name: str, row: Row) -> Ground:
    views = ["clear"]
    if name in (*WITH_FOOTPRINT, *BARRIERS):
        views.append("hindrance")
    if name in WITH_FOOTPRINT:
        views.append("obstacle")
    view = row.choice("los", views)
    if view != "hindrance" and not row.blank("hindrance"):
        raise row.error("hindrance", "Only terrain whose LOS is 'hindrance' has a number here.")
    return Ground(
        {
            mobility: _quarters(row, mobility, free=name in (*BARRIERS, "uphill"))
            for mobility in get_args(Mobility)
            if row.words(mobility) != ["impassable"]
        },
        row.whole("cover"),
        row.whole("barrage cover"),
        view == "obstacle",
        row.whole("hindrance") if view == "hindrance" else 0,
    )


def _quarters(row: Row, column: str, *, free: bool) -> int:
    cost = number_in(row.cells[column])
    if cost is None or (cost * MP).denominator != 1 or not (0 if free else 1) <= cost * MP <= _MOST_MP * MP:
        raise row.error(
            column,
            f"{quoted(row.cells[column])} is not 'impassable' or a cost "
            f"from {0 if free else 1 / MP} to {_MOST_MP} MP, in steps of {1 / MP}.",
        )
    return int(cost * MP)
