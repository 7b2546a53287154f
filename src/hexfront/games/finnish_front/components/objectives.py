"""Victory conditions that a scenario has in place of the published ones (21.4)."""

from collections.abc import Collection

from msgspec import Struct

from hexfront.engine.pack import Pack
from hexfront.engine.pack_columns import PackColumns
from hexfront.games.finnish_front.components.board import Board
from hexfront.games.finnish_front.constants import SIDES
from hexfront.hexmap.hex_sets import HexSet
from hexfront.packs.read.tables import read_table
from hexfront.view.text import token

FILE = "objectives.csv"
CONDITIONS = 3  # for each side
COLUMNS: PackColumns = {
    FILE: {"scenario": "words", "side": SIDES, "condition": "words", "hexes": "hexes", "need": "words"}
}


class Objective(Struct, frozen=True):
    side: str
    text: str
    places: HexSet
    need: int


def read_objectives(pack: Pack, board: Board, scenarios: Collection[str]) -> dict[str, list[Objective]]:
    found: dict[str, list[Objective]] = {id_: [] for id_ in scenarios}
    for row in read_table(pack, FILE, COLUMNS):
        own, side = found[row.choice("scenario", scenarios)], row.choice("side")
        hexes = row.hexes("hexes", board.terrain)
        if empty := [at for at in hexes if at not in board.places]:
            raise row.error("hexes", f"{token(empty[0])} has no city or town to control.")
        if not hexes:
            raise row.error("hexes", "Name the cities and towns that count.")
        if sum(each.side == side for each in own) == CONDITIONS:
            raise row.error("side", f"A side has at most {CONDITIONS} conditions.")
        text, need = row.text("condition"), row.whole("need", 1, len(set(hexes)))
        own.append(Objective(side, text, board.grid.set_of(hexes), need))
    return found
