"""Positions on a small map of their own, and a player's way of looking at them.

No house value is in play: the map, combat tables, calendar, diplomacy track and set-ups all come from here.
Odd columns lie lower, so 0505 touches 0504, 0506, 0405, 0406, 0605 and 0606.
"""

import json

import pytest

import hexfront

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


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items()) + "}"
    return json.dumps(value)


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
    text = "\n".join(f"{key} = {toml(value)}" for key, value in (document | keys).items())
    return Table(hexfront.from_position(text))


class Table:
    def __init__(self, game):
        self.game = game
        self._check_offers()

    def play(self, actions):
        for action in actions.split("; "):
            self.game.apply(action)
            self._check_offers()
        return self

    def pass_until(self, phase):
        """Do nothing, until the heading of the view has these words."""
        while phase not in self.phase:
            self.play(next(verb for verb in ("end", "done", "decline") if verb in self.legal))
        return self

    def refusal(self, action):
        """The reason, which ends with its section in brackets."""
        with pytest.raises(hexfront.IllegalAction) as refused:
            self.game.apply(action)
        return str(refused.value)

    def refused(self, action):
        """The section that forbids the action. It must be a rule's own reason, not the catch-all."""
        reason = self.refusal(action)
        assert "is not possible now" not in reason
        return reason[reason.rindex(" (") + 2 : -1]

    def why_not(self, hex_):
        refusal = self.game.why_not(self.to_move, hex_)
        return refusal and refusal.section

    @property
    def to_move(self):
        return self.game.to_move

    @property
    def legal(self):
        return set(self.game.legal_actions())

    def choices(self, verb):
        return {action.partition(" ")[2] for action in self.legal if action.split()[0] == verb}

    @property
    def view(self):
        return self.game.table_view(self.to_move)

    @property
    def phase(self):
        return self.view.scene.phase

    @property
    def units(self):
        """The hex and Strength of each unit, by its id."""
        return {piece.id: (piece.hex, piece.strength) for piece in self.view.scene.pieces}

    def piece(self, id_):
        return next(piece for piece in self.view.scene.pieces if piece.id == id_)

    def figure(self, id_, label):
        return next(int(fact.value.split()[0]) for fact in self.piece(id_).facts if fact.label == label)

    def badges(self, id_):
        return {badge.text for badge in self.piece(id_).badges}

    def offer(self, action):
        return next(offer for offer in self.view.offers if offer.action == action)

    def cost(self, hex_):
        return int(self.offer(f"move {hex_}").cost)

    def odds(self, action):
        return {fact.label: fact.value for fact in self.offer(action).odds.facts}

    def modifier(self, action):
        return sum(int(value.split()[0]) for value in self.odds(action).values() if "on the die" in value)

    def panel(self, title, side=None):
        return next(panel for panel in self.game.scene(side).panels if panel.title.startswith(title))

    @property
    def income(self):
        """The USSR's, then Finland's."""
        return tuple(map(int, self.panel("Military Capacity").rows[0][1:]))

    @property
    def funds(self):
        return tuple(map(int, self.panel("Military Capacity").rows[1][1:]))

    @property
    def captured(self):
        return {marker.hex: marker.side for marker in self.view.scene.markers if marker.kind == "control"}

    def log(self, side=None):
        return "\n".join(line.text for line in self.game.log(side))

    def _check_offers(self):
        """The table offers just what the rules allow, and the state is sound."""
        offered = {offer.action for offer in self.view.offers if ";" not in offer.action} - {"undo"}
        assert offered == self.legal
        assert self.game.rules.faults(self.game.world) == []
