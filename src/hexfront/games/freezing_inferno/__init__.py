"""Freezing Inferno, by Vukašin Nišavić (Princeps Games). Numbers in brackets are sections of its rulebook."""

from hexfront.games.freezing_inferno.definition import RULES

__all__ = ["RULES"]
