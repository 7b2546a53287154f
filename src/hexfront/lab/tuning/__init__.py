"""Tuning `strong` by self-play: the dials of its scripts, and the weights by which it judges a position."""

from hexfront.lab.tuning.tuner import Round, tune

__all__ = ["Round", "tune"]
