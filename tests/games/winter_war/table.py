"""Positions on a small map of their own, with charts and counters of their own: no house value is in play.

The map is 9 by 12, all clear and Finnish, with no places unless they are given.
Odd columns lie lower, so 0505 touches 0504, 0506, 0405, 0406, 0605 and 0606.
Ids go by the order in which a side's units are listed: s001, s002, f001.
"""

import pytest

from tests.games import table

FINNS = "finnish movement"
TERRAIN = """terrain,cost,ski cost,shift,helps
clear,1,1,0,both
forest,2,1,1,finnish
marsh,2,2,1,both
mountain,2,2,2,both
ice,1,1,-1,both
town,1,1,1,both
city,1,1,2,both
fortification,1,1,2,builder
river,1,1,1,both
"""
# Unit, nation, arm, size, factors, supply in thirds of a division, parts and traits.
_COUNTERS = """shock-corps,soviet,shock,corps,24-15-2,9,rifle-division rifle-division artillery tank-brigade,
big-corps,soviet,infantry,corps,20-12-2,9,rifle-division rifle-division rifle-division,south
corps,soviet,infantry,corps,12-8-2,9,rifle-division rifle-division,
rifle-division,soviet,infantry,division,6-4-2,3,rifle-regiment rifle-regiment rifle-regiment,
rifle-regiment,soviet,infantry,regiment,2-1-2,1,,amphibious
tank-corps,soviet,tank,corps,5-3-3,3,tank-brigade tank-brigade,
tank-brigade,soviet,tank,brigade,2-1-3,1,,
artillery,soviet,artillery,corps,8-3-2,3,,
naval-brigade,soviet,naval,brigade,2-2-3,1,,amphibious
nkvd,soviet,nkvd,regiment,1-1-3,1,,
ski-brigade,soviet,ski,brigade,2-2-3,1,,
cavalry,soviet,cavalry,corps,3-2-3,3,,
t28,soviet,tank,brigade,3-2-2,1,,
paratroops,soviet,paratroop,brigade,2-1-2,1,,irreplaceable
army-hq,soviet,hq,corps,0-1-2,0,,
soviet-coast,soviet,fort,regiment,0-2-0,0,,
division,finnish,infantry,division,6-6-2,0,regiment regiment regiment,south
light-division,finnish,infantry,division,4-4-2,0,regiment regiment,
regiment,finnish,infantry,regiment,2-2-3,0,ski-battalion ski-battalion,
ski-battalion,finnish,ski,battalion,1-1-3,0,,
ski-detachment,finnish,ski,detachment,0-0-3,0,,
tank-detachment,finnish,tank,detachment,1-1-3,0,,
finnish-hq,finnish,hq,corps,0-1-3,0,,
train,finnish,train,detachment,4-2-0,0,,
coast,finnish,fort,regiment,0-1-0,0,,
fort,finnish,fort,regiment,0-2-0,0,,
swedish,swedish,infantry,brigade,3-3-3,0,,irreplaceable
scandinavian,finnish,infantry,brigade,3-3-3,0,,irreplaceable
volunteers,volunteer,infantry,brigade,2-2-2,0,,irreplaceable
alpine,allied,mountain,brigade,3-3-3,0,,irreplaceable
legion,allied,infantry,brigade,2-2-2,0,,irreplaceable
polish,allied,mountain,brigade,2-2-3,0,,irreplaceable
british,allied,infantry,brigade,2-2-2,0,,irreplaceable"""
_MAP_KEYS = ("size", "arctic", "terrain", "countries", "waters", "places", "roads", "rails", "hexsides")
_PLENTY = 30


def rule(*sections):
    return pytest.mark.rule("winter-war", *sections)


def counters(counts):
    """Plenty of each counter, but for the counts given."""
    rows = ["unit,name,nation,arm,size,attack,defence,move,count,extra,supply,parts,traits"]
    for unit, nation, arm, size, factors, *rest in (row.split(",") for row in _COUNTERS.splitlines()):
        count = str(counts.get(unit, _PLENTY))
        rows.append(",".join([unit, unit, nation, arm, size, *factors.split("-"), count, "0", *rest]))
    return "\n".join(rows)


def every_roll(columns):
    """A table with the same cells in each row, such as {"0": "AE", "100": "DE"}."""
    rows = (",".join([str(roll), *columns.values()]) for roll in range(1, 7))
    return "\n".join([",".join(["roll", *columns]), *rows])


def block(first, last):
    """Every hex from one corner to the other."""
    columns, rows = range(int(first[:2]), int(last[:2]) + 1), range(int(first[2:]), int(last[2:]) + 1)
    return " ".join(f"{column:02}{row:02}" for column in columns for row in rows)


def position(*units, result="NE", finnish_event="", soviet_event="", counts=None, rules="", **keys):
    """Every battle has this `result`, and every event roll these events. `rules` names the options."""
    tables = {
        "terrain": TERRAIN,
        "counters": counters(counts or {}),
        "combat": every_roll(
            dict.fromkeys(("0", "50", "100", "150", "200", *map("{}00".format, "34567")), result)
        ),
        "air": every_roll(
            dict.fromkeys(("soviet tactical", "soviet communications", "finnish tactical"), "-")
        ),
        "finnish_events": every_roll({"1": finnish_event}),
        "soviet_events": every_roll({"1": soviet_event}),
    }
    document = {
        "game": "winter-war",
        "seed": 1,
        "units": units,
        "map": {"size": (9, 12)} | {key: keys.pop(key) for key in _MAP_KEYS if key in keys},
        "tables": tables | keys.pop("tables", {}),
        "options": dict.fromkeys(rules.split(), True),
    }
    return Table(table.game_from(document | keys))


def selected(unit, *others, **keys):
    """The first unit is selected, in its side's movement phase."""
    side = "soviet" if f"\n{unit.split()[0]},soviet," in f"\n{_COUNTERS}" else "finnish"
    return position(unit, *others, phase=f"{side} movement", **keys).play(f"select {side[0]}001")


class Table(table.Table):
    passes = ("end", "done", "decline", "accept")

    @property
    def state(self):
        return self.game.world.state

    @property
    def units(self):
        """The hex of each unit, by its id."""
        return {unit.id: f"{unit.hex:04}" for unit in self.state.units.values()}

    def at(self, hex_):
        """What stands in a hex, in alphabetical order."""
        return sorted(unit.type for unit in self.state.units.values() if unit.hex == int(hex_))

    @property
    def suppressed(self):
        return {unit.id for unit in self.state.units.values() if unit.suppressed}

    def track(self, side):
        """The units off the map, each with the turn in which it is due."""
        return sorted((arrival.type, arrival.due) for arrival in self.state.track[side])

    def overlay(self, label):
        return next(set(each.hexes) for each in self.game.scene(None).overlays if each.label == label)

    def cost(self, hex_):
        """In MP, as the table prints it: "1½", or "R1" by rail."""
        return self.offer(f"move {hex_}").cost
