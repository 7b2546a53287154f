"""What is new to a client since its last reply, at a cost that does not grow with the game.

A cursor is a random name for what a client was sent, so it says nothing of how long the journal is.
"""

import asyncio
import secrets
from array import array
from bisect import bisect_right
from collections import OrderedDict, deque
from collections.abc import Sequence
from dataclasses import dataclass

from hexfront.record.game import Game
from hexfront.record.journal import Entry, Snapshot, snapshot_of, snapshots_after, world_of
from hexfront.server.matches.encoded_view import sharing_items
from hexfront.server.messages import Frame
from hexfront.view.scene import LogLine, Scene

CURSORS_KEPT = 6
GAMES_KEPT = 2  # by the newest cursors, whose frames are then drawn without going through the journal
FRAMES_AT_ONCE = 300


class Log:
    """An index of one side's log. The lines stay in the journal, since a second copy would be large."""

    def __init__(self, game: Game, side: str | None) -> None:
        self._side, self._game = side, game
        self.opening = game.opening_lines(side)
        self._entries: list[Entry] = []
        self._ends = array("I", [len(self.opening)])  # its length after each number of entries
        self.follow(game, 0, game.history())

    def length_after(self, entries: int = -1) -> int:
        return self._ends[entries]

    def lines(self, start: int = 0) -> list[LogLine]:
        first = max(bisect_right(self._ends, start) - 1, 0)
        lines = [line for entry in self._entries[first:] for line in self._game.lines_of(entry, self._side)]
        return self.opening[start:] + lines[max(start - self._ends[first], 0) :]

    def follow(self, game: Game, kept: int, added: Sequence[Entry]) -> None:
        self._game, self._entries[kept:] = game, added
        del self._ends[kept + 1 :]
        for entry in added:
            self._ends.append(self._ends[-1] + len(game.lines_of(entry, self._side)))


@dataclass
class Seen:
    """What one reply showed."""

    side: str | None
    scene: Scene
    digest: int  # of all else that it showed
    entries: int  # of the journal, hidden ones too
    talk: int
    over: bool  # the end opens the whole log
    game: Game | None  # None once it is old, or some of it has been undone

    def shows_the_same(self, other: "Seen") -> bool:
        return (self.digest, self.scene) == (other.digest, other.scene)


class Cursors:
    """Those given out on one link."""

    def __init__(self) -> None:
        self._seen: OrderedDict[str, Seen] = OrderedDict()

    def find(self, cursor: str | None) -> Seen | None:
        return self._seen.get(cursor or "")

    def issue(self, seen: Seen) -> str:
        """The same as the last if it shows nothing else, so that a cursor reveals no hidden action."""
        last = next(reversed(self._seen), "")
        cursor = last if last and self._seen[last].shows_the_same(seen) else secrets.token_urlsafe(9)
        self._seen[cursor] = seen
        if len(self._seen) > CURSORS_KEPT:
            self._seen.popitem(last=False)
        for old in [*self._seen.values()][:-GAMES_KEPT]:
            old.game = None
        return cursor

    def rewind(self, entries: int) -> None:
        """After an undo, no client can have seen more of the journal than is left."""
        for seen in self._seen.values():
            if seen.entries > entries:
                seen.entries, seen.game = entries, None


def shared_length(old: Sequence[object], new: Sequence[object]) -> int:
    differences = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


async def frames_since(game: Game, side: str | None, since: Seen | int, now: Scene) -> Sequence[Frame]:
    """A frame for each entry that shows the side something new, since a reply or a seat's mark."""

    def draw(snapshot: Snapshot) -> Scene:
        world = world_of(game.rules, game.setup, game.pack, snapshot)
        return game.rules.scene(world, side, reveal=game.result is not None)

    if isinstance(since, Seen) and since.game is not None:
        _, entries = game.since(since.game)
        earlier = snapshots_after(snapshot_of(since.game.world), entries) if len(entries) > 1 else iter(())
        last = since.scene
    else:
        first, history = since.entries if isinstance(since, Seen) else since, game.history()
        entries = history[first:]
        if not entries:
            return ()
        earlier = snapshots_after(game.first_snapshot(), history, first - 1)
        start = next(earlier) if first else game.first_snapshot()
        last = since.scene if isinstance(since, Seen) else draw(start)
    frames: deque[Frame] = deque(maxlen=FRAMES_AT_ONCE)
    for number, entry in enumerate(entries, 1):
        if number < len(entries):
            await asyncio.sleep(0)  # other games go on meanwhile
        scene = now if number == len(entries) else sharing_items(draw(next(earlier)), last)
        lines = game.lines_of(entry, side)
        if lines or scene != last:
            frames.append(Frame(tuple(lines), scene))
        last = scene
    return frames
