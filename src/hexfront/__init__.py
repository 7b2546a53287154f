"""Board wargames with every rule enforced. These names are the whole public API."""

from hexfront.api import from_position, load, new_game
from hexfront.engine.manual_dice import RollNeeded
from hexfront.errors import BadInput, IllegalAction
from hexfront.record.game import Game

__all__ = ["BadInput", "Game", "IllegalAction", "RollNeeded", "from_position", "load", "new_game"]
