"""Boards for the tests of maps and sight."""

from importlib.resources import files

from hexfront.engine.pack import Pack
from hexfront.games.fighting_formations.components.board import Board
from hexfront.games.fighting_formations.editing.inline_map import InlineMap, map_files

_FOLDER = files("hexfront.games") / "fighting_formations" / "house"
HOUSE = Pack(
    {file.name: file.read_text(encoding="utf-8") for file in _FOLDER.iterdir() if file.name.endswith(".csv")},
    {},
)


def sketched(size=(9, 9), **keys):
    return HOUSE.replacing(map_files(InlineMap(size, **keys), "test"))


def board(size=(9, 9), **keys):
    return Board(sketched(size, **keys), "test")
