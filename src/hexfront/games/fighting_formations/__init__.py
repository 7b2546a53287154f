"""Fighting Formations, by Chad Jensen (GMT Games). Numbers in brackets are sections of its rulebook."""

from hexfront.games.fighting_formations.definition import RULES

__all__ = ["RULES"]
