"""The routes. `messages` lists them, with what each takes and gives."""

import asyncio

from litestar import Controller, Litestar, Response, delete, get, post
from litestar.datastructures import CacheControlHeader
from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, FromQuery

from hexfront.core import saves
from hexfront.core.errors import unknown
from hexfront.core.registry import all_rules
from hexfront.core.sheet import Sheet
from hexfront.server import catalogue, messages, replay
from hexfront.server.errors import Refused, problem_response
from hexfront.server.guards import (
    SAFETY_HEADERS,
    AnyRequest,
    own_names,
    read_body,
    read_message,
    refuse_strangers,
)
from hexfront.server.lobby import Lobby
from hexfront.server.pages import built_file, start_page
from hexfront.server.table import Table

TheLobby = NamedDependency[Lobby]
TheTable = NamedDependency[Table]


class LobbyRoutes(Controller):
    path = "/api"
    cache_control = CacheControlHeader(no_store=True)

    @get("/games")
    async def games(self) -> messages.Catalogue:
        return catalogue.catalogue()

    @get("/games/{game:str}/manual")
    async def manual(self, game: FromPath[str]) -> messages.Manual:
        if game not in all_rules():
            raise Refused(404, unknown("game", game, all_rules()))
        return catalogue.manual(all_rules()[game])

    @get("/matches")
    async def matches(self, lobby: TheLobby) -> messages.MatchList:
        return messages.MatchList(lobby.store.matches())

    @post("/matches")
    async def start(self, lobby: TheLobby, request: AnyRequest) -> messages.Match:
        return lobby.start(await read_message(request, messages.NewMatch))

    @post("/imports")
    async def import_save(self, lobby: TheLobby, request: AnyRequest) -> messages.Match:
        data = await read_body(request, saves.MAX_SAVE_BYTES)
        return await lobby.import_save(data, dict(request.query_params.items()))

    @delete("/matches/{token:str}")
    async def remove(self, lobby: TheLobby, token: FromPath[str]) -> None:
        lobby.delete(token)


class TableRoutes(Controller):
    path = "/api/matches/{token:str}"
    cache_control = CacheControlHeader(no_store=True)

    @get("/sheet", cache_control=CacheControlHeader(private=True, max_age=3600))
    async def sheet(self, table: TheTable) -> Sheet:
        return table.game.sheet()

    @get("/state")
    async def state(
        self, lobby: TheLobby, token: FromPath[str], after: FromQuery[str | None] = None
    ) -> messages.State:
        return await lobby.state(token, after)

    @post("/action", status_code=200)
    async def action(self, lobby: TheLobby, token: FromPath[str], request: AnyRequest) -> messages.State:
        message = await read_message(request, messages.ActionRequest)
        table = lobby.table(token)
        table.act(message.prompt_number, message.action, message.onward)
        return await table.state(message.after)

    @post("/undo", status_code=200)
    async def undo(self, lobby: TheLobby, token: FromPath[str], request: AnyRequest) -> messages.State:
        message = await read_message(request, messages.UndoRequest)
        table = lobby.table(token)
        table.undo(message.prompt_number)
        return await table.state(message.after)

    @post("/orders", status_code=200)
    async def orders(self, lobby: TheLobby, token: FromPath[str], request: AnyRequest) -> messages.State:
        message = await read_message(request, messages.OrdersRequest)
        table = lobby.table(token)
        table.give_orders(message.side, message.values)
        return await table.state(message.after)

    @get("/sight")
    async def sight(self, table: TheTable, hex: FromQuery[str]) -> messages.Sight:
        return messages.Sight(table.game.sightlines(hex))

    @get("/why-not")
    async def why_not(self, table: TheTable, hex: FromQuery[str]) -> messages.WhyNot:
        refusal = table.game.why_not(table.side, hex)
        return messages.WhyNot(refusal.text, refusal.section) if refusal else messages.WhyNot("", "")

    @get("/save")
    async def save(self, table: TheTable) -> Response[bytes]:
        match = table.standing.match
        disposition = f'attachment; filename="{match.game}-{match.updated[:10]}.json"'
        data = await asyncio.to_thread(saves.dumps, table.game)
        return Response(data, media_type="application/json", headers={"Content-Disposition": disposition})

    @get("/replay")
    async def replay_index(self, table: TheTable) -> messages.Replay:
        return replay.replay_index(table.game)

    @get("/replay/frames")
    async def replay_frames(
        self, table: TheTable, start: FromQuery[int] = 0, count: FromQuery[int] = 1
    ) -> messages.ReplayFrames:
        return await asyncio.to_thread(replay.replay_frames, table.game, start, count)


def make_app(lobby: Lobby, host: str) -> Litestar:
    names = own_names(host)

    async def guard(request: AnyRequest) -> None:
        refuse_strangers(request, names)

    async def the_lobby() -> Lobby:
        return lobby

    async def the_table(token: FromPath[str]) -> Table:
        return lobby.table(token)

    return Litestar(
        [LobbyRoutes, TableRoutes, start_page, built_file],
        before_request=guard,
        dependencies={"lobby": Provide(the_lobby), "table": Provide(the_table)},
        exception_handlers={Exception: problem_response},
        response_headers=SAFETY_HEADERS,
        request_max_body_size=saves.MAX_SAVE_BYTES * 2,  # `read_body` has lower limits, and names them
        openapi_config=None,
        logging_config=None,
    )
