"""The routes for stepping outside a game: adjusting it, typing in dice, branching off, and copying a
moment.
"""

import asyncio

from litestar import Controller, Response, get, post
from litestar.params import FromQuery

from hexfront import BadInput, Game
from hexfront.core import interventions
from hexfront.core.adjustments import Adjusting, Menu
from hexfront.core.moments import position_text
from hexfront.server import casting, founding, messages, replay
from hexfront.server.draft import shown_side
from hexfront.server.errors import Refused
from hexfront.server.guards import AnyRequest
from hexfront.server.limits import HEAVY
from hexfront.server.lobby_routes import NO_STORE, TheVisit
from hexfront.server.table_routes import PATH


class StudyRoutes(Controller):
    path = PATH
    cache_control = NO_STORE

    @get("/adjustments")
    async def adjustments(
        self, visit: TheVisit, piece: FromQuery[str | None] = None, hex: FromQuery[str | None] = None
    ) -> Menu:
        return Adjusting(visit.table(0).game, visit.seat(10)).menu(piece, hex)

    @post("/dice", status_code=200)
    async def dice(self, visit: TheVisit, request: AnyRequest) -> messages.State:
        message = await visit.read(request, messages.DiceRequest)
        async with visit.changing(message.after) as (draft, sides):
            casting.answer(draft, sides, message)
        return await visit.state(message.after)

    @post("/branch")
    async def branch(self, visit: TheVisit, request: AnyRequest) -> messages.Seated:
        message = await visit.read(request, messages.BranchRequest)
        visit.require_creator()
        table = visit.table(HEAVY)
        if table.game.result is None and table.standing.match.mode != "screen":
            raise Refused(
                403, "A branch would show both sides' secrets, so it must wait until the game is over."
            )
        if table.game.result is None:
            visit.seat(0)
        game = interventions.branched(await asyncio.to_thread(_at_frame, table.game, message.frame))
        standing, talk = founding.at_one_screen(game, message.players)
        standing.seating.typed_dice = message.typed_dice
        await visit.lobby.add(standing, game, talk)
        return founding.seated(standing)

    @get("/position")
    async def position(self, visit: TheVisit, frame: FromQuery[int | None] = None) -> messages.PositionText:
        table = visit.table(HEAVY)
        game, sides = table.game, visit.sides(0) if table.game.result else visit.seat(0)
        side = None if game.result or len(sides) > 1 else shown_side(table.standing.match, sides)
        return messages.PositionText(position_text(await asyncio.to_thread(_at_frame, game, frame), side))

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
