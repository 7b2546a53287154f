"""Reading the tables that operational maps share: hexes, hexsides and routes."""

from collections.abc import Collection, Container, Iterable
from itertools import pairwise

from hexfront.engine.pack import Pack
from hexfront.engine.pack_columns import PackColumns
from hexfront.errors import BadInput
from hexfront.hexmap.coordinates import Hex
from hexfront.packs.read.cells import plain_word
from hexfront.packs.read.tables import Row, read_table
from hexfront.view.text import token

Link = tuple[Hex, Hex]
Route = tuple[str, tuple[Hex, ...]]  # road or rail, and its hexes in order
ROUTE_COLUMNS: PackColumns = {"routes.csv": {"kind": ("road", "rail"), "hexes": "chain"}}


def read_hexes(pack: Pack, columns: PackColumns) -> dict[Hex, Row]:
    """The one row that each hex of the map has."""
    rows: dict[Hex, Row] = {}
    for row in read_table(pack, "hexes.csv", columns):
        if rows.setdefault(hex_ := row.hex("hex"), row) is not row:
            raise row.error("hex", f"Hex {token(hex_)} has a row already.")
    if not rows:
        raise BadInput("hexes.csv has no hexes.")
    return rows


def waters_in(row: Row) -> tuple[str, ...]:
    return tuple(filter(None, map(plain_word, row.cells["waters"].split(";"))))


def read_hexsides(pack: Pack, columns: PackColumns, on_map: Collection[Hex]) -> dict[Link, str]:
    """What lies between two hexes, under both orders of the pair."""
    hexsides: dict[Link, str] = {}
    for row in read_table(pack, "hexsides.csv", columns):
        if len(hexes := row.chain("hexes", on_map)) != 2:
            raise row.error("hexes", "A hexside lies between two hexes.")
        (a, b), kind = hexes, row.choice("kind")
        if hexsides.get((a, b), kind) != kind:
            raise row.error("hexes", f"An earlier row makes this a {hexsides[a, b]} hexside.")
        hexsides[a, b] = hexsides[b, a] = kind
    return hexsides


def read_routes(
    pack: Pack, on_map: Collection[Hex], land: Container[Hex], hexsides: dict[Link, str]
) -> list[Route]:
    routes: list[Route] = []
    for row in read_table(pack, "routes.csv", ROUTE_COLUMNS):
        if len(hexes := row.chain("hexes", on_map)) < 2:
            raise row.error("hexes", "A road or railway needs two hexes or more.")
        for hex_ in hexes:
            if hex_ not in land:
                raise row.error("hexes", f"{token(hex_)} is water, so no road or railway runs there.")
        for a, b in pairwise(hexes):
            if hexsides.get((a, b)) == "sea":
                raise row.error("hexes", f"Open sea lies between {token(a)} and {token(b)}.")
        routes.append((row.choice("kind"), hexes))
    return routes


def free_site(row: Row, on_map: Collection[Hex], land: Container[Hex], taken: Container[Hex]) -> Hex:
    """The hex of a row of places.csv."""
    hex_ = row.hex("hex", on_map)
    if hex_ in taken or hex_ not in land:
        raise row.error("hex", f"{token(hex_)} is water, or holds a place already.")
    return hex_


def links(routes: Iterable[Route], *kinds: str) -> set[Link]:
    """Each step along the routes of these kinds, in both directions."""
    steps = {step for kind, hexes in routes if kind in kinds for step in pairwise(hexes)}
    return steps | {(b, a) for a, b in steps}
