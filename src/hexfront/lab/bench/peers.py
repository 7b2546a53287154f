"""Other engines to measure beside ours, where they are installed. None is a dependency."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.metadata import version
from operator import methodcaller
from random import Random
from typing import Any, NamedTuple

CATAN_TURNS = 1000  # Catanatron's own limit


class Engine(NamedTuple):
    name: str
    version: str
    # Plays one game at random from a seed, and yields its state after each action.
    play: Callable[[int], Iterator[Any]]
    copy: Callable[[Any], object]


def _python_chess(chess: Any, seed: int) -> Iterator[Any]:
    board, random = chess.Board(), Random(seed)
    # The tests of `is_game_over` that are cheap. The whole of it would list the moves again, which is unfair.
    while (moves := list(board.legal_moves)) and board.halfmove_clock < 150:
        board.push(random.choice(moves))
        yield board
        if not board.halfmove_clock and board.is_insufficient_material():
            return


def _catanatron(catan: Any, seed: int) -> Iterator[Any]:
    game, random = (
        catan.Game([catan.RandomPlayer(colour) for colour in catan.Color], seed=seed + 1),
        Random(seed),
    )
    while game.winning_color() is None and game.state.num_turns < CATAN_TURNS:
        listing = game if hasattr(game, "playable_actions") else game.state
        game.execute(random.choice(listing.playable_actions))
        yield game


def _open_spiel(spiel: Any, seed: int) -> Iterator[Any]:
    state, random = spiel.load_game("chess").new_initial_state(), Random(seed)
    while actions := state.legal_actions():
        state.apply_action(random.choice(actions))
        yield state


CHESS, CATAN = "python-chess", "Catanatron"
# The name, the package, its module, how to play and the method that copies.
PEERS = (
    (CHESS, "chess", "chess", _python_chess, "copy"),
    (CATAN, "catanatron", "catanatron", _catanatron, "copy"),
    ("OpenSpiel chess", "open_spiel", "pyspiel", _open_spiel, "clone"),
)


def installed() -> list[Engine]:
    engines = []
    for name, package, module, play, copy in PEERS:
        with suppress(ImportError):
            engines.append(
                Engine(name, version(package), partial(play, import_module(module)), methodcaller(copy))
            )
    return engines
