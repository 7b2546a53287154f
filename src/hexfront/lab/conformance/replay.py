"""Plays a recorded game again, and sums up each moment of it in a way that two processes can compare."""

import sys
from hashlib import blake2b

import msgspec

from hexfront import Game
from hexfront.record.interventions import replay
from hexfront.record.saves import loads
from hexfront.record.start import start_game


def fingerprint(game: Game) -> list[str]:
    """For each action, a hash of the state, the log lines and the legal actions, in their order."""
    dice = msgspec.structs.replace(game.first_snapshot().dice, cast=0)
    again, hashes = start_game(game.rules, game.setup, game.pack, dice), []
    for entry in game.history():
        replay(again, entry)
        world = again.world
        moment = msgspec.json.encode((world.state, world.steps, world.lines, again.legal_actions()))
        hashes.append(blake2b(moment, digest_size=6).hexdigest())
    return hashes


def main() -> None:
    print(*fingerprint(loads(sys.stdin.buffer.read())))
