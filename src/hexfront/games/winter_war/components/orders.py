"""The orders of battle (25): who starts where, who comes when, and ready-made set-ups."""

from collections.abc import Collection, Iterator

from msgspec import Struct

from hexfront.engine.pack import Pack
from hexfront.engine.pack_columns import Columns, PackColumns, Range
from hexfront.errors import quoted, unknown
from hexfront.games.winter_war.components.board import Board
from hexfront.games.winter_war.components.counters import Counter
from hexfront.games.winter_war.constants import AIR, NATION, OPTIONS, SIDES, TURNS
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.packs.read.cells import plain_word
from hexfront.packs.read.tables import Row, names_in, read_table

SETUP_RADIUS = 5
_CONDITIONS = ("", *OPTIONS, *(f"not {option}" for option in OPTIONS))
_UNITS = (AIR, names_in("counters.csv", "unit"))
_ORDER: Columns = {"option": _CONDITIONS, "side": SIDES, "count": Range(0, 99), "unit": _UNITS}
COLUMNS: PackColumns = {
    "forces.csv": {"scenario": ("", names_in("scenarios.csv", "scenario")), **_ORDER, "area": "text"},
    "reinforcements.csv": {"turn": Range(1, TURNS), **_ORDER, "bracketed": "flag"},
    "setups.csv": {"side": SIDES, "title": "text", "unit": _UNITS, "hexes": "hexes"},
}


class Order(Struct, frozen=True):
    """One unit of a side's forces."""

    side: str
    unit: str
    option: str
    scenario: str = ""
    area: str = ""
    turn: int | None = 0  # none where a die decides
    bracketed: bool = False

    def applies(self, scenario: str, options: dict[str, str]) -> bool:
        name = self.option.removeprefix("not ")
        return self.scenario in ("", scenario) and (
            not name or (options[name] == "on") == (name == self.option)
        )


class Layout(Struct, frozen=True):
    title: str
    units: tuple[tuple[str, tuple[Hex, ...]], ...]  # several hexes: one for each of the unit's parts


def _units(row: Row, counters: dict[str, Counter]) -> tuple[str, str]:
    side = row.choice("side")
    return side, row.choice(
        "unit", [AIR, *(name for name, counter in counters.items() if counter.side == side)]
    )


def read_forces(
    pack: Pack, counters: dict[str, Counter], board: Board, scenarios: Collection[str]
) -> tuple[list[Order], dict[tuple[str, str], HexSet]]:
    """The starting forces, and the hexes of each area that they name."""
    orders, areas = [], {}
    for row in read_table(pack, "forces.csv", COLUMNS):
        (side, unit), area = _units(row, counters), row.text("area")
        areas[side, area] = _area(row, board) & board.home[side] & board.land
        if not areas[side, area]:
            raise row.error("area", f"No land of {NATION[side]} lies in {quoted(area)}.")
        order = Order(side, unit, row.choice("option"), row.choice("scenario", ("", *scenarios)), area)
        orders += [order] * row.whole("count")
    return orders, areas


def _area(row: Row, board: Board) -> HexSet:
    grid, hexes = board.grid, 0
    regions = {
        "anywhere": grid.everywhere,
        "north": board.arctic,
        "south": ~board.arctic,
        "fortification": board.forts,
    }
    for part in plain_word(row.cells["area"]).split(" or "):
        name = part.removeprefix("near ")
        found = regions.get(name) or board.named(name)
        if not found and name not in regions:
            names = dict.fromkeys(place.name for place in board.places.values())
            raise row.error("area", unknown("area", name, [*regions, *names]))
        hexes |= grid.spread(found, grid.everywhere, SETUP_RADIUS)[-1] if name != part else found
    return hexes


def read_schedule(pack: Pack, counters: dict[str, Counter]) -> Iterator[Order]:
    for row in read_table(pack, "reinforcements.csv", COLUMNS):
        turn = None if row.words("turn") == ["die"] else row.whole("turn")
        order = Order(
            *_units(row, counters), row.choice("option"), turn=turn, bracketed=row.flag("bracketed")
        )
        yield from [order] * row.whole("count")


def read_layouts(pack: Pack, counters: dict[str, Counter]) -> dict[str, tuple[Layout, ...]]:
    found: dict[str, dict[str, list[tuple[str, tuple[Hex, ...]]]]] = {side: {} for side in SIDES}
    for row in read_table(pack, "setups.csv", COLUMNS):
        (side, unit), hexes = _units(row, counters), row.hexes("hexes")
        if unit == AIR or len(hexes) not in (1, len(counters[unit].parts) or 1):
            raise row.error("hexes", "Give one hex for a ground unit, or one for each of its parts.")
        found[side].setdefault(row.text("title"), []).append((unit, hexes))
    return {
        side: tuple(Layout(title, tuple(units)) for title, units in found[side].items()) for side in SIDES
    }
