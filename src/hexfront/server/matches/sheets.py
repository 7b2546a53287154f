"""Maps and charts as JSON, drawn once for all the games that begin alike."""

from collections import OrderedDict

from msgspec.json import encode

from hexfront import Game
from hexfront.packs.check.provenance import marked_sheet

SHEETS_KEPT = 16

_sheets: OrderedDict[tuple[str, bytes], bytes] = OrderedDict()


def encoded_sheet(game: Game) -> bytes:
    # The first state counts too, since a scenario may generate its map.
    key = game.pack.digest, encode((game.setup, game.first_snapshot().state))
    _sheets[key] = sheet = _sheets.pop(key, None) or encode(marked_sheet(game))
    if len(_sheets) > SHEETS_KEPT:
        _sheets.popitem(last=False)
    return sheet
