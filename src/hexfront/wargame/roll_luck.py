"""Weighing a roll for the luck chart. Rule code gives the result to `World.say`.

Both sides see the weight, so it must not depend on a hidden value: against one, use `high` or `low`.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from hexfront.view.scene import Luck


@lru_cache(maxsize=4096)
def ranked(side: str, worth: int, worths: tuple[int, ...]) -> Luck:
    """Given what the roll is worth to this side, and what each equally likely roll would have been."""
    ordered = sorted(worths)
    edges = {
        each: (bisect_left(ordered, each) + bisect_right(ordered, each)) / len(ordered) - 1
        for each in ordered
    }
    variance = sum(edges[each] ** 2 * count for each, count in Counter(ordered).items()) / len(ordered)
    return Luck(side, round(edges[worth], 6), round(variance, 6))


def high(side: str, face: int, faces: Sequence[int]) -> Luck:
    """The higher, the better for this side."""
    return ranked(side, face, tuple(faces))


def low(side: str, face: int, faces: Sequence[int]) -> Luck:
    return ranked(side, -face, tuple(-each for each in faces))


def at_most(side: str, face: int, limit: int, faces: Sequence[int]) -> Luck:
    """This side succeeds on the limit or less, and the margin does not matter."""
    return ranked(side, face <= limit, tuple(each <= limit for each in faces))


@lru_cache(maxsize=4096)
def summed(side: str, total: int, sizes: tuple[int, ...], *, high_is_good: bool) -> Luck:
    """The sum of a few dice, each numbered from 1."""
    totals = [sum(faces) for faces in product(*(range(1, size + 1) for size in sizes))]
    return (high if high_is_good else low)(side, total, totals)
