"""The routes by which the computer helps: hints, playing a phase, moving now, and the review."""

from bisect import bisect_left

from litestar import Controller, get, post
from msgspec.structs import replace

from hexfront.ai.hints import Hint
from hexfront.ai.review import Review
from hexfront.ai.weights import strategy_of
from hexfront.server import limits, messages
from hexfront.server.errors import Refused
from hexfront.server.http.guards import AnyRequest
from hexfront.server.matches import play, replay
from hexfront.server.matches.transaction import Draft
from hexfront.server.routes.lobby import NO_STORE, TheVisit
from hexfront.server.routes.table import PATH
from hexfront.server.workers import pool


class AdviceRoutes(Controller):
    path = PATH
    cache_control = NO_STORE

    @post("/hint", status_code=200)
    async def hint(self, visit: TheVisit, request: AnyRequest) -> Hint:
        message = await visit.read(request, messages.HelpRequest)
        visit.seat(limits.THOUGHT)
        async with visit.changing(message.after) as (draft, sides):
            side = _to_help(draft, sides, message, "asked the computer for a hint")
        return await pool.advise(draft.game, side)

    @post("/stand-in", status_code=200)
    async def stand_in(self, visit: TheVisit, request: AnyRequest) -> messages.State:
        message = await visit.read(request, messages.HelpRequest)
        visit.seat(limits.THOUGHT)
        async with visit.changing(message.after) as (draft, sides):
            side = _to_help(draft, sides, message, "let the computer play a phase")
            play.stand_down(draft, side)
        computer = visit.table(0).computer
        computer.stand_in(side)
        computer.wake()
        return await visit.state(message.after)

    @post("/move-now", status_code=204)
    async def move_now(self, visit: TheVisit) -> None:
        visit.seat(1)
        visit.table(0).computer.hurry()

    @get("/review")
    async def review(self, visit: TheVisit) -> Review:
        table = visit.table(limits.THOUGHT)
        frames = replay.moments(table.game)
        if table.review is None:
            found = await pool.review(table.game)
            stages = (
                replace(each, moment=max(0, bisect_left(frames, each.moment) - 1)) for each in found.stages
            )
            table.review = replace(found, stages=tuple(stages))
        return table.review


def _to_help(draft: Draft, sides: tuple[str, ...], message: messages.HelpRequest, deed: str) -> str:
    strategy_of(draft.game.rules)
    side = draft.answer_prompt(sides, message.prompt_number)
    if side not in draft.match.awaited or draft.match.players[side] != messages.HUMAN:
        raise Refused(409, "The computer helps only while the game is waiting for you.")
    if draft.match.mode == "online" and draft.seats[side].helped != (help_ := f"{draft.match.phase}/{deed}"):
        draft.seats[side].helped = help_
        draft.tell_of(side, deed)
    return side
