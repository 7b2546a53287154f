"""All matches: starting, importing, finding and deleting them."""

import asyncio
import contextlib
from collections import OrderedDict
from collections.abc import Mapping

import hexfront
from hexfront import BadInput, Game
from hexfront.ai.players import player_names
from hexfront.core.errors import unknown
from hexfront.server.errors import Refused
from hexfront.server.messages import HUMAN, Match, NewMatch, State
from hexfront.server.store import Standing, Store
from hexfront.server.table import Table, describe
from hexfront.server.workers import load_verified

TABLES_KEPT_OPEN = 256
WAIT_SECONDS = 20


class Lobby:
    """A seed makes the dice and the computer repeat. It is for tests: no request or command can give one."""

    def __init__(self, store: Store, seed: int | None = None) -> None:
        self._seed = seed
        self.store = store
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._stopping = False

    def start(self, request: NewMatch) -> Match:
        game = hexfront.new_game(request.game, request.scenario, request.options, self._seed)
        return self._add(game, request.players)

    async def import_save(self, data: bytes, players: Mapping[str, str]) -> Match:
        game = await load_verified(data)
        return self._add(game, {**dict.fromkeys(game.sides, HUMAN), **players})

    def table(self, token: str) -> Table:
        # The stored version decides, since another hexfront may be using the same folder.
        version = self._version(token)
        if token not in self._tables or self._tables[token].standing.version != version:
            self._close(token)
            self._tables[token] = Table(self.store, *self.store.load(token), self._seed)
            if len(self._tables) > TABLES_KEPT_OPEN:
                self._close(next(iter(self._tables)))
        self._tables.move_to_end(token)
        return self._tables[token]

    async def state(self, token: str, cursor: str | None) -> State:
        """The state, once it differs from what the cursor saw or the wait is over."""
        self.table(token).wake_computer()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                while not self._stopping and not (table := self.table(token)).has_news(cursor):
                    await table.changed.wait()
        return await self.table(token).state(cursor)

    def delete(self, token: str) -> None:
        self._version(token)
        self.store.delete(token)
        self._close(token)

    def stop(self) -> None:
        self._stopping = True
        for table in self._tables.values():
            table.close()

    def _add(self, game: Game, players: Mapping[str, str]) -> Match:
        _check_players(game, players)
        match = describe(game, players)
        self.store.add(Standing(match, {}, 0), game)
        return match

    def _version(self, token: str) -> int:
        version = self.store.version(token)
        if version is None:
            raise Refused(404, "There is no such game here. It may have been deleted.")
        return version

    def _close(self, token: str) -> None:
        if table := self._tables.pop(token, None):
            table.close()


def _check_players(game: Game, players: Mapping[str, str]) -> None:
    known = [HUMAN, *player_names(game.rules)]
    for side, player in players.items():
        if side not in game.sides:
            raise BadInput(unknown("side", side, game.sides))
        if player not in known:
            raise BadInput(unknown("player", player, known))
    if missing := [side for side in game.sides if side not in players]:
        raise BadInput(f"No player is named for the side {missing[0]!r}.")
    if HUMAN not in players.values():
        raise BadInput("One side at least must be human. For games between computers: hexfront simulate.")
