"""The dice ladder, and exact chances."""

from collections import Counter
from functools import cache, lru_cache

_LADDER = (6, 8, 10, 12, 20)


def die_size(steps: int) -> int:
    """Of a roll that begins as 2d10; 0 if it falls off the ladder and fails (34.13)."""
    return 0 if steps < -2 else _LADDER[min(steps, 2) + 2]


@cache
def sums(size: int, hindrance: int = 0) -> tuple[tuple[int, float], ...]:
    """Each sum of two dice that both beat the hindrance, with its chance."""
    faces = range(hindrance + 1, size + 1)
    counts = Counter(first + second for first in faces for second in faces)
    return tuple((total, count / size**2) for total, count in counts.items())


@cache
def at_least(size: int, number: int, hindrance: int = 0) -> float:
    return sum(chance for total, chance in sums(size, hindrance) if total >= number)


@lru_cache(maxsize=8192)
def to_hit(size: int, hindrance: int, margins: tuple[int, ...]) -> float:
    """That direct fire hits any of its targets. A margin is the firepower less a defence and its cover."""
    hit = 0.0
    for total, chance in sums(size, hindrance):
        all_safe = 1.0
        for margin in margins:
            all_safe *= at_least(10, total + margin)
        hit += chance * max(0.0, 1 - round(all_safe, 12))
    return hit


def percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.005 else f"{chance:.0%}"
