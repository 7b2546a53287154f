"""Dice that both sides can trust: a hash of the key is shown from the start, and the key at the end."""

import re
from hashlib import sha256

from hexfront.errors import BadInput, quoted
from hexfront.record.game import Game


def commitment(game: Game) -> str:
    """It stays the same for the whole game, and tells nothing about the rolls."""
    return sha256(game.world.dice.key).hexdigest()


def revealed_key(game: Game) -> str | None:
    return None if game.result is None else game.world.dice.key.hex()


def breach_of(game: Game, promised: str) -> str | None:
    """Why this game's dice are not the ones that the commitment promised, if they are not."""
    digits = "".join(promised.split()).lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digits):
        raise BadInput(f"A commitment is 64 hexadecimal digits, not {quoted(promised)}.")
    if digits != commitment(game):
        return f"This game's dice are not the ones committed to: their commitment is {commitment(game)}."
    if game.world.dice.forced:
        return "The commitment does not cover this game: its position dictates the first rolls."
    return None
