"""Bridgehead: Red has four turns to take a town."""

from bridgehead.rules import Bridgehead

RULES = Bridgehead()
