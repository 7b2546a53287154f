"""Notices a computer player that gets nowhere, as with a set-up that cannot be completed."""

from itertools import takewhile

from hexfront import Game
from hexfront.record.journal import Entry

# `basic` needs under 100 in a row with the house armies, and `random` under 400.
IDLE_ACTIONS, IDLE_ACTIONS_A_PIECE = 500, 10


class Stalled(Exception):
    """The computer keeps playing, but the game makes no progress."""


def idle_actions(game: Game, side: str) -> int:
    """How many this side has just played with no roll, reveal or new phase. Too many raise `Stalled`.

    They are counted in the journal, so neither a retry nor a restart resets the count.
    """

    def is_idle(entry: Entry) -> bool:
        return entry.side == side and not entry.final and all(line.kind != "heading" for line in entry.lines)

    idle = sum(1 for _ in takewhile(is_idle, reversed(game.history())))
    if idle > IDLE_ACTIONS and idle > IDLE_ACTIONS + IDLE_ACTIONS_A_PIECE * len(game.scene(side).pieces):
        raise Stalled
    return idle
