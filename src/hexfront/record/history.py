"""A game's world, the journal that led to it, and the worlds that Undo can go back to.

Nothing here is ever changed: each action is played on a copy of the world. So a failure changes nothing, and
both a copy of a game and Undo only move references.
"""

from collections.abc import Sequence
from math import inf
from typing import Any

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from hexfront.engine.rules import Rules
from hexfront.engine.world import World
from hexfront.errors import BadInput, IllegalAction
from hexfront.record.journal import Entry, entry_for
from hexfront.record.save_format import MAX_SAVE_BYTES


class GameFull(BadInput):
    """Another entry would make the save too large to open. The game is unchanged."""


class _Link(Struct, frozen=True):
    """The journal is a chain from the last entry back, which copies of a game share."""

    entry: Entry
    earlier: "_Link | None"
    length: int
    size: int  # of the entries up to here, in a save


class _Undo(Struct, frozen=True):
    world: World[Any]
    earlier: "_Undo | None"


class History(Struct, frozen=True):
    world: World[Any]
    last: _Link | None = None
    undo: _Undo | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """As lists, because pickle follows a chain by recursion, and a long one is too deep for it."""
        worlds, undo = [], self.undo
        while undo is not None:
            worlds.append(undo.world)
            undo = undo.earlier
        return _unpickled, (self.world, self.entries(), worlds[::-1])

    @property
    def size(self) -> int:
        """Of the journal, in the bytes of a save."""
        return self.last.size if self.last else 0

    def after_action(
        self,
        rules: Rules[Any],
        side: str,
        action: str,
        note: str,
        dice: Sequence[int] | None = None,
        room: float = inf,
    ) -> "History":
        """The action must be legal. `dice` are typed rolls, and `room` is the journal's greatest size."""
        before, after = self.world, self.world.copy()
        after.typed = None if dice is None else list(dice)
        after.act(side, action)
        if dice and after.typed:
            raise BadInput(f"This action takes {len(dice) - len(after.typed)} typed rolls, not {len(dice)}.")
        after.typed = None
        if after.to_move is None and rules.has_secrets(before):
            after.revealed = True  # the end of a game shows all
        entry = entry_for(side, action, note, before, after)
        return self.after(replace(entry, typed=tuple(dice)) if dice else entry, after, room)

    def after(self, entry: Entry, world: World[Any], room: float = inf) -> "History":
        last = self.last
        link = _Link(entry, last, _length(last) + 1, self.size + len(encode(entry)) + 1)
        if link.size > room:
            raise GameFull(
                f"This game has grown to the {MAX_SAVE_BYTES // 2**20} MB that a save can hold, so it takes "
                "no more actions. It can still be exported, resigned or drawn, or copied as a position."
            )
        same_side = last is not None and last.entry.side == entry.side
        undo = None if entry.final else _Undo(self.world, self.undo if same_side else None)
        return History(world, link, undo)

    def undone(self, side: str | None) -> "History":
        """Without the last action. With a side, that action must be its own."""
        if self.last is None:
            raise IllegalAction("There is nothing to undo")
        if self.last.entry.event:
            raise IllegalAction(
                "Undo cannot go back past a resignation, a draw, a take-back, an adjustment or a restore"
            )
        if side not in (None, self.last.entry.side):
            raise IllegalAction("An action cannot be undone once the other side has acted")
        if self.undo is None:
            raise IllegalAction(
                "Undo cannot go back past a roll, a draw, a reveal or the other side's choice"
            )
        return History(self.undo.world, self.last.earlier, self.undo.earlier)

    def can_undo(self, side: str | None) -> bool:
        return self.undo is not None and self.last is not None and self.last.entry.side == side

    def undo_depth(self) -> int:
        depth, undo = 0, self.undo
        while undo is not None:
            depth, undo = depth + 1, undo.earlier
        return depth

    def entries(self) -> list[Entry]:
        return self.since(History(self.world))[1]

    def since(self, earlier: "History") -> tuple[int, list[Entry]]:
        ours, theirs, undone, added = self.last, earlier.last, 0, []
        while ours is not theirs:
            if ours is not None and (theirs is None or ours.length >= theirs.length):
                added.append(ours.entry)
                ours = ours.earlier
            elif theirs is not None:
                undone, theirs = undone + 1, theirs.earlier
        return undone, added[::-1]

    def cut(self, length: int, world: World[Any]) -> "History":
        """Only the first entries, which led to this world."""
        last = self.last
        while last is not None and last.length > length:
            last = last.earlier
        return History(world, last)


def _unpickled(world: World[Any], entries: list[Entry], undo_worlds: list[World[Any]]) -> History:
    history = History(world)
    for entry in entries:
        history = History(world, history.after(entry, world).last)
    undo: _Undo | None = None
    for earlier in undo_worlds:
        undo = _Undo(earlier, undo)
    return History(world, history.last, undo)


def _length(link: _Link | None) -> int:
    return 0 if link is None else link.length
