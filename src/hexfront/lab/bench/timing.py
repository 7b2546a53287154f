"""Timing in alternating slices of CPU time, so that a changing load affects all trials equally."""

from collections.abc import Iterable, Iterator
from itertools import islice
from time import process_time

SLICE_SECONDS = 0.05
_STEPS_BETWEEN_CLOCKS = 32


class Trial:
    """Endless work, which yields how much each step has counted for."""

    def __init__(self, steps: Iterator[int]) -> None:
        self._steps = steps
        self.done = 0
        self.seconds = 0.0

    def run(self, seconds: float) -> None:
        start = process_time()
        while (spent := process_time() - start) < seconds:
            self.done += sum(islice(self._steps, _STEPS_BETWEEN_CLOCKS))
        self.seconds += spent

    @property
    def rate(self) -> float:
        return self.done / self.seconds


def alternate(trials: Iterable[Trial], seconds: float) -> None:
    """Give each trial this much time."""
    trials = list(trials)
    rounds = max(1, round(seconds / SLICE_SECONDS))
    for _ in range(rounds):
        for trial in trials:
            trial.run(seconds / rounds)
