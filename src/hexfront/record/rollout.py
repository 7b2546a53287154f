"""A run of actions that is played in place, and written into the journal only if somebody asks for it.

Copying the world and finding its changes is a third of an action's cost, and a search that plays thousands of
games to their end never reads them. The dice are keyed, so playing the run again gives just the same game.
"""

from typing import Any

from msgspec.json import encode

from hexfront.engine.rules import Rules
from hexfront.record.history import History
from hexfront.record.journal import entry_for

# The journal must still fit in a save. So some of its entries are measured, and the rest are presumed larger.
_MEASURE_EVERY = 61  # a prime, so that a loop of actions is not always measured at the same point
_SAFETY = 4
LEAST_ROOM = 2 * 2**20


class Rollout:
    def __init__(self, start: History, room: int) -> None:
        self.world = start.world.copy()
        self.room = room - start.size
        self._start = start
        self._played: list[tuple[str, str]] = []

    def play(self, side: str, action: str) -> None:
        """The action must be legal. If it fails, `world` is spoiled, but `history` leaves it out."""
        world = self.world
        if len(self._played) % _MEASURE_EVERY:
            world.act(side, action)
        else:
            before = world.copy()
            world.act(side, action)
            self.room -= _SAFETY * _MEASURE_EVERY * len(encode(entry_for(side, action, "", before, world)))
        self._played.append((side, action))

    def history(self, rules: Rules[Any]) -> History:
        history = self._start
        for side, action in self._played:
            history = history.after_action(rules, side, action, "")
        return history
