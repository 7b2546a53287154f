"""What a worker process does when the computer is to move, or is asked for a hint."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hexfront import Game
from hexfront.ai.hints import Hint, hint
from hexfront.ai.players import make_player
from hexfront.ai.strong import AnyPlan, Searcher, strong_player
from hexfront.ai.weights import strategy_of
from hexfront.server.workers.auto_answer import AutoAnswerer, awaited
from hexfront.server.workers.stalling import idle_actions

MAX_ACTIONS_AT_ONCE = 400
# After so long, any search ends with what it has, and the moves so far are shown. Others then get the worker.
MAX_SECONDS_AT_ONCE = 6


class Task(NamedTuple):
    side: str
    player: str
    seed: int
    plan: AnyPlan | None
    one_phase: bool
    hurry: Path  # once this file exists, the computer has been told to move now


class Played(NamedTuple):
    actions: list[tuple[str | None, str, str]]  # each with its side, unless that is to move, and its reason
    answerer: AutoAnswerer  # as it is after them
    plan: AnyPlan | None


def play(task: Task, answerer: AutoAnswerer, game: Game) -> Played:
    """Until a person must be asked."""
    side, deadline = task.side, time.monotonic() + MAX_SECONDS_AT_ONCE
    bot, actions = make_player(task.player, game.rules, task.seed), list[tuple[str | None, str, str]]()
    if isinstance(bot, Searcher):
        bot.plan, bot.hurry = task.plan, lambda: time.monotonic() > deadline or task.hurry.exists()
    phase = strategy_of(game.rules).phase if task.one_phase else lambda _: None
    first_phase, look_at = phase(game.world), MAX_ACTIONS_AT_ONCE
    while True:
        seat = game.seat(side)
        action = bot.choose(seat)
        answerer.play(game, action, side)
        actions.append((side, action, seat.reason))
        actions += [(None, answer, "") for answer in answerer.answer(game)]
        if side not in awaited(game) or phase(game.world) != first_phase:
            break
        if time.monotonic() > deadline:
            break
        if len(actions) >= look_at:
            if idle_actions(game, side) < MAX_ACTIONS_AT_ONCE // 2:
                break
            look_at += MAX_ACTIONS_AT_ONCE  # it may lead nowhere, and then none of it is to be stored
    return Played(actions, answerer, bot.plan if isinstance(bot, Searcher) else None)


def advise(side: str, selected: Sequence[str], game: Game) -> Hint:
    adviser, deadline = strong_player(game.rules, 0), time.monotonic() + MAX_SECONDS_AT_ONCE
    adviser.hurry = lambda: time.monotonic() > deadline
    return hint(game, side, adviser, selected)
