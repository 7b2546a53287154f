"""Slow work, done in worker processes that start afresh, never by fork. They import no web framework."""

import os
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

import anyio
import anyio.to_process
from anyio.lowlevel import RunVar
from msgspec.structs import replace

from hexfront import BadInput, Game
from hexfront.ai.players import make_player
from hexfront.core import saves
from hexfront.core.journal import snapshot_of
from hexfront.core.pack import Pack
from hexfront.core.turn_files import Turn, read_turn
from hexfront.server import limits
from hexfront.server.deputy import Deputy

MAX_ACTIONS_AT_ONCE = 400
MAX_SECONDS_AT_ONCE = 10  # so that a long turn is shown as it goes, and others get the worker between
PACKS_KEPT = 16
# Two at least, so that one that hangs holds up no other game. Files queue apart from the computer's turns.
WORKERS = {"think": min(max(os.cpu_count() or 2, 2), 4), "read": 1}

T = TypeVar("T")
Played = tuple[list[tuple[str, str]], Deputy]

_queues: RunVar[dict[str, anyio.Semaphore]] = RunVar("queues")
_packs: dict[str, Pack] = {}  # in a worker, by digest


async def think(game: Game, player: str, seed: int, deputy: Deputy) -> Played:
    """The actions until a person must be asked, each with its reason, and the deputy as it is after them."""
    now = snapshot_of(game.world)
    position = saves.Record(game.setup, game.revision, Pack({}, {}), now, (), [], now)
    job = partial(_play, position, player, seed, deputy, game.pack.digest)
    # A worker is sent a pack only when it turns out not to have it.
    played = await _in_worker(partial(job, None), "think") or await _in_worker(
        partial(job, game.pack), "think"
    )
    assert played is not None
    return played


async def load_verified(data: bytes) -> Game:
    return saves.from_record(await _read(partial(_verified_record, data)))


async def load_turn(data: bytes) -> Turn:
    record, sender, receiver, orders = await _read(partial(_turn_record, data))
    return Turn(saves.from_record(record), sender, receiver, orders)


async def _read(job: Callable[[], T]) -> T:
    try:
        return await _in_worker(job, "read")
    except TimeoutError:
        raise BadInput(f"The file could not be checked in {limits.WORKER_SECONDS:.0f} seconds.") from None


async def _in_worker(job: Callable[[], T], queue: str) -> T:
    if _queues.get(None) is None:
        _queues.set({name: anyio.Semaphore(count) for name, count in WORKERS.items()})
    try:
        async with _queues.get()[queue]:
            with anyio.fail_after(limits.WORKER_SECONDS):
                own = anyio.CapacityLimiter(1)  # the queue is the limit, and waiting in it is not timed
                return await anyio.to_process.run_sync(_politely, job, cancellable=True, limiter=own)
    except (KeyboardInterrupt, anyio.BrokenWorkerProcess, ProcessLookupError) as error:
        # Ctrl-C reaches the workers too. If that was the cause, the server cancels this wait as it stops.
        await anyio.sleep(1)
        raise anyio.BrokenWorkerProcess("A worker process ended early") from error


def _politely(job: Callable[[], T]) -> T:
    _give_way_to_the_server()
    return job()


@cache
def _give_way_to_the_server() -> None:
    if sys.platform != "win32":
        os.nice(3)


def _play(
    position: saves.Record, player: str, seed: int, deputy: Deputy, digest: str, pack: Pack | None
) -> Played | None:
    pack = _packs.pop(digest, pack)
    if pack is None:
        return None
    _packs[digest] = pack
    if len(_packs) > PACKS_KEPT:
        del _packs[next(iter(_packs))]
    game = saves.from_record(replace(position, pack=pack))
    side, deadline = game.to_move, time.monotonic() + MAX_SECONDS_AT_ONCE
    bot = make_player(player, game.rules, seed)
    actions: list[tuple[str, str]] = []
    while side is not None and game.to_move == side and len(actions) < MAX_ACTIONS_AT_ONCE:
        seat = game.seat(side)
        action = bot.choose(seat)
        deputy.play(game, action)
        actions.append((action, seat.reason))
        actions += [(answer, "") for answer in deputy.answer(game)]
        if time.monotonic() > deadline:
            break
    return actions, deputy


def _verified_record(data: bytes) -> saves.Record:
    game = saves.loads(data)
    verdict = saves.verify(game)
    if verdict.status == "altered":
        raise BadInput(verdict.message)
    return saves.to_record(game)


def _turn_record(data: bytes) -> tuple[saves.Record, str, str, dict[str, dict[str, str]]]:
    turn = read_turn(data)
    orders = {side: dict(values) for side, values in turn.orders.items()}
    return saves.to_record(turn.game), turn.sender, turn.receiver, orders
