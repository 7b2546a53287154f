"""Undo never goes back past something that showed a hidden fact. This does not rely on `world.revealed`.

An action shows a viewer something if it turns out differently for them in a twin game, which they could not
tell from the real one before it.
"""

from typing import Any

from hexfront import Game
from hexfront.lab.conformance.probe import Probe, after, require, require_same, undone

_TWINS = 3


def check_nothing_shown(before: Game, game: Game, side: str, action: str, probe: Probe) -> None:
    """`side` has just played `action`, which led from `before` to `game`, and may undo it."""
    for viewer in game.sides:
        for _ in range(_TWINS):
            twin = before.copy()
            twin.world = before.guess(viewer, probe.random.getrandbits(32)).world
            # The other side's twin may lack the piece or the card that the action names.
            if viewer != side and action not in twin.legal_actions(side):
                continue
            twin = after(twin, action, side)
            problem = f"Undo crosses an action that shows {viewer} a hidden fact"
            require(viewer != side or undone(twin, side) is not None, f"{problem}: in a twin it is final")
            if viewer == side:
                require_same(_seen(game, viewer), _seen(twin, viewer), problem)
            elif undone(twin, side) is not None:
                require_same(_faces(before, game, viewer), _faces(before, twin, viewer), problem)
    probe.checks["undos against twins"] += 1


def _seen(game: Game, viewer: str) -> dict[str, Any]:
    lines = game.lines_of(game.history()[-1], viewer)
    return {"view": game.view(viewer), "legal actions": game.legal_actions(viewer), "log": lines}


def _faces(before: Game, game: Game, viewer: str) -> dict[str, str]:
    """Of the pieces that lay face down for the viewer."""
    hidden = {piece.id for piece in before.scene(viewer).pieces if not piece.symbol}
    shown = (piece for piece in game.scene(viewer).pieces if piece.symbol)
    return {piece.id: f"{piece.name} {piece.factors}" for piece in shown if piece.id in hidden}
