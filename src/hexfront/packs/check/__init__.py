"""Finds errors and likely mistakes in a pack, and marks which cells of a chart are the owner's.

The checks that play trial games need computer players, so they are in `hexfront.ai.pack_check`.
"""
