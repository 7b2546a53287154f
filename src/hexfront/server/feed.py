"""What is new to a client since its last reply.

A cursor is a random name for what a client was sent, so it says nothing of how long the journal is.
"""

import secrets
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from hexfront.core.game import Game
from hexfront.core.scene import LogLine, Scene, View
from hexfront.server.messages import Frame, StandingOrders

CURSORS_KEPT = 32


@dataclass
class Seen:
    """What one reply showed."""

    view: View
    log: Sequence[LogLine]
    prompt_number: int
    standing: StandingOrders
    entries: int = field(compare=False)  # of the journal, hidden ones too


class Cursors:
    def __init__(self) -> None:
        self._seen: OrderedDict[str, Seen] = OrderedDict()

    def find(self, cursor: str | None) -> Seen | None:
        return self._seen.get(cursor or "")

    def issue(self, seen: Seen) -> str:
        cursor = secrets.token_urlsafe(9)
        self._seen[cursor] = seen
        if len(self._seen) > CURSORS_KEPT:
            self._seen.popitem(last=False)
        return cursor

    def rewind(self, entries: int) -> None:
        """After an undo, no client can have seen more of the journal than is left."""
        for seen in self._seen.values():
            seen.entries = min(seen.entries, entries)


def shared_length(old: Sequence[object], new: Sequence[object]) -> int:
    differences = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


def frames_since(game: Game, side: str, seen: Seen) -> tuple[Frame, ...]:
    """A frame for each entry that shows the side something new."""
    frames = []
    last = _light(seen.view.scene)
    for lines, full_scene in game.frames(side, seen.entries):
        scene = _light(full_scene)
        if lines or scene != last:
            frames.append(Frame(tuple(lines), scene))
        last = scene
    return tuple(frames)


def _light(scene: Scene) -> Scene:
    pieces = tuple(replace(piece, facts=()) for piece in scene.pieces)
    overlays = tuple(overlay for overlay in scene.overlays if overlay.shown)
    panels = tuple(panel for panel in scene.panels if panel.pinned)
    return replace(scene, pieces=pieces, overlays=overlays, panels=panels)
