"""The computer's thinking, done in worker processes. They start afresh, never by fork."""

import secrets

import anyio
import anyio.to_process

from hexfront import Game
from hexfront.ai.players import make_player
from hexfront.core.journal import snapshot_of
from hexfront.core.saves import Record, from_record

MAX_ACTIONS_AT_ONCE = 400
MAX_SECONDS_AT_ONCE = 120


async def think(game: Game, player: str) -> list[tuple[str, str]]:
    """The player's actions, each with its reason, until the decision passes to another side."""
    now = snapshot_of(game.world)
    position = Record(game.setup, game.revision, game.pack, now, (), [], now)
    with anyio.fail_after(MAX_SECONDS_AT_ONCE):
        return await anyio.to_process.run_sync(_play, position, player, cancellable=True)


def _play(position: Record, player: str) -> list[tuple[str, str]]:
    game = from_record(position)
    side = game.to_move
    bot = make_player(player, game.rules, secrets.randbits(63))
    actions: list[tuple[str, str]] = []
    while side is not None and game.to_move == side and len(actions) < MAX_ACTIONS_AT_ONCE:
        seat = game.seat(side)
        action = bot.choose(seat)
        game.apply(action, side)
        actions.append((action, seat.reason))
    return actions
