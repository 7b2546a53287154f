"""How fast the engine plays, on one core, with the journal kept."""

from random import Random
from time import perf_counter
from timeit import timeit

from msgspec import Struct

import hexfront
from hexfront.ai.players import make_player
from hexfront.lab.simulation import play_out

COPIES = 10_000


class Figures(Struct, frozen=True):
    game: str
    games: int  # of each kind
    random_actions: int
    microseconds_per_action: float  # to list the legal actions, pick one at random and apply it
    seconds_per_basic_game: float
    microseconds_per_copy: float  # of a game
    microseconds_per_state_copy: float  # the part of each action that copies the state


def measure(game_id: str, games: int) -> Figures:
    actions, random_seconds, basic_seconds = 0, 0.0, 0.0
    for seed in range(games):
        game, random = hexfront.new_game(game_id, seed=seed), Random(seed)
        start = perf_counter()
        while game.result is None:
            game.apply(random.choice(game.legal_actions()))
            actions += 1
        random_seconds += perf_counter() - start

        game = hexfront.new_game(game_id, seed=seed)
        bots = {side: make_player("basic", game.rules, random.getrandbits(63)) for side in game.sides}
        start = perf_counter()
        play_out(game, bots)
        basic_seconds += perf_counter() - start
    return Figures(
        game=game_id,
        games=games,
        random_actions=actions,
        microseconds_per_action=round(random_seconds / actions * 1e6, 1),
        seconds_per_basic_game=round(basic_seconds / games, 3),
        microseconds_per_copy=round(timeit(game.copy, number=COPIES) / COPIES * 1e6, 2),
        microseconds_per_state_copy=round(timeit(game.world.copy, number=COPIES) / COPIES * 1e6, 2),
    )
