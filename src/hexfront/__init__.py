"""Board wargames with every rule enforced. These names are the whole public API."""

from hexfront.api import from_position, load, new_game
from hexfront.core.errors import BadInput, IllegalAction
from hexfront.core.game import Game
from hexfront.core.typed_dice import RollNeeded

__all__ = ["BadInput", "Game", "IllegalAction", "RollNeeded", "from_position", "load", "new_game"]
