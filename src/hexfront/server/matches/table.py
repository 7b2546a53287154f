"""A match that is open. Each change to it is stored before anyone hears of it."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property
from typing import Protocol

from hexfront.ai.review import Review
from hexfront.server.matches.client_state import Audience, picture_of, public_phase
from hexfront.server.matches.computer import Computer
from hexfront.server.matches.feed import Picture
from hexfront.server.matches.manual_dice import hold_for_dice
from hexfront.server.matches.proposals import follow_game
from hexfront.server.matches.secrecy import close_after_play
from hexfront.server.matches.transaction import Draft, brought_up_to, orders_in_force
from hexfront.server.storage import store
from hexfront.server.storage.database import Write, together
from hexfront.server.storage.store import Standing, Store
from hexfront.server.workers.auto_answer import Deputy


class Watcher(Protocol):
    def stored_with(self, before: Standing, after: Standing) -> Write:
        """What to write in one transaction with a change."""

    def on_change(self, before: Standing, after: Standing) -> None: ...


class Table:
    def __init__(self, stored: Store, token: str, seed: int | None, watcher: Watcher) -> None:
        self._store, self._watcher = stored, watcher
        # The game is replaced, never changed, so that other threads may read it.
        self.standing, self.game, self.talk = stored.load(token)
        self.length = len(self.game.history())
        self.deputy = Deputy(orders_in_force(self.standing.match, self.standing.seating))
        self.audience = Audience(self)
        self.computer = Computer(self, seed)
        self.review: Review | None = None
        self.changed = asyncio.Event()  # set once, then replaced
        self.stored_at = self.used_at = time.monotonic()
        self._routes: dict[int, int] = {}
        self._lock = asyncio.Lock()

    @cached_property
    def hexes(self) -> frozenset[str]:
        return frozenset(cell.hex for cell in self.game.sheet().cells)

    @property
    def busy(self) -> bool:
        return self.computer.thinking or self._lock.locked() or self.audience.waiting.total() > 0

    @property
    def has_new_marks(self) -> bool:
        return any(seat.mark != self.audience.marks[s] for s, seat in self.standing.seating.seats.items())

    def is_stale(self) -> bool:
        """Whether it was deleted, or restored from a backup, since it was opened."""
        standing = self.standing
        return not self._lock.locked() and self._store.version(standing.match.token) != standing.version

    @asynccontextmanager
    async def changing(self, viewer: str | None = None) -> AsyncIterator[Draft]:
        """A draft, which is stored unless the block raises. `viewer` is a side that will be sent its view."""
        async with self._lock:
            draft = Draft(self.standing, self.game, self.length, self.deputy, self._routes)
            yield draft
            await self._commit(draft, viewer)
        self.computer.wake()

    async def store_marks(self) -> None:
        async with self.changing():
            pass

    def close(self) -> None:
        self.computer.stop()
        self.announce()

    async def _commit(self, draft: Draft, viewer: str | None) -> None:
        hold_for_dice(draft, self.game)
        before, game, match = self.standing, draft.game, draft.match
        undone, added = game.since(self.game)
        kept = self.length - undone
        draft.deputy.orders = orders_in_force(match, draft.seating)
        pictures: dict[str | None, Picture] = {}
        if undone or added:
            pictures = {each: picture_of(game, each, match, draft.deputy) for each in self._viewers(viewer)}
            match = brought_up_to(match, game, public_phase(game, pictures))
            draft.outdate_prompts(*(side for side in before.match.awaited if side not in match.awaited))
            follow_game(draft, self.game)
            close_after_play(draft.seating, undone, added)
        else:
            game = self.game
        for side, seat in draft.seats.items():
            seat.mark = min(self.audience.marks[side], kept)
        standing = Standing(match, draft.seating, before.version + 1)
        self.stored_at = time.monotonic()
        update = store.update(standing, game, kept, added, draft.talk)
        await self._store.write(together(update, self._watcher.stored_with(before, standing)))
        if game is not self.game:
            self.game.world.memo = {}  # undo and cursors keep the old world, but seldom need its results
        self.standing, self.game, self.length = standing, game, kept + len(added)
        self.deputy, self._routes = draft.deputy, draft.routes
        self.talk += draft.talk
        self.computer.follow(gone_back=undone > 0 or any(entry.event for entry in added))
        self.audience.follow(kept, added, pictures)
        self.announce()
        self._watcher.on_change(before, standing)

    def _viewers(self, viewer: str | None) -> set[str]:
        """The sides whose views will be wanted at once."""
        waiting = (sides for sides, count in self.audience.waiting.items() if count and len(sides) == 1)
        return {sides[0] for sides in waiting} | ({viewer} if viewer else set())

    def announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()
