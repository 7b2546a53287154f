"""Each interval must hold the true value about 95 times in 100, or more."""

from functools import cache
from math import hypot
from random import Random
from statistics import fmean

import pytest

from hexfront.lab import intervals

TRIALS = 1000
LEAST_COVERAGE = 0.93  # 95%, less three standard errors of the simulation

bounded_mean = cache(intervals.bounded_mean)


def coverage(truth, estimates):
    return fmean(each.low <= truth <= each.high for each in estimates)


def test_intervals_match_known_values():
    assert intervals.share(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert intervals.share(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)
    assert intervals.mean([1, 2, 3]) == pytest.approx((2, -0.484, 4.484), abs=1e-3)
    assert intervals.mean(range(11)) == pytest.approx((5, 2.772, 7.228), abs=5e-3)
    assert intervals.mean([4, 4]) == (4, 4, 4)


@pytest.mark.parametrize(
    ("games", "lowest", "chances"),
    [
        pytest.param(1, -1, {-1: 0.1, 0: 0.4, 1: 0.5}, id="one game"),
        pytest.param(5, -1, {-1: 0.1, 0: 0.4, 1: 0.5}, id="few games"),
        pytest.param(20, -1, {0: 0.95, 1: 0.05}, id="rare differences"),
        pytest.param(20, -1, {0: 0.85, 1: 0.15}, id="differences in one direction"),
        pytest.param(200, -1, {-1: 0.002, 0: 0.978, 1: 0.02}, id="rare differences in many games"),
        pytest.param(40, -1, {-1: 0.25, 0: 0.5, 1: 0.25}, id="unrelated games"),
        pytest.param(6, 0, {0: 0.1, 0.25: 0.1, 0.5: 0.4, 0.75: 0.2, 1: 0.2}, id="few pairs with draws"),
        pytest.param(20, 0, {0.5: 0.9, 0.75: 0.03, 1: 0.07}, id="the side decides most pairs"),
        pytest.param(20, 0, {0: 0.01, 0.5: 0.1, 1: 0.89}, id="a far stronger player"),
        pytest.param(20, 0, {0: 0.1, 0.5: 0.6, 1: 0.3}, id="one side, mostly drawn"),
    ],
)
def test_changes_in_wins_and_scores_are_covered(games, lowest, chances):
    random = Random(1)
    samples = (random.choices(list(chances), chances.values(), k=games) for _ in range(TRIALS))

    estimates = [bounded_mean(tuple(sorted(sample)), lowest, 1) for sample in samples]

    assert coverage(sum(value * chance for value, chance in chances.items()), estimates) >= LEAST_COVERAGE
    assert all(lowest <= each.low <= each.value <= each.high <= 1 for each in estimates)


@pytest.mark.parametrize(("games", "differing"), [(4, 1), (20, 0.1), (20, 0.3), (20, 0.5)])
def test_changes_in_losses_are_covered(games, differing):
    random, estimates = Random(1), []
    for _ in range(TRIALS // 2):
        before = [random.randint(20, 60) for _ in range(games)]
        after = [random.randint(30, 70) if random.random() < differing else each for each in before]
        estimates.append(intervals.mean_change(before, after))

    assert coverage(10 * differing, estimates) >= LEAST_COVERAGE


def test_equal_pairs_give_a_narrow_interval_that_still_has_a_width():
    losses = list(range(20, 80, 3))
    _, low, high = intervals.mean(losses)
    unpaired_width = hypot(high - low, high - low)

    change = intervals.mean_change(losses, [losses[0] + 1, *losses[1:]])

    assert 0 < change.high - change.low < unpaired_width / 2
    assert intervals.bounded_mean([0] * 100, -1, 1) == pytest.approx((0, -0.028, 0.028), abs=1e-3)
