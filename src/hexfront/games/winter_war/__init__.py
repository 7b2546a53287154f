"""Winter War, by Joseph Miranda (Decision Games). Numbers in brackets are sections of its rulebook."""

from hexfront.games.winter_war.definition import RULES

__all__ = ["RULES"]
