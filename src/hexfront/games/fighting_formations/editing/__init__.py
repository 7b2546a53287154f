"""Positions, changes by hand, and the checks on them and on packs."""
