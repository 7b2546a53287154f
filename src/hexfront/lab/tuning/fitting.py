"""The statistics of tuning: which way each parameter should move, and the weight of each feature."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import optimize

from hexfront.ai.evaluator import CONSTANT
from hexfront.lab.tuning.self_play import TrainingGame

_TD_LAMBDA = 0.7  # how much of a position's target comes from beyond the next position
_POSITIONS_PER_GAME = 5  # positions of one game are much alike, so a game counts as only this many
_RIDGE = 0.5  # how strongly a weight is pulled towards 1, where its feature keeps the game's own guess
_MIN_WEIGHT = 0.1  # so that no feature changes its sign
_PASSES = 8


def merits(games: Sequence[TrainingGame], sides: Sequence[str]) -> list[float]:
    """How well each game went for the first side, in standard deviations, allowing for dice and opponent."""
    pairings = [(game.opponent, sides[0] in game.steps) for game in games]
    kinds = sorted(set(pairings))
    causes = np.array(
        [[game.luck, *(its == kind for kind in kinds)] for game, its in zip(games, pairings, strict=True)]
    )
    results = np.array([game.margin + game.score for game in games])
    rest = results - causes @ np.linalg.lstsq(causes, results, rcond=None)[0]
    return [float(each) for each in rest / max(rest.std(), 1e-6)]


def fit_evaluator(
    games: Sequence[TrainingGame],
) -> tuple[dict[str, tuple[float, float]], tuple[float, float]]:
    """The weights, by ridge regression on TD(λ) targets; then the confidence, by logistic regression."""
    games = [game for game in games if game.positions]
    names = list(games[0].positions[0][1])
    late = np.array([progress for game in games for progress, _ in game.positions])[:, None]
    values = np.array([[each[name] for name in names] for game in games for _, each in game.positions])
    rows = np.hstack([values * (1 - late), values * late])
    is_feature = np.array([name != CONSTANT for name in names] * 2)
    scale = np.sqrt(_POSITIONS_PER_GAME * len(games) / len(rows))
    ridge = np.sqrt(np.where(is_feature, _RIDGE, 1e-6))
    # With QR, each pass solves a system that has one row for each weight, and not for each position.
    q, r = np.linalg.qr(np.vstack([scale * rows, np.diag(ridge)]))
    bounds = np.where(is_feature, _MIN_WEIGHT, -np.inf), np.inf
    targets = [game.margin for game in games for _ in game.positions]
    for _ in range(_PASSES):
        goal = q.T @ np.concatenate([scale * np.array(targets), ridge])
        weights = optimize.lsq_linear(r, goal, bounds, method="bvls").x
        targets = _targets(games, (rows @ weights).tolist())
    margins = (rows @ weights)[:, None]
    scores = np.array([game.score for game in games for _ in game.positions])
    first, last = _logistic(np.hstack([margins * (1 - late), margins * late]), scores)
    pairs = zip(names, weights[: len(names)].tolist(), weights[len(names) :].tolist(), strict=True)
    return {name: (round(a, 2), round(b, 2)) for name, a, b in pairs}, (round(first, 2), round(last, 2))


def _targets(games: Sequence[TrainingGame], estimates: list[float]) -> list[float]:
    targets = []
    for game in reversed(games):
        target = game.margin
        for _ in game.positions:
            targets.append(target)
            target = _TD_LAMBDA * target + (1 - _TD_LAMBDA) * estimates.pop()
    return targets[::-1]


def _logistic(rows: Any, scores: Any) -> list[float]:
    """Each slope is pulled towards 1 and kept at 1 or more, so a better margin is never a worse chance."""

    def loss(slopes: Any) -> Any:
        log_odds = rows @ slopes
        return (np.logaddexp(0, log_odds) - scores * log_odds).sum() + ((slopes - 1) ** 2).sum() / 2

    return [max(1.0, float(each)) for each in optimize.minimize(loss, np.ones(2)).x]
