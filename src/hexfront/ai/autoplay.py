"""Lets computer players play a game."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice

from hexfront.ai.players import make_player
from hexfront.engine.seat import Bot
from hexfront.record.game import Game

MAX_ACTIONS = 100_000


def bots_for(game: Game, player: str, seed: int = 1) -> dict[str, Bot]:
    """The same kind of player for every side."""
    return {side: make_player(player, game.rules, seed) for side in game.sides}


def play_actions(game: Game, bots: Mapping[str, Bot]) -> Iterator[Game]:
    """Play on, and yield the game after each action. An action that fails leaves the game as it was."""
    while (side := game.to_move) is not None:
        seat = game.seat(side)
        action = bots[side].choose(seat)
        try:
            game.apply(action, side, str(seat.reason))
        except Exception as error:
            error.add_note(f"{side} played {action!r}")
            raise
        yield game


def play_until(
    game: Game,
    bots: Mapping[str, Bot],
    until: Callable[[Game], object] = lambda _: False,
    max_actions: int = MAX_ACTIONS,
) -> bool:
    """Play until the condition holds or the game ends. False if that takes more than `max_actions`."""
    actions = islice(play_actions(game, bots), max_actions)
    return bool(until(game)) or any(map(until, actions)) or game.to_move is None
