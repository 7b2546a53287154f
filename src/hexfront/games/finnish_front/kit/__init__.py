"""The components of a pack, read, checked and ready for the rules."""

from functools import lru_cache

from hexfront.core.hexes import Hex, label
from hexfront.core.pack import Pack
from hexfront.games.finnish_front.kit import charts
from hexfront.games.finnish_front.kit.board import Board
from hexfront.games.finnish_front.kit.counters import read_counters, read_setups
from hexfront.games.finnish_front.kit.going import Going
from hexfront.games.finnish_front.terms import AIRLIFT, AXIS, COMMANDS, SIDES, SOVIET, TABLES
from hexfront.packs.banded import Banded, percent_headings
from hexfront.packs.tables import read_art


class Kit:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.board = Board(pack)
        self.art = read_art(pack)
        self.terrain = charts.read_terrain(pack)
        self.going = Going(self.board, self.terrain)
        self.turns = charts.read_turns(pack)
        self.events = charts.read_events(pack)
        self.tables = {name: Banded(pack, f"{name}.csv", charts.read_result) for name in TABLES}
        self.columns = {name: percent_headings(table.floors) for name, table in self.tables.items()}
        self.counters = read_counters(pack, len(self.turns))
        self.markers = [counter for counter in self.counters.values() if not counter.command]
        self.land_units = {
            side: [each.id for each in self.counters.values() if each.command and each.side == side]
            for side in SIDES
        }
        self.members = {
            command: [id_ for id_, counter in self.counters.items() if counter.command == command]
            for command in COMMANDS
        }
        self.suppliers = {
            side: [
                each
                for each in self.counters.values()
                if each.side == side and each.type in ("supply", AIRLIFT)
            ]
            for side in SIDES
        }
        self.conversions = [counter for counter in self.counters.values() if counter.replaces]
        self.engineers = [id_ for id_, counter in self.counters.items() if counter.type == "engineer"]
        self.unarmed = {
            side: [
                id_
                for id_, each in self.counters.items()
                if each.side == side and each.command and not each.combat
            ]
            for side in SIDES
        }
        self.first_control = {label(at): self._first_holder(at) for at in self.board.places}
        self.setups = read_setups(pack, self.counters, self.board.terrain)

    def _first_holder(self, at: Hex) -> str:
        """21.27, 21.28"""
        leased = self.board.areas["hango"] & self.board.grid.bit[at]
        return SOVIET if leased or self.board.region[at] in ("ussr", "occupied") else AXIS


@lru_cache(maxsize=16)
def kit_for(pack: Pack) -> Kit:
    return Kit(pack)
