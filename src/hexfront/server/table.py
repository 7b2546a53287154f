"""A match that is open: people and the computer act on it here, and each action is stored first."""

import asyncio
import logging
import secrets
from collections.abc import Mapping, Sequence
from copy import copy
from datetime import UTC, datetime

from msgspec.structs import replace

from hexfront import Game
from hexfront.server.catalogue import game_option
from hexfront.server.deputy import Deputy, Orders, check_orders, full_orders
from hexfront.server.errors import Refused
from hexfront.server.feed import Cursors, Seen, frames_since, shared_length
from hexfront.server.messages import HUMAN, Match, StandingOrders, State
from hexfront.server.store import Standing, Store
from hexfront.server.workers import think

logger = logging.getLogger("hexfront")


def describe(game: Game, players: Mapping[str, str], token: str | None = None) -> Match:
    return Match(
        token=token or secrets.token_urlsafe(18),
        game=game.rules.id,
        title=game.rules.title,
        scenario=game.setup.scenario,
        options=game.setup.options,
        players={side: players[side] for side in game.sides},
        phase=game.scene(None).phase,
        to_move=game.to_move,
        result=game.result,
        updated=datetime.now(UTC).isoformat(timespec="milliseconds"),
    )


class Table:
    def __init__(self, store: Store, standing: Standing, game: Game, seed: int | None) -> None:
        self._seed = seed
        self.standing = standing
        self.game = game  # replaced, never changed, so that other threads may read it
        self.changed = asyncio.Event()  # set once, then replaced
        self._store = store
        self._humans = [side for side, player in standing.match.players.items() if player == HUMAN]
        self._deputy = Deputy(standing.orders)
        self._routes: dict[int, int] = {}  # the journal's length after a click on a route, and before it
        self._cursors = Cursors()
        self._computer: asyncio.Task[None] | None = None
        self._trouble = ""

    @property
    def side(self) -> str:
        """The side whose view is shown."""
        to_move = self.game.to_move
        return to_move if to_move is not None and to_move in self._humans else self._humans[0]

    @property
    def prompt_number(self) -> int:
        """Counts this side's answers alone, and differs from the other's, who may share the screen."""
        sides = self.game.sides
        return self.standing.answered.get(self.side, 0) * len(sides) + sides.index(self.side)

    def act(self, prompt_number: int, action: str, onward: Sequence[str]) -> None:
        game, side, deputy = self._open_prompt(prompt_number), self.side, copy(self._deputy)
        game.apply_all(action, side)
        kept = shared_length(self.game.history(), game.history())
        deputy.heard(side, game.history()[kept:], onward)
        deputy.answer(game)
        self._commit(game, deputy, answerer=side)
        if onward:
            self._routes[len(game.history())] = kept
        self.wake_computer()

    def undo(self, prompt_number: int) -> None:
        """Take back one click: with it go the steps of its route, and what standing orders answered."""
        game, side, deputy = self._open_prompt(prompt_number), self.side, copy(self._deputy)
        start = self._routes.get(len(game.history()))
        deputy.undo(game, side)
        while start is not None and len(game.history()) > start and deputy.can_undo(game, side):
            deputy.undo(game, side)
        deputy.heard(side, (), ())
        self._commit(game, deputy, answerer=side)
        self.wake_computer()

    def give_orders(self, side: str, values: Orders) -> None:
        if side != self.side:
            raise Refused(409, "Only the side at the screen can change its standing orders.")
        check_orders(self.game, values)
        game, deputy = self.game.copy(), copy(self._deputy)
        deputy.orders = {**deputy.orders, side: {**deputy.orders.get(side, {}), **values}}
        answered = deputy.answer(game)
        self._commit(game, deputy, answerer=side if answered else None)
        self.wake_computer()

    def has_news(self, cursor: str | None) -> bool:
        return bool(self._trouble) or self._cursors.find(cursor) != self._sight()

    async def state(self, cursor: str | None) -> State:
        game, side, standing, thinking = self.game, self.side, self.standing, self._computer_to_move()
        seen, now = self._cursors.find(cursor), self._sight()
        # On reopening a game, nobody knows who is at the screen.
        changes_hands = seen.view.side != side if seen else now.entries > 0
        curtain = len(self._humans) > 1 and game.has_secrets and changes_hands
        log_from = shared_length(seen.log, now.log) if seen else 0
        new_cursor, trouble = self._cursors.issue(now), self._trouble
        return State(
            match=standing.match,
            view=now.view,
            standing=now.standing,
            prompt_number=now.prompt_number,
            cursor=new_cursor,
            frames=await asyncio.to_thread(frames_since, game, side, seen) if seen and not curtain else (),
            log_from=log_from,
            log=tuple(now.log[log_from:]),
            thinking=thinking and not trouble,
            curtain=curtain,
            trouble=trouble,
        )

    def wake_computer(self) -> None:
        if self._computer_to_move() and (self._computer is None or self._computer.done()):
            self._trouble = ""
            self._computer = asyncio.create_task(self._play_computer())

    def close(self) -> None:
        if self._computer is not None:
            self._computer.cancel()
        self._announce()

    def _open_prompt(self, prompt_number: int) -> Game:
        """A copy of the game to answer on."""
        if prompt_number != self.prompt_number:
            raise Refused(409, "The game has moved on since this was offered, so nothing was done.")
        if self.game.result is not None:
            raise Refused(409, "The game is over, so nothing was done.")
        return self.game.copy()

    def _sight(self) -> Seen:
        game, side = self.game, self.side
        view = game.table_view(side)
        if view.result is not None or not self._deputy.can_undo(game, side):
            view = replace(view, can_undo=False)
        orders = self.standing.orders
        options = tuple(map(game_option, game.rules.standing_orders))
        standing = StandingOrders(options, full_orders(game, orders.get(side, {})), side in orders)
        return Seen(view, game.log(side), self.prompt_number, standing, len(game.history()))

    def _computer_to_move(self) -> bool:
        return self.game.to_move is not None and self.game.to_move not in self._humans

    async def _play_computer(self) -> None:
        try:
            while self._computer_to_move():
                asked = self.game
                seed = secrets.randbits(63) if self._seed is None else self._seed + len(asked.history())
                player = self.standing.match.players[asked.to_move or ""]
                actions, deputy = await think(asked, player, seed, self._deputy)
                if self.game is asked:  # or else an undo or a new standing order came first
                    game = asked.copy()
                    for action, reason in actions:
                        game.apply(action, note=reason)
                    self._commit(game, deputy)
        except Exception as error:
            logger.exception("The computer could not move")
            self._trouble = f"The computer could not move ({type(error).__name__}). The game is safe."
            self._announce()

    def _commit(self, game: Game, deputy: Deputy, answerer: str | None = None) -> None:
        answered = dict(self.standing.answered)
        if answerer is not None:
            answered[answerer] = answered.get(answerer, 0) + 1
        match = describe(game, self.standing.match.players, self.standing.match.token)
        standing = Standing(match, answered, self.standing.version + 1, deputy.orders)
        kept = shared_length(self.game.history(), game.history())
        self._store.update(standing, game, kept)
        self.game, self.standing, self._deputy = game, standing, deputy
        self._routes = {end: start for end, start in self._routes.items() if end <= kept}
        self._cursors.rewind(kept)
        self._announce()

    def _announce(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()
