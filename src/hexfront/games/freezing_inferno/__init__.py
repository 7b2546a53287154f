"""Freezing Inferno, by Vukašin Nišavić (Princeps Games). Numbers in brackets are sections of its rulebook."""

from hexfront.games.freezing_inferno.rules import FreezingInferno

RULES = FreezingInferno()
