"""Who is asking, and what they may do."""

import asyncio
import contextlib
import logging
import math
from collections.abc import AsyncIterator, Hashable
from dataclasses import dataclass

from msgspec.structs import replace

from hexfront import Game
from hexfront.packs.read.images import Image
from hexfront.packs.write.drafts import PackDraft
from hexfront.server import limits
from hexfront.server.errors import Refused
from hexfront.server.http.guards import AnyRequest, Message, read_message
from hexfront.server.matches.lobby import Lobby
from hexfront.server.matches.secrecy import Clearance, Sides, shown_side
from hexfront.server.matches.table import Table
from hexfront.server.matches.transaction import Transaction
from hexfront.server.messages import Look, State
from hexfront.server.storage import pack_store

WAIT_SECONDS = 20

logger = logging.getLogger("hexfront")


@dataclass
class RequestContext:
    """One request."""

    lobby: Lobby
    host: bool
    address: str
    secret: str
    token: str
    changes_from: str | None  # see `table_messages`

    def charge(self, rate: limits.Rate, cost: int = 1, link: Hashable = None) -> None:
        """Each link has its own allowance at each address, so nobody can use up another's."""
        if not self.host and (seconds := rate.wait((self.address, link), cost)):
            wait = math.ceil(seconds)
            raise Refused(429, f"Too many requests. Try again in {wait} s.", {"Retry-After": str(wait)})

    def require_host(self, what: str) -> None:
        if not self.host:
            self.charge(self.lobby.requests)
            raise Refused(403, f"Only the host can {what}. That takes the host's key.")

    def require_creator(self) -> None:
        if not self.lobby.settings.anyone_creates:
            self.require_host("create games on this server")
        self.charge(self.lobby.new_games)

    def pack(self, id_: str, version: int | None = None) -> tuple[PackDraft, Image | None]:
        self.require_host("use the packs on this server")
        draft = pack_store.kept(self.lobby.store, id_, version).draft
        return draft, pack_store.image(self.lobby.store, draft.image) if draft.image else None

    def sides(self, cost: int = 1) -> Sides:
        """Those that the caller plays: none for a spectator. Asking again in one request costs 0."""
        try:
            info = self.lobby.info(self.token, check=cost > 0)
            seats = info.seating.seats
            sides = info.seating.sides_for(self.secret)
            if self.host and not self.secret:
                sides = () if info.match.mode == "online" else tuple(s for s in seats if seats[s].secret)
            if sides is None:
                cause = "is not valid. It may have been replaced" if self.secret else "is missing"
                raise Refused(403, f"Your link to this game {cause}. The host can give you a new one.")
        except Refused:
            self.charge(self.lobby.requests)
            raise
        self.charge(self.lobby.requests, cost, (self.token, sides))
        return sides

    def seat(self, cost: int) -> Sides:
        if sides := self.sides(cost):
            return sides
        raise Refused(403, "A spectator can only watch.")

    def table(self, cost: int) -> Table:
        self.sides(cost)
        return self.lobby.table(self.token)

    def clearance(self, cost: int) -> Clearance:
        sides, table = self.sides(cost), self.table(0)
        return Clearance(table.game, table.info.match, table.info.seating, sides, self.host)

    async def look(self, look: Look, *, confirmed: bool) -> Game:
        """The whole game, secrets and all. If the other side must be told and cannot be, it is not given."""
        clearance = self.clearance(0)
        if not clearance.admit(look, confirmed=confirmed):
            return clearance.game
        async with self.table(0).changing() as change:
            change.look(change.clearance(self.sides(0), host=self.host), look, confirmed=confirmed)
        logger.info("Game %s: both sides' secrets were opened (%s)", self.token, look)
        return change.game

    async def read(self, request: AnyRequest, kind: type[Message]) -> Message:
        """A message about the match. A stranger's is not even read."""
        self.sides()
        return await read_message(request, kind)

    @contextlib.asynccontextmanager
    async def upload(self, request: AnyRequest) -> AsyncIterator[bytes]:
        if self.lobby.uploads >= limits.UPLOADS and not self.host:
            raise Refused(429, "Other files are being checked. Try again soon.", {"Retry-After": "10"})
        self.lobby.uploads += 1
        try:
            yield await request.body()
        finally:
            self.lobby.uploads -= 1

    @contextlib.asynccontextmanager
    async def changing(self, cursor: str | None = None) -> AsyncIterator[tuple[Transaction, Sides]]:
        sides = self.seat(0)
        table = self.lobby.table(self.token)
        table.clients.acknowledge(sides, cursor)
        async with table.changing(shown_side(table.info.match, sides)) as change:
            yield change, self.seat(0)  # the link may have been replaced during the wait
        self._note_presence(sides)

    async def state(self, cursor: str | None) -> State:
        clearance = self.clearance(0)
        state = await self.lobby.table(self.token).clients.state(clearance.sides, cursor, self.changes_from)
        return replace(state, looks=clearance.looks())

    async def next_state(self, cursor: str | None) -> State:
        """The state, once it differs from what the cursor saw or the wait is over."""
        sides, lobby = self.sides(), self.lobby
        table = lobby.table(self.token)
        clients = table.clients
        if not clients.acknowledge(sides, cursor):
            self.sides(limits.HEAVY)
            table.computer.wake()
            return await self.state(None)
        if clients.has_news(sides, cursor):
            return await self.state(cursor)
        self._note_presence(sides)
        if clients.waiting[sides] >= limits.WAITS_ON_A_LINK:
            raise Refused(
                429, f"This link is already open {limits.WAITS_ON_A_LINK} times.", {"Retry-After": "20"}
            )
        clients.waiting[sides] += 1
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(WAIT_SECONDS):
                    while not lobby.stopping:
                        await table.changed.wait()
                        # By now the link may have been replaced, or the game deleted or restored.
                        if self.table(0) is not table or clients.has_news(sides, cursor):
                            break
        finally:
            clients.waiting[sides] -= 1
        return await self.state(cursor)

    def _note_presence(self, sides: Sides) -> None:
        for side in sides:
            self.lobby.notifier.on_return(self.token, side)
