"""Tuning `strong` by self-play: the parameters of its scripts, and the weights of its evaluator.

`tuner` runs the rounds, `self_play` plays one game, and `fitting` does the statistics.
"""

from hexfront.lab.tuning.tuner import Round, tune

__all__ = ["Round", "tune"]
