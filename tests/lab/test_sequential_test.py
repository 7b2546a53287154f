from random import Random
from statistics import fmean

import pytest

from hexfront.lab.sequential_test import SequentialTest

TRIALS = 400
MOST_ERRORS = 0.075  # 5%, and a little over two standard errors of the simulation


def between_games(first, second, draws=0):
    """Pairs of unrelated games, in which the player has these scores on the two sides."""

    def game(random, score):
        return random.choices((0, 0.5, 1), (1 - score - draws / 2, draws, score - draws / 2))[0]

    return lambda random: (game(random, first) + game(random, second)) / 2


def mostly_equal(won, lost):
    return lambda random: random.choices((0, 0.5, 1), (lost, 1 - won - lost, won))[0]


def match(pair, random, margin=0.1):
    test, pairs = SequentialTest(margin), 0
    while test.verdict == "unsettled":
        test.add(pair(random))
        pairs += 1
    return test.verdict, pairs


@pytest.mark.parametrize(
    ("equal", "stronger"),
    [
        pytest.param(between_games(0.5, 0.5), between_games(0.6, 0.6), id="even sides"),
        pytest.param(between_games(0.85, 0.15), between_games(0.9, 0.3), id="one side is easier"),
        pytest.param(between_games(0.5, 0.5, 0.6), between_games(0.6, 0.6, 0.6), id="many draws"),
        pytest.param(mostly_equal(0.02, 0.02), mostly_equal(0.2, 0), id="most pairs are equal"),
    ],
)
def test_each_wrong_verdict_is_rare(equal, stronger):
    random = Random(1)
    for pair, wrong in ((equal, "stronger"), (stronger, "not-stronger")):
        assert fmean(match(pair, random)[0] == wrong for _ in range(TRIALS)) <= MOST_ERRORS


def test_a_clear_match_is_short_and_a_wider_margin_is_shorter():
    assert match(lambda _: 1, None) == ("stronger", 17)  # 1.2 ** 17 is the first power above 19
    assert match(lambda _: 1, None, margin=0.25) == ("stronger", 8)
    assert match(lambda _: 0.5, None) == ("not-stronger", 14)
