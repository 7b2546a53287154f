"""Rounds of self-play, after each of which every dial moves the way that went with winning (SPSA)."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from hexfront.ai.parameters import dials_of, turned
from hexfront.ai.weights import Weights, strategy_of
from hexfront.engine.registry import rules_for
from hexfront.engine.strategy import Doctrine
from hexfront.lab.batch import Fixture
from hexfront.lab.parallel.processes import in_processes
from hexfront.lab.tuning import fitting
from hexfront.lab.tuning.self_play import Bout, play_bout

ROUND = 48  # games
_REMEMBERED = 2000  # the games on which the judge is fitted
_COMPARED = 4 * ROUND  # the games against which a result is found good or bad
_FIT_EVERY = 4  # rounds


class Round(Struct, frozen=True):
    games: int  # so far
    weights: Weights
    against_basic: dict[str, float]  # each side's score in the latest games, with its dials turned at random


class _Drift:
    """How far the results have pulled each of one side's dials."""

    def __init__(self, start: Doctrine) -> None:
        self._start, self._noise = start, 0.0
        self._pulls = dict.fromkeys(dials_of(type(start)), 0.0)

    def add(self, steps: dict[str, float], pull: float) -> None:
        self._noise += pull**2
        for name, step in steps.items():
            self._pulls[name] += step * pull

    def doctrine(self) -> Doctrine:
        """A dial stays where it was until its pull is more than chance would give (James and Stein)."""
        pulls = self._pulls.items()
        return turned(
            self._start, {name: pull - self._noise / pull for name, pull in pulls if pull**2 > self._noise}
        )


def _differences(start: Doctrine, doctrine: Doctrine) -> dict[str, Any]:
    return {name: value for name, value in asdict(doctrine).items() if value != getattr(start, name)}


def tune(fixture: Fixture, weights: Weights, games: int, rate: float, jobs: int) -> Iterator[Round]:
    """`rate` is how many steps a dial moves for a result of one standard deviation."""
    rules = rules_for(fixture.setup.game)
    sides, bouts = [side.id for side in rules.sides], list[Bout]()
    strategy = strategy_of(rules)
    drifts = {side: _Drift(weights.doctrine(strategy, side)) for side in sides}
    fitting.libraries()  # a missing extra is reported before any game is played
    for number, done in enumerate(range(0, games, ROUND), 1):
        fresh = _play(fixture, weights, range(done, min(done + ROUND, games)), jobs)
        bouts = [*bouts, *fresh][-_REMEMBERED:]
        merits = fitting.merits(bouts[-_COMPARED:], sides)[-len(fresh) :]
        for bout, merit in zip(fresh, merits, strict=True):
            for side, steps in bout.steps.items():
                drifts[side].add(steps, rate * (merit if side == sides[0] else -merit))
        doctrines = {side: _differences(strategy.start, drift.doctrine()) for side, drift in drifts.items()}
        weights = replace(weights, games=weights.games + len(fresh), doctrines=doctrines)
        if number % _FIT_EVERY == 0 or done + ROUND >= games:
            features, confidence = fitting.fit_judge(bouts)
            weights = replace(weights, features=features, confidence=confidence)
        yield Round(done + len(fresh), weights, _against_basic(bouts[-_COMPARED:], sides))


def _play(fixture: Fixture, weights: Weights, numbers: range, jobs: int) -> list[Bout]:
    play = partial(play_bout, fixture, weights)
    if jobs == 1:
        return [play(number) for number in numbers]
    with closing(in_processes(play, numbers, jobs)) as results:
        bouts = dict(results)
    # One whose process died is played again here, where its error can be seen.
    return [bouts[number] or play(number) for number in numbers]


def _against_basic(bouts: Sequence[Bout], sides: Sequence[str]) -> dict[str, float]:
    found = {}
    for side in sides:
        if scores := [
            bout.score if side == sides[0] else 1 - bout.score
            for bout in bouts
            if bout.opponent == "basic" and side in bout.steps
        ]:
            found[side] = sum(scores) / len(scores)
    return found
