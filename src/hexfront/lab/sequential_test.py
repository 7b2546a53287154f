"""Decides, after each pair of games, whether a match has shown enough.

It is the generalised sequential probability ratio test (SPRT) that chess engines use. It weighs a true score
of 50% against one of 50% plus a margin, and assumes nothing about draws or about which side is easier.
"""

from collections import Counter
from math import log, log1p
from typing import Literal

Verdict = Literal["stronger", "not-stronger", "unsettled"]

ERROR_RATE = 0.05  # of each of the two wrong verdicts
MARGIN, MIN_MARGIN, MAX_MARGIN = 0.1, 0.01, 0.4
_BOUND = log((1 - ERROR_RATE) / ERROR_RATE)  # Wald's
_ALMOST_ONE = 1 - 1e-9


class SequentialTest:
    def __init__(self, margin: float) -> None:
        self._margin = margin
        self._scores: Counter[float] = Counter()
        self.verdict: Verdict = "unsettled"

    def add(self, score: float) -> None:
        """The first player's score in one more pair, from 0 to 1."""
        self._scores[score] += 1
        ratio = self._log_likelihood(0.5 + self._margin) - self._log_likelihood(0.5)
        if abs(ratio) >= _BOUND:
            self.verdict = "stronger" if ratio > 0 else "not-stronger"

    def _log_likelihood(self, mean: float) -> float:
        """Of the likeliest chances of each score that have this mean, less a constant (Owen's method)."""
        from scipy.optimize import brentq

        gaps = [(score - mean, count) for score, count in self._scores.items()]

        def slope(tilt: float) -> float:
            return sum(count * gap / (1 + tilt * gap) for gap, count in gaps)

        # At these limits, a score of 1 or 0 that has not yet been seen takes up the rest of the chance.
        low, high = -_ALMOST_ONE / (1 - mean), _ALMOST_ONE / mean
        tilt = low if slope(low) <= 0 else high if slope(high) >= 0 else brentq(slope, low, high)
        return -sum(count * log1p(tilt * gap) for gap, count in gaps)
