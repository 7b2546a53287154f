"""The routes for stepping outside a game: adjusting it, typing in dice, branching off, and copying a
moment.
"""

import asyncio

from litestar import Controller, Response, get, post
from litestar.params import FromQuery

from hexfront import BadInput, Game
from hexfront.record import interventions
from hexfront.record.adjustments import Adjusting, Menu
from hexfront.record.position import position_text
from hexfront.server import messages
from hexfront.server.errors import Refused
from hexfront.server.http.guards import AnyRequest
from hexfront.server.limits import HEAVY
from hexfront.server.matches import create_match, manual_dice, replay, seats
from hexfront.server.matches.take_backs import TakeBack, moment_before
from hexfront.server.routes.lobby import NO_STORE, TheVisit
from hexfront.server.routes.table import PATH


class StudyRoutes(Controller):
    path = PATH
    cache_control = NO_STORE

    @get("/take-back")
    async def take_back(self, visit: TheVisit, choices: FromQuery[int] = 1) -> messages.Undoing:
        visit.seat(HEAVY)
        asker = visit.clearance(0)
        side = asker.side or ""
        moment = moment_before(asker.game, asker.seating, side, choices)
        return TakeBack.to(moment, asker.game, asker.match, side).shown_to(side)

    @get("/adjustments")
    async def adjustments(
        self,
        visit: TheVisit,
        piece: FromQuery[str | None] = None,
        hex: FromQuery[str | None] = None,
        confirmed: FromQuery[bool] = False,
    ) -> Menu:
        visit.seat(10)
        if confirmed:
            await visit.look("adjust", confirmed=True)
        asker = visit.clearance(0)
        return Adjusting(asker.game, asker.known_sides()).as_known().menu(piece, hex)

    @post("/dice", status_code=200)
    async def dice(self, visit: TheVisit, request: AnyRequest) -> messages.State:
        message = await visit.read(request, messages.DiceRequest)
        async with visit.changing(message.after) as (draft, sides):
            manual_dice.answer(draft, sides, message)
        return await visit.state(message.after)

    @post("/branch")
    async def branch(self, visit: TheVisit, request: AnyRequest) -> messages.Seated:
        message = await visit.read(request, messages.BranchRequest)
        visit.require_creator()
        table = visit.table(HEAVY)
        visit.clearance(0).warning("branch")  # a caller who may not branch learns that first
        seats.check_players(table.game, message.players)  # nobody is told of a branch that fails
        if message.frame is not None:
            replay.require_over(table.game)
        whole = await visit.look("branch", confirmed=message.confirmed)
        game = interventions.branched(await asyncio.to_thread(_at_frame, whole, message.frame))
        standing, talk = create_match.at_one_screen(game, message.players)
        standing.seating.typed_dice = message.typed_dice
        standing, talk = create_match.marked_unchecked(standing, talk, table.standing.match.unchecked)
        await visit.lobby.add(standing, game, talk)
        return create_match.seated(standing)

    @get("/position")
    async def position(self, visit: TheVisit, frame: FromQuery[int | None] = None) -> messages.PositionText:
        asker = visit.clearance(HEAVY)
        side = None if asker.known_sides() == asker.game.sides else asker.side
        game = await asyncio.to_thread(_at_frame, asker.game, frame)
        return messages.PositionText(position_text(game, side), side)

    @get("/picture")
    async def picture(self, visit: TheVisit) -> Response[bytes]:
        if (picture := visit.table(HEAVY).game.pack.picture) is None:
            raise Refused(404, "This game's map has no image.")
        return Response(picture.data, media_type=f"image/{picture.kind}")


def _at_frame(game: Game, frame: int | None) -> Game:
    if frame is None:
        return game.copy()
    entries = replay.moments(game)
    if not 0 <= frame < len(entries):
        raise BadInput(f"There is no frame {frame}: the replay has frames 0 to {len(entries) - 1}.")
    return game.as_it_was(entries[frame] + 1)
