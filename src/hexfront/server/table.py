"""A match that is open. Each change to it is stored before anyone hears of it."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cached_property

from hexfront.server import store
from hexfront.server.audience import Audience, picture_of, public_phase
from hexfront.server.deputy import Deputy
from hexfront.server.draft import Draft, brought_up_to, orders_in_force
from hexfront.server.feed import Picture
from hexfront.server.messages import HUMAN
from hexfront.server.store import Standing, Store
from hexfront.server.workers import think

logger = logging.getLogger("hexfront")


class Table:
    def __init__(
        self, stored: Store, token: str, seed: int | None, on_change: Callable[[Standing, "Table"], None]
    ) -> None:
        self._store, self._seed, self._on_change = stored, seed, on_change
        # The game is replaced, never changed, so that other threads may read it.
        self.standing, self.game, self.talk = stored.load(token)
        self.length = len(self.game.history())
        self.deputy = Deputy(orders_in_force(self.standing.match, self.standing.seating))
        self.audience = Audience(self)
        self.trouble = ""
        self.changed = asyncio.Event()  # set once, then replaced
        self.stored_at = self.used_at = time.monotonic()
        self._routes: dict[int, int] = {}
        self._lock = asyncio.Lock()
        self._computer: asyncio.Task[None] | None = None

    @cached_property
    def hexes(self) -> frozenset[str]:
        return frozenset(cell.hex for cell in self.game.sheet().cells)

    @property
    def busy(self) -> bool:
        thinking = self._computer is not None and not self._computer.done()
        return thinking or self._lock.locked() or self.audience.waiting.total() > 0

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
        self.wake_computer()

    async def store_marks(self) -> None:
        async with self.changing():
            pass

    def computer_to_move(self) -> bool:
        return self.game.to_move is not None and self.standing.match.players[self.game.to_move] != HUMAN

    def wake_computer(self) -> None:
        if self.computer_to_move() and (self._computer is None or self._computer.done()):
            self.trouble = ""
            self._computer = asyncio.create_task(self._play_computer())

    def close(self) -> None:
        if self._computer is not None:
            self._computer.cancel()
        self._announce()

    async def _commit(self, draft: Draft, viewer: str | None) -> None:
        before, game, match = self.standing, draft.game, draft.match
        undone, added = game.since(self.game)
        kept = self.length - undone
        draft.deputy.orders = orders_in_force(match, draft.seating)
        pictures: dict[str | None, Picture] = {}
        if undone or added:
            pictures = {each: picture_of(game, each, match, draft.deputy) for each in self._viewers(viewer)}
            match = brought_up_to(match, game, public_phase(game, pictures))
            draft.outdate_prompts(*(side for side in before.match.awaited if side not in match.awaited))
        else:
            game = self.game
        if game.result is not None:
            draft.seating.proposal = None
        for side, seat in draft.seats.items():
            seat.mark = min(self.audience.marks[side], kept)
        standing = Standing(match, draft.seating, before.version + 1)
        self.stored_at = time.monotonic()
        await self._store.write(store.update(standing, game, kept, added, draft.talk))
        if game is not self.game:
            self.game.world.memo = {}  # undo and cursors keep the old world, but seldom need its results
        self.standing, self.game, self.length = standing, game, kept + len(added)
        self.deputy, self._routes = draft.deputy, draft.routes
        self.talk += draft.talk
        if not self.computer_to_move():
            self.trouble = ""
        self.audience.follow(kept, added, pictures)
        self._announce()
        self._on_change(before, self)

    def _viewers(self, viewer: str | None) -> set[str]:
        """The sides whose views will be wanted at once."""
        waiting = (sides for sides, count in self.audience.waiting.items() if count and len(sides) == 1)
        return {sides[0] for sides in waiting} | ({viewer} if viewer else set())

    async def _play_computer(self) -> None:
        try:
            while self.computer_to_move():
                await self._play_computer_turn()
        except Exception as error:
            logger.exception("The computer could not move in game %s", self.standing.match.token)
            self.trouble = f"The computer could not move ({type(error).__name__}). The game is safe."
            self._announce()

    async def _play_computer_turn(self) -> None:
        asked, players, orders = self.game, self.standing.match.players, self.deputy.orders
        seed = secrets.randbits(63) if self._seed is None else self._seed + self.length
        actions, deputy = await think(asked, players[asked.to_move or ""], seed, self.deputy)
        game = asked.copy()
        for action, reason in actions:
            game.apply(action, note=reason)
            await asyncio.sleep(0)  # other games go on meanwhile
        async with self.changing() as draft:
            # Or else an undo, a new standing order or a change of player came first.
            if self.game is asked and (draft.match.players, self.deputy.orders) == (players, orders):
                draft.game, draft.deputy = game, deputy

    def _announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()
