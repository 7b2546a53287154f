"""Positions and adjustments, and the checks on what they and a pack may hold."""
