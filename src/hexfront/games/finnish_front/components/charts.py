"""The Terrain Effects Chart, the turn track and the High Command Table."""

from typing import get_args

from msgspec import Struct

from hexfront.engine.pack import Pack
from hexfront.errors import BadInput
from hexfront.games.finnish_front.constants import MP, SIDES, Weather
from hexfront.packs.read.tables import Row, Table

RESULTS = ("AE", "AD", "AP", "AT", "AW", "BB", "BT", "DD", "DE", "DP", "DW", "MD", "MA")
EVENTS = ("other fronts", "intelligence", "replacements", "offensive", "contingency", "quiet")
SHORT_GAME_ENDS = "short game ends"
_TURN_EVENTS = ("", "soviet withdrawal", "finnish withdrawal", "new commands", SHORT_GAME_ENDS)
_HEXES, _HEXSIDES = ("clear", "forest", "rough", "swamp", "mountain", "town", "city"), ("river", "lake")


class Effects(Struct, frozen=True):
    costs: tuple[int, int] | None  # on foot and mechanized, in half points; a place may leave it to its hex
    shift: int  # to the left
    stacking: int


class Turn(Struct, frozen=True):
    name: str
    year: int
    weather: Weather
    event: str


class Event(Struct, frozen=True):
    name: str
    side: str
    amount: int


def read_terrain(pack: Pack) -> dict[str, Effects]:
    table = Table(pack, "terrain.csv", ("terrain", "foot", "mechanized", "shift", "stacking"))
    chart = {}
    for name, row in table.keyed("terrain", (*_HEXES, *_HEXSIDES)).items():
        least = int(name in _HEXES)
        blank = name in ("town", "city") and row.blank("foot") and row.blank("mechanized")
        costs = (
            None if blank else (MP * row.whole("foot", least, 20), MP * row.whole("mechanized", least, 20))
        )
        chart[name] = Effects(costs, row.whole("shift", 0, 9), row.whole("stacking", 1, 20) if least else 0)
    return chart


def read_turns(pack: Pack) -> tuple[Turn, ...]:
    table = Table(pack, "turns.csv", ("turn", "name", "year", "weather", "event"))
    rows = table.keyed("turn", [str(number + 1) for number in range(len(table.rows) or 1)])
    turns = tuple(_turn(rows[str(number + 1)]) for number in range(len(rows)))
    if [turn.event for turn in turns].count(SHORT_GAME_ENDS) != 1:
        raise BadInput(f"turns.csv: one turn, and only one, needs the event {SHORT_GAME_ENDS!r}.")
    return turns


def _turn(row: Row) -> Turn:
    weather: Weather = row.choice("weather", get_args(Weather))
    return Turn(row.text("name"), row.whole("year", 1941, 1942), weather, row.choice("event", _TURN_EVENTS))


def read_events(pack: Pack) -> dict[int, Event]:
    table = Table(pack, "high_command.csv", ("roll", "side", "event", "amount"))
    return {
        int(roll): Event(name, "", 0)
        if (name := row.choice("event", EVENTS)) == "quiet"
        else Event(name, row.choice("side", SIDES), row.whole("amount", 1, 20))
        for roll, row in table.keyed("roll", [str(total) for total in range(2, 13)]).items()
    }


def read_result(row: Row, column: str) -> str:
    return row.choice(column, [code.lower() for code in RESULTS]).upper()
