"""The routes that concern no one match. `messages` lists them, with what each takes and gives."""

import asyncio
import sqlite3
from functools import cache, partial
from importlib.metadata import version
from typing import Annotated

from litestar import Controller, delete, get, post, put
from litestar.datastructures import CacheControlHeader
from litestar.di import NamedDependency
from litestar.params import FromPath, QueryParameter
from msgspec.structs import replace

from hexfront import BadInput
from hexfront.engine.registry import all_rules
from hexfront.errors import unknown
from hexfront.packs.read.owner_files import decode
from hexfront.record import interventions
from hexfront.record.start import MAX_POSITION_CHARACTERS
from hexfront.server import limits, messages
from hexfront.server.errors import Refused
from hexfront.server.http.guards import AnyRequest, read_body, read_message
from hexfront.server.http.request_context import Visit
from hexfront.server.matches import catalogue, create_match, notify
from hexfront.server.matches.transaction import is_wanted, notice
from hexfront.server.messages import HUMAN, TOSS
from hexfront.server.routes import turn_files
from hexfront.server.workers import pack_work, pool

TheVisit = NamedDependency[Visit]
NO_STORE = CacheControlHeader(no_store=True)
FROM_A_SAVE = "This game was carried on from a save, whose holder could read both sides' secrets."

_version = cache(version)


@get("/health", cache_control=NO_STORE, flat_cost=True)
async def health(visit: TheVisit) -> messages.Health:
    stored = visit.lobby.store
    stored.version("")
    if stored.failure:
        raise sqlite3.OperationalError(stored.failure)
    return messages.Health("ok", _version("hexfront"))


class LobbyRoutes(Controller):
    path = "/api"
    cache_control = NO_STORE

    @get("/games")
    async def games(self, visit: TheVisit) -> messages.Catalogue:
        visit.charge(visit.lobby.requests)
        return catalogue.catalogue()

    @get("/games/{game:str}/manual")
    async def manual(self, visit: TheVisit, game: FromPath[str]) -> messages.Manual:
        visit.charge(visit.lobby.requests, limits.HEAVY)
        if game not in all_rules():
            raise Refused(404, unknown("game", game, all_rules()))
        return catalogue.manual(all_rules()[game])

    @get("/host")
    async def access(self, visit: TheVisit) -> messages.Access:
        visit.charge(visit.lobby.requests)
        return _access(visit)

    @put("/host")
    async def configure(self, visit: TheVisit, request: AnyRequest) -> messages.Access:
        visit.require_host("change the settings")
        settings = await read_message(request, messages.Settings)
        services = tuple(each.strip().lower().removesuffix("://") for each in settings.services)
        settings = replace(settings, services=tuple(filter(None, services)))
        await asyncio.to_thread(notify.check_settings, settings)
        await visit.lobby.configure(settings)
        return _access(visit)

    @get("/damage")
    async def damage(self, visit: TheVisit) -> messages.DamageReport:
        visit.require_host("check the stored games")
        return await visit.lobby.checkup.report()

    @delete("/damage")
    async def dismiss_damage(self, visit: TheVisit) -> None:
        visit.require_host("give up lost games")
        await visit.lobby.checkup.dismiss(visit.lobby.links)

    @get("/matches")
    async def matches(
        self, visit: TheVisit, page: Annotated[int, QueryParameter(ge=0, le=10**6)] = 0
    ) -> messages.MatchList:
        visit.require_host("list all games")
        return visit.lobby.store.matches(page)

    @post("/mine", status_code=200)
    async def mine(self, visit: TheVisit, request: AnyRequest) -> messages.Mine:
        visit.charge(visit.lobby.requests, 5)
        links = (await read_message(request, messages.MineRequest)).links
        return messages.Mine(tuple(_my_match(visit, link) for link in links))

    @post("/matches")
    async def start(self, visit: TheVisit, request: AnyRequest) -> messages.Seated:
        visit.require_creator()
        new = await read_message(request, messages.NewMatch)
        kept = visit.pack(new.pack, new.pack_version) if new.pack else None
        pack = await pool.read(partial(pack_work.pack_of, *kept)) if kept else None
        game = await asyncio.to_thread(create_match.begun, new, pack, visit.lobby.seed)
        if new.lesson is not None:
            standing, talk = create_match.as_a_lesson(game, new.lesson)
        elif new.mode == "screen":
            standing, talk = create_match.at_one_screen(game, new.players)
            if new.set_up and all(player == HUMAN for player in new.players.values()):
                standing.seating.open_to = game.sides  # nobody has chosen anything yet
        elif any(player != HUMAN for player in new.players.values()):
            raise BadInput("A game against the computer has the mode 'screen'.")
        else:
            standing, talk = create_match.apart(game, new.mode, new.side, new.name)
        await visit.lobby.add(standing, game, talk)
        return create_match.seated(standing)

    @post("/positions")
    async def from_position(self, visit: TheVisit, request: AnyRequest) -> messages.Seated:
        visit.require_creator()
        text = decode(await read_body(request, 4 * MAX_POSITION_CHARACTERS))
        game = await pool.load_position(text)
        standing, talk = create_match.at_one_screen(
            game, {**dict.fromkeys(game.sides, HUMAN), **dict(request.query_params.items())}
        )
        await visit.lobby.add(standing, game, talk)
        return create_match.seated(standing)

    @post("/imports")
    async def import_file(self, visit: TheVisit, request: AnyRequest) -> messages.Seated:
        visit.require_creator()
        query = dict(request.query_params.items())
        mode = query.pop("mode", "screen")
        if mode not in ("screen", "online", "post"):
            raise BadInput(unknown("mode", mode, ("screen", "online", "post")))
        if mode == "online":
            visit.require_host("carry on a saved game online")
        if mode == "post":
            async with visit.upload(request) as data:
                turn = await pool.load_turn(data)
            return create_match.seated(
                await turn_files.open_turn(visit, turn, agreed=query.get("agreed") == "true")
            )
        async with visit.upload(request) as data:
            game, unchecked = await pool.load_verified(data)
        if mode == "online":
            interventions.mark_restored(game)  # the save tells its dice
            standing, talk = create_match.apart(game, "online", query.get("side", TOSS), "")
            talk.append(notice(FROM_A_SAVE))
        else:
            standing, talk = create_match.at_one_screen(game, {**dict.fromkeys(game.sides, HUMAN), **query})
        standing, talk = create_match.marked_unchecked(standing, talk, unchecked)
        await visit.lobby.add(standing, game, talk)
        return create_match.seated(standing)


def _access(visit: Visit) -> messages.Access:
    settings, host = visit.lobby.settings, visit.host
    may_create, mail = host or settings.anyone_creates, bool(settings.mail)
    return messages.Access(
        host, may_create, visit.lobby.url, mail, settings.services, settings if host else None
    )


def _my_match(visit: Visit, link: messages.HeldLink) -> messages.MyMatch | None:
    standing = visit.lobby.store.standing(link.token)
    sides = standing.seating.sides_for(link.secret) if standing else None
    if standing is None or sides is None:
        return None
    return messages.MyMatch(standing.match, sides, any(is_wanted(standing, side) for side in sides))
