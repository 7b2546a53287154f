"""Plays a batch of whole games. Each game's dice and players depend only on the seed and its number."""

import multiprocessing
import signal
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from msgspec import Struct

import hexfront
from hexfront import BadInput, Game
from hexfront.ai.players import make_player
from hexfront.core.scene import Result
from hexfront.core.seat import Bot

MAX_ACTIONS = 100_000


class Batch(Struct, frozen=True):
    game: str
    players: tuple[str, ...] = ("basic", "basic")  # in the order of the sides
    games: int = 1
    seed: int = 0
    swap: bool = False  # every second game, the players change sides
    scenario: str | None = None
    options: dict[str, str] = {}
    pack: Path | None = None
    save_dir: Path | None = None


class Failure(Struct, frozen=True):
    game: int  # its number in the batch, from 1
    message: str


class Played(Struct, frozen=True):
    players: dict[str, str]  # by side
    actions: int
    result: Result | None
    failure: Failure | None


class Report(Struct, frozen=True):
    games: int
    errors: int
    draws: int
    wins: dict[str, int]
    wins_by_player: dict[str, int]
    levels: dict[str, dict[str, int]]  # each side's wins, by level of victory
    actions: int
    failures: tuple[Failure, ...]


def simulate(batch: Batch, jobs: int = 1, on_game: Callable[[], object] = lambda: None) -> Report:
    sides = _checked_sides(batch)
    games = []
    for played in _play_all(batch, min(jobs, batch.games)):
        games.append(played)
        on_game()
    return _report(batch, sides, games)


def play_out(game: Game, bots: Mapping[str, Bot]) -> None:
    """Play to the end. After an error, the game stands just before the action that failed."""
    for _ in range(MAX_ACTIONS):
        if (side := game.to_move) is None:
            return
        seat = game.seat(side)
        action = bots[side].choose(seat)
        try:
            game.apply(action, side, seat.reason)
        except Exception as error:
            error.add_note(f"{side} played {action!r}")
            raise
    if game.result is None:
        raise RuntimeError(f"the game is not over after {MAX_ACTIONS:,} actions")


def _checked_sides(batch: Batch) -> tuple[str, ...]:
    """Bad input is raised here, at once, so that it is not counted as failed games."""
    game = hexfront.new_game(batch.game, batch.scenario, batch.options, batch.seed, batch.pack)
    if len(batch.players) != len(game.sides):
        raise BadInput(
            f"Name one player for each side ({', '.join(game.sides)}), as in basic,random. "
            f"{len(batch.players)} given."
        )
    for name in batch.players:
        make_player(name, game.rules, 0)
    if batch.save_dir is not None:
        try:
            batch.save_dir.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"Cannot make the folder {batch.save_dir}: {error.strerror}.") from None
    return game.sides


def _play_all(batch: Batch, jobs: int) -> Iterator[Played]:
    play, numbers = partial(_play, batch), range(1, batch.games + 1)
    if jobs <= 1:
        yield from map(play, numbers)
        return
    spawn = multiprocessing.get_context("spawn")
    # Ctrl-C is for this process alone, which then drops the games that have not begun.
    pool = ProcessPoolExecutor(jobs, spawn, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(play, numbers)
    finally:
        pool.shutdown(cancel_futures=True)


def _play(batch: Batch, number: int) -> Played:
    seeds = Random(f"{batch.seed}/{number}")
    game = hexfront.new_game(batch.game, batch.scenario, batch.options, seeds.getrandbits(63), batch.pack)
    names = batch.players[::-1] if batch.swap and number % 2 == 0 else batch.players
    players = dict(zip(game.sides, names, strict=True))
    failure = None
    try:
        play_out(
            game, {side: make_player(players[side], game.rules, seeds.getrandbits(63)) for side in players}
        )
    except Exception as error:
        notes = "".join(f" ({note})" for note in getattr(error, "__notes__", ()))
        failure = Failure(number, f"{type(error).__name__}: {error}{notes}")
    if batch.save_dir is not None:
        game.save(
            batch.save_dir / f"{batch.game}-{batch.seed}-{number:04d}{'-failed' if failure else ''}.json"
        )
    return Played(players, len(game.history()), game.result, failure)


def _report(batch: Batch, sides: Iterable[str], games: list[Played]) -> Report:
    levels: dict[str, Counter[str]] = {side: Counter() for side in sides}
    wins_by_player = dict.fromkeys(batch.players, 0)
    for played in games:
        if played.result is not None and (winner := played.result.winner) is not None:
            levels[winner][played.result.level] += 1
            wins_by_player[played.players[winner]] += 1
    failures = tuple(played.failure for played in games if played.failure)
    return Report(
        games=len(games),
        errors=len(failures),
        draws=sum(played.result is not None and played.result.winner is None for played in games),
        wins={side: counts.total() for side, counts in levels.items()},
        wins_by_player=wins_by_player,
        levels={side: dict(sorted(counts.items())) for side, counts in levels.items()},
        actions=sum(played.actions for played in games),
        failures=failures,
    )
