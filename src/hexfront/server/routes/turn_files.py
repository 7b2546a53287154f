"""Loading turn files. A server keeps one game for each receiver, so that no file gives a second try."""

import asyncio

from hexfront import BadInput
from hexfront.record import interventions, turn_file
from hexfront.record.turn_file import NeedsConsent, NothingNew, Turn
from hexfront.server.errors import Refused
from hexfront.server.http.request_context import RequestContext
from hexfront.server.matches import create_match
from hexfront.server.matches.table import Table
from hexfront.server.storage import store
from hexfront.server.storage.seating import new_secret
from hexfront.server.storage.store import MatchInfo


async def load_reply(table: Table, turn: Turn, side: str, *, agreed: bool) -> None:
    async with table.changing() as change:
        held, length = change.game, len(turn.game.history())
        change.game = await asyncio.to_thread(turn_file.continued, held, turn, side, agreed=agreed)
        if length <= change.seating.loaded:  # before a restore, whose lost play has shown the next rolls
            interventions.mark_restored(change.game)
        change.seating.loaded = max(change.seating.loaded, length)
        change.forget_choices_from(table.length - change.game.since(held)[0])
        change.seats[turn.sender].orders = dict(turn.orders.get(turn.sender, {})) or None
        change.expire_prompts(side)
        change.answerer.routes, change.routes = {}, {}
        change.auto_answer()


async def open_turn(context: RequestContext, turn: Turn, *, agreed: bool) -> MatchInfo:
    """The receiver's match, which is begun only if this server has none that the file belongs to."""
    async with context.lobby.loading_turn:
        known = context.lobby.store.by_post(turn.game)
        own = [each for each in known if each.info.seating.seats[turn.receiver].secret]
        if known and not own and any(entry.side == turn.receiver for entry in turn.game.history()):
            raise BadInput("This is a turn file that you sent. Import your opponent's reply.")
        refusals = []
        for each in own:
            try:
                return await _carry_on(context, each, turn, agreed=agreed)
            except NeedsConsent:
                raise
            except BadInput as error:
                refusals.append(error)
        if refusals and not agreed:
            raise NeedsConsent(
                f"{refusals[0]} Your game stays as it is. Open this file beside it, as a separate game?"
            )
        info, talk = create_match.with_separate_seats(turn.game, "post", turn.receiver, "")
        seating = info.seating
        seating.seats[turn.receiver].mark, seating.loaded = 0, len(turn.game.history())
        seating.seats[turn.sender].orders = dict(turn.orders.get(turn.sender, {})) or None
        info, talk = create_match.marked_unchecked(info, talk, turn.unchecked)
        await context.lobby.add(info, turn.game, talk)
        return info


async def _carry_on(context: RequestContext, known: store.ByPost, turn: Turn, *, agreed: bool) -> MatchInfo:
    lobby, token = context.lobby, known.info.match.token
    if known.set_aside:
        await lobby.store.write(store.set_aside(token, aside=False))
        async with lobby.table(token).changing() as change:
            change.seats[turn.receiver].secret = new_secret()
            change.tell("This game had been deleted. It goes on from where you left it.")
    elif not context.host and not known.info.seating.sides_for(context.secret):
        raise Refused(409, "This game is here already. Open it from Your games, and load the file there.")
    lobby.close_if_stale(token)
    table = lobby.table(token)
    try:
        await load_reply(table, turn, turn.receiver, agreed=agreed)
    except NothingNew:
        async with table.changing() as change:
            change.tell("You had loaded this turn file before. The game goes on from where you left it.")
    return table.info
