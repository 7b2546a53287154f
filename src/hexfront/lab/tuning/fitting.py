"""The statistics of tuning: which way each dial should go, and the weight of each feature."""

from collections.abc import Sequence
from typing import Any

from hexfront.ai.evaluator import CONSTANT
from hexfront.lab.extras import extra
from hexfront.lab.tuning.self_play import Bout

_CARRY = 0.7  # TD(λ): how much of a position's target is carried back from beyond the next one
_LESSONS_IN_A_GAME = 5
_TRUST_IN_GUESSES = 0.5
_LEAST_WEIGHT = 0.1
_SWEEPS = 150
_PASSES = 8


def numpy() -> Any:
    return extra("numpy", "tune", "Tuning")


def merits(bouts: Sequence[Bout], sides: Sequence[str]) -> list[float]:
    """How well each bout went for the first side, in standard deviations, allowing for dice and pairing."""
    np = numpy()
    pairings = [(bout.opponent, sides[0] in bout.steps) for bout in bouts]
    kinds = sorted(set(pairings))
    causes = np.array(
        [[bout.luck, *(its == kind for kind in kinds)] for bout, its in zip(bouts, pairings, strict=True)]
    )
    results = np.array([bout.margin + bout.score for bout in bouts])
    rest = results - causes @ np.linalg.lstsq(causes, results, rcond=None)[0]
    return [float(each) for each in rest / max(rest.std(), 1e-6)]


def fit_judge(bouts: Sequence[Bout]) -> tuple[dict[str, tuple[float, float]], tuple[float, float]]:
    """The weights, by ridge regression on TD(λ) targets; then the confidence, by logistic regression."""
    np = numpy()
    bouts = [bout for bout in bouts if bout.positions]
    names = list(bouts[0].positions[0][1])
    late = np.array([progress for bout in bouts for progress, _ in bout.positions])[:, None]
    values = np.array([[each[name] for name in names] for bout in bouts for _, each in bout.positions])
    rows = np.hstack([values * (1 - late), values * late])
    guessed = np.array([name != CONSTANT for name in names] * 2)
    # Positions of one game are much alike, so a game counts as only a few of them.
    share = _LESSONS_IN_A_GAME * len(bouts) / len(rows)
    pull = np.where(guessed, _TRUST_IN_GUESSES, 1e-6)
    normal, weights = share * rows.T @ rows + np.diag(pull), guessed * 1.0
    targets = [bout.margin for bout in bouts for _ in bout.positions]
    for _ in range(_PASSES):
        weights = _solve(normal, share * rows.T @ np.array(targets) + pull, weights, guessed)
        targets = _targets(bouts, (rows @ weights).tolist())
    margins = (rows @ weights)[:, None]
    scores = np.array([bout.score for bout in bouts for _ in bout.positions])
    first, last = _logistic(np.hstack([margins * (1 - late), margins * late]), scores)
    pairs = zip(names, weights[: len(names)].tolist(), weights[len(names) :].tolist(), strict=True)
    return {name: (round(a, 2), round(b, 2)) for name, a, b in pairs}, (round(first, 2), round(last, 2))


def _solve(normal: Any, goal: Any, weights: Any, floored: Any) -> Any:
    """Least squares by coordinate descent, with a floor under some of the weights."""
    for _ in range(_SWEEPS):
        for index, row in enumerate(normal):
            weight = weights[index] + (goal[index] - row @ weights) / row[index]
            weights[index] = max(_LEAST_WEIGHT, weight) if floored[index] else weight
    return weights


def _targets(bouts: Sequence[Bout], estimates: list[float]) -> list[float]:
    targets = []
    for bout in reversed(bouts):
        target = bout.margin
        for _ in bout.positions:
            targets.append(target)
            target = _CARRY * target + (1 - _CARRY) * estimates.pop()
    return targets[::-1]


def _logistic(rows: Any, scores: Any) -> list[float]:
    """Newton's method. A slope is kept at 1 or more, so that a better margin is never a worse chance."""
    np = numpy()
    slopes, prior = np.ones(2), np.eye(2)
    for _ in range(2 * _PASSES):
        chances = 0.5 + np.tanh(rows @ slopes / 2) / 2
        curvature = (rows * (chances * (1 - chances))[:, None]).T @ rows + prior
        slopes += np.linalg.solve(curvature, rows.T @ (scores - chances) - (slopes - 1))
    return [max(1.0, float(each)) for each in slopes]
