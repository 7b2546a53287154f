"""Scripts playing on the real engine, with no journal and no copy for each action."""

from collections.abc import Mapping, Sequence
from typing import Any

from hexfront.engine.dice import Dice
from hexfront.engine.scripted_player import ScriptedPlayer
from hexfront.engine.world import World

Scripts = Mapping[str, ScriptedPlayer[Any, Any]]


class _Mirrored(Dice, frozen=True):
    def roll(self, faces: Sequence[int]) -> tuple[int, Dice]:
        face, after = Dice.roll(self, faces[::-1])
        return face, _Mirrored(after.key, after.cast)


def mirrored(dice: Dice) -> Dice:
    """Just as fair, but high where these are low, so that the luck of a pair of playouts largely cancels."""
    return _Mirrored(dice.key, dice.cast)


def play_on(world: World[Any], scripts: Scripts) -> str:
    """Play one action. The world is a sample, so the script may see all of it."""
    side = world.to_move
    assert side is not None
    action = scripts[side].next_action(world.copy, side, world.legal(side))
    world.act(side, action)
    return action
