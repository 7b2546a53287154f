"""The statistics of tuning: logistic regression, with each weight pulled towards the game's own guess."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import optimize, special

from hexfront.ai.evaluator import UNSIGNED
from hexfront.engine.strategy import Features

Position = tuple[float, Features]  # the progress of the game, and its features
_POSITIONS_PER_GAME = 4  # positions of one game are much alike, so a game counts as only this many
_OBJECTIVES_PER_GAME = 15
_RIDGE = 1.0


def fit_objectives(
    examples: Sequence[tuple[Features, bool]], guesses: Mapping[str, float], games: int
) -> dict[str, float]:
    if not examples:
        return {}
    rows = np.array([[features.get(name, 0.0) for name in guesses] for features, _ in examples])
    outcomes = np.array([outcome for _, outcome in examples], dtype=float)
    share = min(1.0, _OBJECTIVES_PER_GAME * games / len(examples))
    return dict(zip(guesses, _logistic(rows, outcomes, share, list(guesses.values())), strict=True))


def fit_features(games: Sequence[tuple[Sequence[Position], float]]) -> dict[str, tuple[float, float]]:
    """Each game is its positions and its score."""
    positions = [position for each, _ in games for position in each]
    if not positions:
        return {}
    names = list(positions[0][1])
    late = np.array([progress for progress, _ in positions])[:, None]
    values = np.array([[features[name] for name in names] for _, features in positions])
    scores = np.array([score for each, score in games for _ in each])
    share = min(1.0, _POSITIONS_PER_GAME * len(games) / len(positions))
    guesses = [0.0 if name in UNSIGNED else 1.0 for name in names] * 2
    weights = _logistic(np.hstack([values * (1 - late), values * late]), scores, share, guesses)
    return dict(zip(names, zip(weights[: len(names)], weights[len(names) :], strict=True), strict=True))


def _logistic(rows: Any, outcomes: Any, share: float, guesses: Sequence[float]) -> list[float]:
    """Each row counts as `share` of an observation. A weight keeps its guess's sign, if that has one."""
    start = np.array(guesses)

    def loss(weights: Any) -> tuple[float, Any]:
        log_odds, away = rows @ weights, weights - start
        error = share * (np.logaddexp(0, log_odds) - outcomes * log_odds).sum() + _RIDGE * away @ away / 2
        return error, share * rows.T @ (special.expit(log_odds) - outcomes) + _RIDGE * away

    bounds = [(0 if guess > 0 else None, 0 if guess < 0 else None) for guess in guesses]
    fitted = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds)
    return [round(float(each), 2) for each in fitted.x]
