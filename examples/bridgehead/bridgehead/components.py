"""The components, read from a pack."""

from functools import lru_cache

from hexfront.engine.dice import D6
from hexfront.engine.pack import Pack
from hexfront.engine.pack_columns import PackColumns
from hexfront.errors import BadInput
from hexfront.hexmap.hex_sets import Grid
from hexfront.packs.read.maps import read_hexes
from hexfront.packs.read.tables import read_table

SIDES = RED, BLUE = "red", "blue"
TERRAINS, COVER = ("clear", "forest", "town", "lake"), ("forest", "town")
RESULTS = {"a": "the attacker is lost", "n": "nothing happens", "d": "the defender is lost"}
COLUMNS: PackColumns = {
    "hexes.csv": {"hex": "hex", "terrain": TERRAINS, "unit": ("", *SIDES)},
    "combat.csv": {"roll": "key", "open": tuple(RESULTS), "cover": tuple(RESULTS)},
}


class Components:
    def __init__(self, pack: Pack) -> None:
        rows = read_hexes(pack, COLUMNS)
        self.grid = Grid(rows)
        self.source = pack.sources["hexes.csv"]
        self.terrain = {at: row.choice("terrain") for at, row in rows.items()}
        self.starts = {at: side for at, row in rows.items() if (side := row.choice("unit"))}
        self.towns = [at for at, terrain in self.terrain.items() if terrain == "town"]
        self.land = self.grid.everywhere & ~self.grid.where(self.terrain, "lake")
        if not self.towns:
            raise BadInput("hexes.csv has no town to fight for.")

        combat = read_table(pack, "combat.csv", COLUMNS)
        self.chart = combat.chart("Combat", "3", "; ".join(f"{a.upper()}: {b}" for a, b in RESULTS.items()))
        self.results = {
            (column, int(face)): row.choice(column)
            for face, row in combat.keyed("roll", [str(face) for face in D6]).items()
            for column in ("open", "cover")
        }


components_for = lru_cache(8)(Components)
