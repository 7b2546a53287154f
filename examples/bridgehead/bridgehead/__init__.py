"""Bridgehead: Red has four turns to take a town."""

from bridgehead.definition import Bridgehead

RULES = Bridgehead()
