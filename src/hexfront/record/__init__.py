"""A game with its history: the public `Game`, its journal, saves, turn files and positions.

Also what players do outside the rules, such as take-backs and adjustments, since the journal records them.
"""
