"""Bridgehead: Red has four turns to take a town."""

from bridgehead.definition import RULES

__all__ = ["RULES"]
