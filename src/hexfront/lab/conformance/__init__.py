"""The checks that every installed game must pass. Run them with `python -m hexfront.lab.conformance GAME`."""

from hexfront.lab.conformance.suite import CheckSpec, Findings, check

__all__ = ["CheckSpec", "Findings", "check"]
