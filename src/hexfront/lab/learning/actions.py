"""Numbers for actions, in a space of fixed size.

An action that names a hex, or a piece on one, takes one of that hex's slots. Any other takes a general slot.
A hash of its other words picks the slot, so an action keeps its number from move to move and from game to
game, unless another that is legal at the same moment took it first.
"""

from collections.abc import Iterable
from zlib import crc32

from hexfront.lab.learning.layout import Layout
from hexfront.view.scene import Scene

HEX_SLOTS = 8
GENERAL_SLOTS = 2048


def action_count(layout: Layout) -> int:
    return layout.rows * layout.columns * HEX_SLOTS + GENERAL_SLOTS


def numbered(actions: Iterable[str], scene: Scene, layout: Layout) -> dict[int, str]:
    standing = {piece.id: piece.hex for piece in scene.pieces}
    general = action_count(layout) - GENERAL_SLOTS
    numbers: dict[int, str] = {}

    def take(action: str, words: list[str], first: int, slots: int) -> bool:
        hashed = crc32(" ".join(words).encode())
        for probe in range(slots):
            if numbers.setdefault(first + (hashed + probe) % slots, action) == action:
                return True
        return False

    for action in sorted(actions):
        words = action.split()
        named = [word for word in words[1:] if word in layout.place] or [
            word for word in words[1:] if standing.get(word) in layout.place
        ]
        if named:
            row, column = layout.place[standing.get(named[0], named[0])]
            rest = [word for word in words if word != named[0]]
            if take(action, rest, (row * layout.columns + column) * HEX_SLOTS, HEX_SLOTS):
                continue
        if not take(action, words, general, GENERAL_SLOTS):
            raise RuntimeError(f"More than {GENERAL_SLOTS} legal actions need a general slot.")
    return numbers
