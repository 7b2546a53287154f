from collections import Counter
from itertools import pairwise

import pytest

from hexfront.engine.dice import D6, D8, D10, D12, Dice

# The chi-square value that fair dice pass 999 times in 1,000, by degrees of freedom.
LIMIT = {2: 13.82, 5: 20.52, 7: 24.32, 9: 27.88, 11: 31.26, 35: 66.62}


def rolls(dice, faces, count):
    shown = []
    for _ in range(count):
        face, dice = dice.roll(faces)
        shown.append(face)
    return shown


def is_fair(shown, faces):
    counts = Counter(shown)
    expected = {face: len(shown) * share / len(faces) for face, share in Counter(faces).items()}
    return sum((counts[face] - due) ** 2 / due for face, due in expected.items()) < LIMIT[len(expected) - 1]


@pytest.mark.parametrize("faces", [D6, D8, D10, D12, (1, 2, 2, 2, 3, 3)])
def test_each_face_comes_up_as_often_as_it_should(faces):
    assert is_fair(rolls(Dice.seeded(1), faces, 200_000), faces)


def test_the_measure_catches_a_die_that_is_slightly_off():
    assert not is_fair(rolls(Dice.seeded(1), [*D6] * 20 + [6], 200_000), D6)


def test_a_roll_says_nothing_about_the_next_nor_a_seed_about_its_neighbour():
    pairs = [(a, b) for a in D6 for b in D6]
    assert is_fair(list(pairwise(rolls(Dice.seeded(2), D6, 60_000)))[::2], pairs)
    assert is_fair(list(pairwise(Dice.seeded(seed).roll(D6)[0] for seed in range(20_000)))[::2], pairs)


def test_a_seed_gives_the_rolls_that_stored_games_rely_on():
    assert rolls(Dice.seeded(1), D6, 12) == [4, 6, 1, 4, 4, 3, 2, 3, 1, 4, 6, 3]


def test_dice_without_a_seed_differ():
    assert rolls(Dice.seeded(None), D6, 60) != rolls(Dice.seeded(None), D6, 60)


def test_forced_rolls_come_first():
    assert rolls(Dice.seeded(1, [6, 6]), D6, 12) == [6, 6, *rolls(Dice.seeded(1), D6, 12)[2:]]


def test_a_forced_roll_that_is_not_on_the_die_is_rolled():
    assert rolls(Dice.seeded(1, [6, 7, 5]), D6, 3) == [6, rolls(Dice.seeded(1), D6, 2)[1], 5]
