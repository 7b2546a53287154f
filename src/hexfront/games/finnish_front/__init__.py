"""The Finnish Front, 1941-42. Numbers in brackets are sections of its rulebook."""

from hexfront.games.finnish_front.definition import RULES

__all__ = ["RULES"]
