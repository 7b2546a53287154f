"""Estimates with their 95% confidence intervals."""

from collections.abc import Sequence
from math import hypot, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

Z = NormalDist().inv_cdf(0.975)
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571)  # for 1 to 5 degrees of freedom


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(count: int, total: int) -> Estimate:
    """By Wilson's method, which holds for few games and for shares near 0 or 1."""
    if not total:
        return Estimate(0, 0, 1)
    middle = (count + Z**2 / 2) / (total + Z**2)
    half = Z * sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return Estimate(count / total, max(0, middle - half), min(1, middle + half))


def mean(values: Sequence[int]) -> Estimate | None:
    """By Student's t. None for fewer than two values."""
    if (freedom := len(values) - 1) < 1:
        return None
    series = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    t = _STUDENT[freedom - 1] if freedom <= len(_STUDENT) else series
    value, half = fmean(values), t * stdev(values) / sqrt(len(values))
    return Estimate(value, value - half, value + half)


def change(before: Estimate, after: Estimate) -> Estimate:
    """By Newcombe's method, which takes the two as independent."""
    value = after.value - before.value
    below = hypot(after.value - after.low, before.high - before.value)
    above = hypot(after.high - after.value, before.value - before.low)
    return Estimate(value, value - below, value + above)
