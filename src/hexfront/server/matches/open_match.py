"""A match in memory, as it was last stored."""

import asyncio

from hexfront import Game
from hexfront.server.matches.transaction import orders_in_force
from hexfront.server.messages import Remark
from hexfront.server.storage.store import MatchInfo
from hexfront.server.workers.auto_answer import AutoAnswerer


class OpenMatch:
    """The computer and the clients read it. Only `Table` changes it."""

    def __init__(self, info: MatchInfo, game: Game, talk: list[Remark]) -> None:
        self.info, self.talk = info, talk
        self.game = game  # replaced, never changed, so that other threads may read it
        self.length = len(game.history())
        self.answerer = AutoAnswerer(orders_in_force(info.match, info.seating))
        self.changed = asyncio.Event()  # set once, then replaced

    def announce(self) -> None:
        """Wake the requests that wait for news."""
        self.changed.set()
        self.changed = asyncio.Event()
