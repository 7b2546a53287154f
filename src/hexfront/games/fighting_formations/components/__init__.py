"""The components of a pack, read, checked and ready for the rules."""

from functools import lru_cache

from hexfront.engine.pack import Pack
from hexfront.games.fighting_formations.components import board, cards, charts, scenarios, terrain, units
from hexfront.games.fighting_formations.components.cards import read_decks
from hexfront.games.fighting_formations.components.scenarios import read_scenario
from hexfront.games.fighting_formations.components.terrain_costs import TerrainCosts
from hexfront.games.fighting_formations.components.units import crews, read_hit_markers, read_units

COLUMNS = board.COLUMNS | cards.COLUMNS | charts.COLUMNS | scenarios.COLUMNS | terrain.COLUMNS | units.COLUMNS


class Components:
    def __init__(self, pack: Pack, scenario: str) -> None:
        self.pack = pack
        self.types = read_units(pack)
        self.names = {
            id_: f"{each.name} {'squad' if each.squads == 1 else 'platoon'}"
            for id_, each in self.types.items()
        }
        self.crews = crews(self.types)
        self.hits = read_hit_markers(pack)
        self.matrix = charts.read_matrix(pack)
        self.melee = charts.read_melee(pack, self.types)
        self.weapons = charts.read_weapons(pack)
        self.accuracy = charts.read_accuracy(pack)
        self.shelters = charts.read_shelters(pack)
        self.values = charts.read_values(pack)
        self.decks = read_decks(pack, self.weapons)
        self.scenario = read_scenario(pack, scenario, self.types)
        self.terrain_costs = TerrainCosts(self.scenario.board)


@lru_cache(maxsize=16)
def components_for(pack: Pack, scenario: str) -> Components:
    return Components(pack, scenario)
