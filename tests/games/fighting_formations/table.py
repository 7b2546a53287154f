"""Positions on a small map of their own. docs/positions.md describes the keys.

The map is 9 by 9, open ground at level 0. Odd columns lie lower, so 0505 touches 0504 (n), 0605 (ne),
0606 (se), 0506 (s), 0406 (sw) and 0405 (nw). Americans face north and Germans south unless told otherwise.
Ids go by the order listed: a1, a2, g1; Command c1; fortifications w1; Sighting markers s1.
Every die takes one number of `dice`. The Germans hold the Fate card, and let every roll stand.
"""

import pytest

from tests.games import table

MISSION = ("american at 0505", "german at 0505")
_MAP_KEYS = ("size", "terrain", "levels", "passable", "roads", "trenches", "hexsides")
_MATRIX = """row,american,german
10,support 3,support 3
9,support 2,support 2
8,advance,assault
7,assault,sniper
6,support 1,advance
5,sniper,support 1
4,rally,rally
3,fire,move
2,move,fire
1,asset,asset"""


def rule(*sections):
    return pytest.mark.rule("fighting-formations", *sections)


def forces(*rows):
    """For `tables`. A row is side, turn, what, count, area and suggested hexes."""
    return {"forces": "\norchard-lane,".join(["scenario,side,turn,what,count,area,suggested", *rows])}


def document(*units, **keys):
    return {
        "game": "fighting-formations",
        "seed": 1,
        **({"units": units} if units else {}),
        "map": {"size": (9, 9)} | {key: keys.pop(key) for key in _MAP_KEYS if key in keys},
        "tables": {"matrix": _MATRIX} | keys.pop("tables", {}),
    } | keys


def position(*units, ask_fate=False, **keys):
    """With `ask_fate`, the test itself answers `keep` or `reroll`, and orders the defence rolls."""
    return Table(table.game_from(document(*units, **keys)), ask_fate)


def ordered(order, *units, **keys):
    """An order such as "american move" is under way, and all that side's units are activated."""
    side = order.split()[0]
    plain = position(*units, **keys | {"ask_fate": True, "dice": []}).state.units.values()
    marked = [
        f"{text} active" if unit.side == side else text for text, unit in zip(units, plain, strict=False)
    ]
    return position(*marked, order=order, **keys)


class Table(table.Table):
    passes = ("keep", "decline", "hold", "proceed", "stop", "end", "begin", "ready", "pass", "cancel")

    def __init__(self, game, ask_fate=False):
        self.ask_fate = ask_fate
        super().__init__(game)
        self._let_stand()

    def play(self, actions):
        for action in actions.split("; "):
            super().play(action)
            self._let_stand()
        return self

    def pass_set_up(self):
        while self.step == "SetUp":
            self.play("suggest; ready")
        return self

    def _let_stand(self):
        while not self.ask_fate and self.to_move:
            if self.legal == {"keep", "reroll"}:
                super().play("keep")
            elif self.step == "DefenceOrder":
                super().play("proceed")
            else:
                break

    @property
    def world(self):
        return self.game.world

    @property
    def state(self):
        return self.game.world.state

    @property
    def step(self):
        """The name of the step that is waiting for an answer."""
        return type(self.world.steps[-1]).__name__

    @property
    def units(self):
        """The hex of each unit, by its id."""
        return {unit.id: f"{unit.hex:04}" for unit in self.state.units.values()}

    def unit(self, id_):
        return self.state.units[id_]

    def at(self, hex_):
        """The types of unit in a hex, in alphabetical order."""
        return sorted(unit.type for unit in self.state.units.values() if unit.hex == int(hex_))

    def hit(self, id_):
        """The name of a unit's hit marker in lower case, or ""."""
        return self.world.marker(self.unit(id_)).name.lower()

    def used(self, id_):
        """Movement points spent in this order."""
        return self.unit(id_).used / 4

    def _check_offers(self):
        """Every legal action is offered, every offer begins with a legal action, and the state is sound."""
        if self.to_move is not None:
            offered = {offer.action for offer in self.view.offers} - {"undo"}
            assert {action for action in offered if ";" not in action} == self.legal
            assert {action.partition(";")[0] for action in offered} == self.legal
        assert self.game.rules.faults(self.game.world) == []
