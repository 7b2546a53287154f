"""Tuning `strong` by self-play: what each feature of an objective, and of a position, is worth.

`tuner` runs the rounds, `self_play` plays one game, and `fitting` does the statistics.
"""

from hexfront.lab.tuning.tuner import Round, tune

__all__ = ["Round", "tune"]
