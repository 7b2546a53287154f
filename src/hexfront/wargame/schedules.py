"""Arrivals that are scheduled by turn come once each, however the turn is changed by hand.

A game keeps the turns that are out of step: those that it has reached and whose arrivals have yet to come,
and those ahead of it whose arrivals have come already.
"""

from collections.abc import Iterable

Turns = tuple[int, ...]


def after_jump(out_of_step: Turns, scheduled: Iterable[int], old: int, new: int) -> Turns:
    """The turns that are out of step once the turn has gone from `old` to `new`, and nothing has arrived."""
    crossed = {turn for turn in scheduled if min(old, new) < turn <= max(old, new)}
    return tuple(sorted(crossed.symmetric_difference(out_of_step)))


def catch_up(out_of_step: Turns, turn: int, *, beginning: bool) -> tuple[Turns, Turns]:
    """The turns whose arrivals come now, and those that are then still out of step."""
    turns = after_jump(out_of_step, [turn], turn - 1, turn) if beginning else out_of_step
    return tuple(each for each in turns if each <= turn), tuple(each for each in turns if each > turn)
