"""The routes of one match. `messages` lists them, with what each takes and gives."""

import asyncio
import logging

from litestar import Controller, MediaType, Response, delete, get, post
from litestar.datastructures import CacheControlHeader
from litestar.params import FromQuery

from hexfront import BadInput
from hexfront.errors import unknown
from hexfront.record import saves, turn_file
from hexfront.record.luck import luck_of
from hexfront.record.save_format import MAX_SAVE_BYTES
from hexfront.server import limits, messages, table_messages
from hexfront.server.errors import Refused
from hexfront.server.http.guards import AnyRequest, read_message
from hexfront.server.http.request_context import RequestContext
from hexfront.server.limits import HEAVY
from hexfront.server.matches import create_match, notify, play, proposals, replay, seats
from hexfront.server.matches.secrecy import shown_side
from hexfront.server.matches.sheets import encoded_sheet
from hexfront.server.matches.table import Table
from hexfront.server.matches.transaction import orders_in_force
from hexfront.server.routes import turn_files
from hexfront.server.routes.lobby import NO_STORE, Context
from hexfront.server.storage.seating import Seat
from hexfront.server.workers import pool

PATH = "/api/matches/{token:str}"

logger = logging.getLogger("hexfront")


class BoardRoutes(Controller):
    path = PATH
    cache_control = NO_STORE

    @get("/sheet", cache_control=CacheControlHeader(private=True, max_age=3600))
    async def sheet(self, context: Context) -> Response[bytes]:
        return Response(encoded_sheet(context.table(HEAVY).game), media_type=MediaType.JSON)

    @get("/state")
    async def state(self, context: Context, after: FromQuery[str | None] = None) -> messages.State:
        return await context.next_state(after)

    @post("/action", status_code=200)
    async def action(self, context: Context, request: AnyRequest) -> messages.State:
        message = await context.read(request, messages.ActionRequest)
        async with context.changing(message.after) as (change, sides):
            play.act(change, sides, message)
        return await context.state(message.after)

    @post("/undo", status_code=200)
    async def undo(self, context: Context, request: AnyRequest) -> messages.State:
        message = await context.read(request, messages.UndoRequest)
        async with context.changing(message.after) as (change, sides):
            play.undo(change, sides, message)
        return await context.state(message.after)

    @post("/orders", status_code=200)
    async def orders(self, context: Context, request: AnyRequest) -> messages.State:
        message = await context.read(request, messages.OrdersRequest)
        async with context.changing(message.after) as (change, sides):
            play.give_orders(change, sides, message)
        return await context.state(message.after)

    @get("/moves")
    async def moves(self, context: Context) -> table_messages.Moves:
        return context.table(1).clients.moves(context.sides(0))

    @get("/sight")
    async def sight(self, context: Context, hex: FromQuery[str]) -> messages.Sight:
        return messages.Sight(context.table(2).game.sightlines(hex))

    @get("/why-not")
    async def why_not(self, context: Context, hex: FromQuery[str]) -> messages.WhyNot:
        sides, table = context.seat(1), context.table(0)
        refusal = table.game.why_not(shown_side(table.info.match, sides) or "", hex)
        return messages.WhyNot(refusal.text, refusal.section) if refusal else messages.WhyNot("", "")

    @get("/luck")
    async def luck(self, context: Context) -> messages.LuckReport:
        return messages.LuckReport(luck_of(context.table(HEAVY).game))

    @get("/replay")
    async def replay_index(self, context: Context) -> messages.Replay:
        return replay.replay_index(context.table(HEAVY).game)

    @get("/replay/frames")
    async def replay_frames(
        self, context: Context, start: FromQuery[int] = 0, count: FromQuery[int] = 1
    ) -> messages.ReplayFrames:
        return await asyncio.to_thread(replay.replay_frames, context.table(HEAVY).game, start, count)


class SeatRoutes(Controller):
    path = PATH
    cache_control = NO_STORE

    @delete("/")
    async def remove(self, context: Context) -> None:
        context.sides()
        info = context.lobby.info(context.token)
        if info.match.mode == "online" and not info.seating.first_invitation():
            context.require_host("delete a game that two have joined")
        elif not context.host:
            context.seat(0)
        await context.lobby.delete(context.token)

    @post("/claim", status_code=200)
    async def claim(self, context: Context, request: AnyRequest) -> messages.Seated:
        context.charge(context.lobby.requests, 5)
        message = await read_message(request, messages.ClaimRequest)
        seats.invited_side(context.lobby.info(context.token).seating, message)  # before any game is opened
        table = context.lobby.table(context.token)
        async with table.changing() as change:
            side = seats.claim(change, message)
        logger.info("Game %s: the %s seat was taken", context.token, side)
        return create_match.seated(table.info, side)

    @post("/links", status_code=200)
    async def replace_link(self, context: Context, request: AnyRequest) -> messages.Link:
        whose = (await context.read(request, messages.LinkRequest)).replace
        if whose != messages.SPECTATORS:
            context.require_host("replace a seat's link")
        elif not context.host:
            _charge_for_talk(context)
        async with context.table(0).changing() as change:
            secret = seats.replace_link(change, whose)
        logger.info("Game %s: the %s link was replaced", context.token, whose)
        return messages.Link(secret)

    @post("/deal", status_code=200)
    async def deal(self, context: Context, request: AnyRequest) -> messages.State:
        message = await context.read(request, messages.DealRequest)
        context.charge(context.lobby.chat, 1, (context.token, context.seat(0)))
        async with context.changing(message.after) as (change, sides):
            proposals.handle_request(change, sides, message)
        return await context.state(message.after)

    @post("/seat", status_code=200)
    async def seat(self, context: Context, request: AnyRequest) -> messages.State:
        message = await context.read(request, messages.SeatRequest)
        side, sides, table = message.side, context.sides(0), context.table(0)
        if side not in table.game.sides:
            raise BadInput(unknown("side", side, table.game.sides))
        # The host may give any seat an address, but plays for nobody.
        if side not in sides and not (context.host and message.name is None and message.player is None):
            raise Refused(403, "This is not your seat.")
        context.charge(context.lobby.chat, 1, (context.token, sides))
        wish = Seat(address=(message.notify or "").strip(), address_by_host=context.host)
        await asyncio.to_thread(notify.check_address, context.lobby.settings, wish)
        async with context.table(0).changing() as change:
            if message.notify is not None:
                seat = change.seats[side]
                seat.address, seat.address_by_host = wish.address, wish.address_by_host
            if message.name is not None:
                seats.rename(change, side, message.name)
            if message.player is not None:
                seats.hand_over(change, side, message.player)
        return await context.state(message.after)

    @post("/talk", status_code=204)
    async def talk(self, context: Context, request: AnyRequest) -> None:
        message = await context.read(request, messages.TalkRequest)
        table = _charge_for_talk(context)
        if len(table.talk) >= limits.CHAT_LINES:
            raise Refused(413, f"This game's chat has reached its limit of {limits.CHAT_LINES:,} lines.")
        async with context.changing() as (change, sides):
            seats.say(change, sides, message, table.hexes if message.hex else frozenset())


class FileRoutes(Controller):
    path = PATH
    cache_control = NO_STORE

    @get("/save")
    async def save(self, context: Context, confirmed: FromQuery[bool] = False) -> Response[bytes]:
        table = context.table(HEAVY)
        game = await context.look("save", confirmed=confirmed)
        return _download(table, "", await asyncio.to_thread(saves.dumps, game))

    @get("/turn")
    async def export_turn(self, context: Context) -> Response[bytes]:
        table, side = _by_post(context)
        orders = orders_in_force(table.info.match, table.info.seating)
        data = await asyncio.to_thread(turn_file.write_turn, table.game, side, orders)
        return _download(table, f"-{side}-turn-{table.length}", data)

    @post("/turn", status_code=204, request_max_body_size=MAX_SAVE_BYTES)
    async def import_turn(
        self, context: Context, request: AnyRequest, agreed: FromQuery[bool] = False
    ) -> None:
        _, side = _by_post(context)
        async with context.upload(request) as data:
            turn = await pool.load_turn(data)
        await turn_files.load_reply(context.table(0), turn, side, agreed=agreed)


def _charge_for_talk(context: RequestContext) -> Table:
    context.charge(context.lobby.chat, 1, (context.token, context.seat(0)))
    return context.table(0)


def _by_post(context: RequestContext) -> tuple[Table, str]:
    sides, table = context.seat(HEAVY), context.table(0)
    if table.info.match.mode != "post":
        raise Refused(403, "Only a game by post has turn files, since they hold both sides' secrets.")
    return table, sides[0]


def _download(table: Table, suffix: str, data: bytes) -> Response[bytes]:
    match = table.info.match
    disposition = f'attachment; filename="{match.game}-{match.updated[:10]}{suffix}.json"'
    return Response(data, media_type="application/json", headers={"Content-Disposition": disposition})
