"""Games between computer players, in bulk."""

from hexfront.lab.batch import Batch, Report
from hexfront.lab.learning.make_env import env
from hexfront.lab.simulation import simulate

__all__ = ["Batch", "Report", "env", "simulate"]
