"""Slow work, done in worker processes that start afresh, never by fork. They import no web framework."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import anyio
import anyio.to_process

from hexfront import BadInput, Game
from hexfront.ai.players import make_player
from hexfront.core import saves
from hexfront.core.journal import snapshot_of
from hexfront.server.deputy import Deputy

MAX_ACTIONS_AT_ONCE = 400
MAX_SECONDS = 120

T = TypeVar("T")
Played = tuple[list[tuple[str, str]], Deputy]


async def think(game: Game, player: str, seed: int, deputy: Deputy) -> Played:
    """The actions until a person must be asked, each with its reason, and the deputy as it is after them."""
    now = snapshot_of(game.world)
    position = saves.Record(game.setup, game.revision, game.pack, now, (), [], now)
    return await _in_worker(partial(_play, position, player, seed, deputy))


async def load_verified(data: bytes) -> Game:
    return saves.from_record(await _in_worker(partial(_verified_record, data)))


async def _in_worker(job: Callable[[], T]) -> T:
    try:
        with anyio.fail_after(MAX_SECONDS):
            return await anyio.to_process.run_sync(job, cancellable=True)
    except (KeyboardInterrupt, anyio.BrokenWorkerProcess) as error:
        # Ctrl-C reaches the workers too. If that was the cause, the server cancels this wait as it stops.
        await anyio.sleep(1)
        raise anyio.BrokenWorkerProcess("A worker process ended early") from error


def _play(position: saves.Record, player: str, seed: int, deputy: Deputy) -> Played:
    game = saves.from_record(position)
    side = game.to_move
    bot = make_player(player, game.rules, seed)
    actions: list[tuple[str, str]] = []
    while side is not None and game.to_move == side and len(actions) < MAX_ACTIONS_AT_ONCE:
        seat = game.seat(side)
        action = bot.choose(seat)
        deputy.play(game, action)
        actions.append((action, seat.reason))
        actions += [(answer, "") for answer in deputy.answer(game)]
    return actions, deputy


def _verified_record(data: bytes) -> saves.Record:
    game = saves.loads(data)
    verdict = saves.verify(game)
    if verdict.status == "altered":
        raise BadInput(verdict.message)
    return saves.to_record(game)
