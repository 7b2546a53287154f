"""Games between computer players, in bulk."""

from hexfront.lab.simulation import Batch, Report, simulate

__all__ = ["Batch", "Report", "simulate"]
