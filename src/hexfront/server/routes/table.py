"""The routes of one match. `messages` lists them, with what each takes and gives."""

import asyncio
import logging

from litestar import Controller, Response, delete, get, post
from litestar.datastructures import CacheControlHeader
from litestar.params import FromQuery

from hexfront import BadInput
from hexfront.errors import unknown
from hexfront.packs.check.provenance import marked_sheet
from hexfront.record import saves, turn_file
from hexfront.record.luck import luck_of
from hexfront.server import limits, messages
from hexfront.server.errors import Refused
from hexfront.server.http.guards import AnyRequest, read_message
from hexfront.server.http.request_context import Visit
from hexfront.server.limits import HEAVY
from hexfront.server.matches import create_match, notify, play, proposals, replay, seats
from hexfront.server.matches.secrecy import shown_side
from hexfront.server.matches.table import Table
from hexfront.server.matches.transaction import orders_in_force
from hexfront.server.routes import turn_files
from hexfront.server.routes.lobby import NO_STORE, TheVisit
from hexfront.server.storage.seating import Seat
from hexfront.server.workers import pool
from hexfront.view.board import Sheet

PATH = "/api/matches/{token:str}"

logger = logging.getLogger("hexfront")


class BoardRoutes(Controller):
    path = PATH
    cache_control = NO_STORE

    @get("/sheet", cache_control=CacheControlHeader(private=True, max_age=3600))
    async def sheet(self, visit: TheVisit) -> Sheet:
        return marked_sheet(visit.table(HEAVY).game)

    @get("/state")
    async def state(self, visit: TheVisit, after: FromQuery[str | None] = None) -> messages.State:
        return await visit.next_state(after)

    @post("/action", status_code=200)
    async def action(self, visit: TheVisit, request: AnyRequest) -> messages.State:
        message = await visit.read(request, messages.ActionRequest)
        async with visit.changing(message.after) as (draft, sides):
            play.act(draft, sides, message)
        return await visit.state(message.after)

    @post("/undo", status_code=200)
    async def undo(self, visit: TheVisit, request: AnyRequest) -> messages.State:
        message = await visit.read(request, messages.UndoRequest)
        async with visit.changing(message.after) as (draft, sides):
            play.undo(draft, sides, message)
        return await visit.state(message.after)

    @post("/orders", status_code=200)
    async def orders(self, visit: TheVisit, request: AnyRequest) -> messages.State:
        message = await visit.read(request, messages.OrdersRequest)
        async with visit.changing(message.after) as (draft, sides):
            play.give_orders(draft, sides, message)
        return await visit.state(message.after)

    @get("/sight")
    async def sight(self, visit: TheVisit, hex: FromQuery[str]) -> messages.Sight:
        return messages.Sight(visit.table(2).game.sightlines(hex))

    @get("/why-not")
    async def why_not(self, visit: TheVisit, hex: FromQuery[str]) -> messages.WhyNot:
        sides, table = visit.seat(1), visit.table(0)
        refusal = table.game.why_not(shown_side(table.standing.match, sides) or "", hex)
        return messages.WhyNot(refusal.text, refusal.section) if refusal else messages.WhyNot("", "")

    @get("/luck")
    async def luck(self, visit: TheVisit) -> messages.LuckReport:
        return messages.LuckReport(luck_of(visit.table(HEAVY).game))

    @get("/replay")
    async def replay_index(self, visit: TheVisit) -> messages.Replay:
        return replay.replay_index(visit.table(HEAVY).game)

    @get("/replay/frames")
    async def replay_frames(
        self, visit: TheVisit, start: FromQuery[int] = 0, count: FromQuery[int] = 1
    ) -> messages.ReplayFrames:
        return await asyncio.to_thread(replay.replay_frames, visit.table(HEAVY).game, start, count)


class SeatRoutes(Controller):
    path = PATH
    cache_control = NO_STORE

    @delete("/")
    async def remove(self, visit: TheVisit) -> None:
        visit.sides()
        standing = visit.lobby.standing(visit.token)
        if standing.match.mode == "online" and not standing.seating.first_invitation():
            visit.require_host("delete a game that two have joined")
        elif not visit.host:
            visit.seat(0)
        await visit.lobby.delete(visit.token)

    @post("/claim", status_code=200)
    async def claim(self, visit: TheVisit, request: AnyRequest) -> messages.Seated:
        visit.charge(visit.lobby.requests, 5)
        message = await read_message(request, messages.ClaimRequest)
        seats.invited_side(visit.lobby.standing(visit.token).seating, message)  # before any game is opened
        table = visit.lobby.table(visit.token)
        async with table.changing() as draft:
            side = seats.claim(draft, message)
        logger.info("Game %s: the %s seat was taken", visit.token, side)
        return create_match.seated(table.standing, side)

    @post("/links", status_code=200)
    async def replace_link(self, visit: TheVisit, request: AnyRequest) -> messages.Link:
        whose = (await visit.read(request, messages.LinkRequest)).replace
        if whose != messages.SPECTATORS:
            visit.require_host("replace a seat's link")
        elif not visit.host:
            _charge_for_talk(visit)
        async with visit.table(0).changing() as draft:
            secret = seats.replace_link(draft, whose)
        logger.info("Game %s: the %s link was replaced", visit.token, whose)
        return messages.Link(secret)

    @post("/deal", status_code=200)
    async def deal(self, visit: TheVisit, request: AnyRequest) -> messages.State:
        message = await visit.read(request, messages.DealRequest)
        visit.charge(visit.lobby.chat, 1, (visit.token, visit.seat(0)))
        async with visit.changing(message.after) as (draft, sides):
            proposals.deal(draft, sides, message)
        return await visit.state(message.after)

    @post("/seat", status_code=200)
    async def seat(self, visit: TheVisit, request: AnyRequest) -> messages.State:
        message = await visit.read(request, messages.SeatRequest)
        side, sides, table = message.side, visit.sides(0), visit.table(0)
        if side not in table.game.sides:
            raise BadInput(unknown("side", side, table.game.sides))
        # The host may give any seat an address, but plays for nobody.
        if side not in sides and not (visit.host and message.name is None and message.player is None):
            raise Refused(403, "This is not your seat.")
        visit.charge(visit.lobby.chat, 1, (visit.token, sides))
        wish = Seat(address=(message.notify or "").strip(), address_by_host=visit.host)
        await asyncio.to_thread(notify.check_address, visit.lobby.settings, wish)
        async with visit.table(0).changing() as draft:
            if message.notify is not None:
                seat = draft.seats[side]
                seat.address, seat.address_by_host = wish.address, wish.address_by_host
            if message.name is not None:
                seats.rename(draft, side, message.name)
            if message.player is not None:
                seats.hand_over(draft, side, message.player)
        return await visit.state(message.after)

    @post("/talk", status_code=204)
    async def talk(self, visit: TheVisit, request: AnyRequest) -> None:
        message = await visit.read(request, messages.TalkRequest)
        table = _charge_for_talk(visit)
        if len(table.talk) >= limits.CHAT_LINES:
            raise Refused(413, f"This game's chat has reached its limit of {limits.CHAT_LINES:,} lines.")
        async with visit.changing() as (draft, sides):
            seats.say(draft, sides, message, table.hexes if message.hex else frozenset())


class FileRoutes(Controller):
    path = PATH
    cache_control = NO_STORE

    @get("/save")
    async def save(self, visit: TheVisit, confirmed: FromQuery[bool] = False) -> Response[bytes]:
        table = visit.table(HEAVY)
        game = await visit.look("save", confirmed=confirmed)
        return _download(table, "", await asyncio.to_thread(saves.dumps, game))

    @get("/turn")
    async def export_turn(self, visit: TheVisit) -> Response[bytes]:
        table, side = _by_post(visit)
        orders = orders_in_force(table.standing.match, table.standing.seating)
        data = await asyncio.to_thread(turn_file.write_turn, table.game, side, orders)
        return _download(table, f"-{side}-turn-{table.length}", data)

    @post("/turn", status_code=204)
    async def import_turn(
        self, visit: TheVisit, request: AnyRequest, agreed: FromQuery[bool] = False
    ) -> None:
        _, side = _by_post(visit)
        async with visit.upload(request) as data:
            turn = await pool.load_turn(data)
        await turn_files.load_reply(visit.table(0), turn, side, agreed=agreed)


def _charge_for_talk(visit: Visit) -> Table:
    visit.charge(visit.lobby.chat, 1, (visit.token, visit.seat(0)))
    return visit.table(0)


def _by_post(visit: Visit) -> tuple[Table, str]:
    sides, table = visit.seat(HEAVY), visit.table(0)
    if table.standing.match.mode != "post":
        raise Refused(403, "Only a game by post has turn files, since they hold both sides' secrets.")
    return table, sides[0]


def _download(table: Table, suffix: str, data: bytes) -> Response[bytes]:
    match = table.standing.match
    disposition = f'attachment; filename="{match.game}-{match.updated[:10]}{suffix}.json"'
    return Response(data, media_type="application/json", headers={"Content-Disposition": disposition})
