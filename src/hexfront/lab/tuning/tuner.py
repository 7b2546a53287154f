"""Rounds of self-play, after each of which every parameter moves in the direction that won more (SPSA)."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from hexfront.ai.parameters import shifted, tunable_parameters
from hexfront.ai.weights import Weights, strategy_of
from hexfront.engine.registry import rules_for
from hexfront.engine.strategy import Parameters
from hexfront.lab.batch import BatchSpec
from hexfront.lab.parallel.processes import in_processes
from hexfront.lab.tuning.self_play import TrainingGame, play_training_game

ROUND = 48  # games
_REMEMBERED = 2000  # the games on which the evaluator is fitted
_COMPARED = 4 * ROUND  # the games against which a result is found good or bad
_FIT_EVERY = 4  # rounds


class Round(Struct, frozen=True):
    games: int  # so far
    weights: Weights
    # Each side's score in the latest games, with its parameters changed at random.
    against_basic: dict[str, float]


class _Drift:
    """How far the results have pulled each of one side's parameters."""

    def __init__(self, start: Parameters) -> None:
        self._start, self._noise = start, 0.0
        self._pulls = dict.fromkeys(tunable_parameters(type(start)), 0.0)

    def add(self, steps: dict[str, float], pull: float) -> None:
        self._noise += pull**2
        for name, step in steps.items():
            self._pulls[name] += step * pull

    def parameters(self) -> Parameters:
        """A parameter stays where it was until its pull is more than chance would give (James and Stein)."""
        pulls = self._pulls.items()
        return shifted(
            self._start, {name: pull - self._noise / pull for name, pull in pulls if pull**2 > self._noise}
        )


def _differences(start: Parameters, tuned: Parameters) -> dict[str, Any]:
    return {name: value for name, value in asdict(tuned).items() if value != getattr(start, name)}


def tune(spec: BatchSpec, weights: Weights, games: int, rate: float, jobs: int) -> Iterator[Round]:
    """`rate` is how many steps a parameter moves for a result of one standard deviation."""
    from hexfront.lab.tuning import fitting  # here, so that other commands start without SciPy

    rules = rules_for(spec.setup.game)
    sides, played = [side.id for side in rules.sides], list[TrainingGame]()
    strategy = strategy_of(rules)
    drifts = {side: _Drift(weights.parameters_for(strategy, side)) for side in sides}
    for number, done in enumerate(range(0, games, ROUND), 1):
        fresh = _play(spec, weights, range(done, min(done + ROUND, games)), jobs)
        played = [*played, *fresh][-_REMEMBERED:]
        merits = fitting.merits(played[-_COMPARED:], sides)[-len(fresh) :]
        for game, merit in zip(fresh, merits, strict=True):
            for side, steps in game.steps.items():
                drifts[side].add(steps, rate * (merit if side == sides[0] else -merit))
        changed = {side: _differences(strategy.start, drift.parameters()) for side, drift in drifts.items()}
        weights = replace(weights, games=weights.games + len(fresh), parameters=changed)
        if number % _FIT_EVERY == 0 or done + ROUND >= games:
            features, confidence = fitting.fit_evaluator(played)
            weights = replace(weights, features=features, confidence=confidence)
        yield Round(done + len(fresh), weights, _against_basic(played[-_COMPARED:], sides))


def _play(spec: BatchSpec, weights: Weights, numbers: range, jobs: int) -> list[TrainingGame]:
    play = partial(play_training_game, spec, weights)
    if jobs == 1:
        return [play(number) for number in numbers]
    with closing(in_processes(play, numbers, jobs)) as results:
        played = dict(results)
    # One whose process died is played again here, where its error can be seen.
    return [played[number] or play(number) for number in numbers]


def _against_basic(played: Sequence[TrainingGame], sides: Sequence[str]) -> dict[str, float]:
    found = {}
    for side in sides:
        if scores := [
            game.score if side == sides[0] else 1 - game.score
            for game in played
            if game.opponent == "basic" and side in game.steps
        ]:
            found[side] = sum(scores) / len(scores)
    return found
