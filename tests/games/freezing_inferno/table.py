"""Positions on a small map of their own, and a player's way of looking at them.

No house value is in play: the map, combat tables, calendar, diplomacy track and set-ups all come from here.
Odd columns lie lower, so 0505 touches 0504, 0506, 0405, 0406, 0605 and 0606.
"""

from tests.games import table

BUYING_ROUNDS = (3, 5, 7, 8)
LEAGUE = """space,start,finland loses,finland gains
red,no,1,
even,yes,0,
blue,no,0,infantry 4
bluest,no,0,infantry 4; tank 3; fighter 2
"""
NO_SETUPS = "side,title,infantry,artillery,tank,fighter,bomber,aa,hq"
_MAP_KEYS = ("size", "terrain", "countries", "roads", "cities", "airports")
_MODULES = ("weather", "technology", "diplomacy")


def calendar(effects=""):
    """One card for each round, so that drawing it takes a roll of 1."""
    rows = (f"{n},Winter,Quiet,{'yes' if n in BUYING_ROUNDS else 'no'},{effects}," for n in range(1, 9))
    return "\n".join(["round,period,title,reinforcements,effects,text", *rows])


def by_roll(*results):
    """A combat table of one column, for rolls from 1 up."""
    return "\n".join(["roll,0", *(f"{roll},{result}" for roll, result in enumerate(results, 1))])


def position(*units, result="-/-", air_result="-/-", effects="", modules="", traced=False, **keys):
    """Units are in supply unless they say otherwise, or supply is `traced`."""
    tables = {
        "ground_combat": by_roll(result),
        "air_combat": by_roll(air_result),
        "calendar": calendar(effects),
        "diplomacy": LEAGUE,
        "setups": NO_SETUPS,
    }
    document = {
        "game": "freezing-inferno",
        "seed": 1,
        "card": "Quiet",
        "units": [unit if traced or "supplied" in unit else f"{unit} supplied" for unit in units],
        "map": {"size": (9, 12)} | {key: keys.pop(key) for key in _MAP_KEYS if key in keys},
        "tables": tables | keys.pop("tables", {}),
        "options": {name: name in modules.split() for name in _MODULES} | keys.pop("options", {}),
    }
    return Table(table.game_from(document | keys))


class Table(table.Table):
    @property
    def units(self):
        """The hex and Strength of each unit, by its id."""
        return {piece.id: (piece.hex, piece.strength) for piece in self.view.scene.pieces}

    def figure(self, id_, label):
        return next(int(fact.value.split()[0]) for fact in self.piece(id_).facts if fact.label == label)

    def cost(self, hex_):
        return int(self.offer(f"move {hex_}").cost)

    def modifier(self, action):
        return sum(int(value.split()[0]) for value in self.odds(action).values() if "on the die" in value)

    @property
    def income(self):
        """The USSR's, then Finland's."""
        return tuple(map(int, self.panel("Military Capacity").rows[0][1:]))

    @property
    def funds(self):
        return tuple(map(int, self.panel("Military Capacity").rows[1][1:]))
