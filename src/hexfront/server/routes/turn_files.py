"""Loading turn files. A server keeps one game for each receiver, so that no file gives a second try."""

import asyncio

from hexfront import BadInput
from hexfront.record import interventions, turn_file
from hexfront.record.turn_file import NeedsConsent, NothingNew, Turn
from hexfront.server.errors import Refused
from hexfront.server.http.request_context import Visit
from hexfront.server.matches import create_match
from hexfront.server.matches.table import Table
from hexfront.server.storage import store
from hexfront.server.storage.seating import new_secret
from hexfront.server.storage.store import Standing


async def load_reply(table: Table, turn: Turn, side: str, *, agreed: bool) -> None:
    async with table.changing() as draft:
        held, length = draft.game, len(turn.game.history())
        draft.game = await asyncio.to_thread(turn_file.continued, held, turn, side, agreed=agreed)
        if length <= draft.seating.loaded:  # before a restore, whose lost play has shown the next rolls
            interventions.mark_restored(draft.game)
        draft.seating.loaded = max(draft.seating.loaded, length)
        draft.forget_choices_from(table.length - draft.game.since(held)[0])
        draft.seats[turn.sender].orders = dict(turn.orders.get(turn.sender, {})) or None
        draft.outdate_prompts(side)
        draft.deputy.routes, draft.routes = {}, {}
        draft.let_deputy_answer()


async def open_turn(visit: Visit, turn: Turn, *, agreed: bool) -> Standing:
    """The receiver's match, which is begun only if this server has none that the file belongs to."""
    async with visit.lobby.loading_turn:
        known = visit.lobby.store.by_post(turn.game)
        own = [each for each in known if each.standing.seating.seats[turn.receiver].secret]
        if known and not own and any(entry.side == turn.receiver for entry in turn.game.history()):
            raise BadInput("This is a turn file that you sent. Import your opponent's reply.")
        refusals = []
        for each in own:
            try:
                return await _carry_on(visit, each, turn, agreed=agreed)
            except NeedsConsent:
                raise
            except BadInput as error:
                refusals.append(error)
        if refusals and not agreed:
            raise NeedsConsent(
                f"{refusals[0]} Your game stays as it is. Open this file beside it, as a separate game?"
            )
        standing, talk = create_match.apart(turn.game, "post", turn.receiver, "")
        seating = standing.seating
        seating.seats[turn.receiver].mark, seating.loaded = 0, len(turn.game.history())
        seating.seats[turn.sender].orders = dict(turn.orders.get(turn.sender, {})) or None
        standing, talk = create_match.marked_unchecked(standing, talk, turn.unchecked)
        await visit.lobby.add(standing, turn.game, talk)
        return standing


async def _carry_on(visit: Visit, known: store.ByPost, turn: Turn, *, agreed: bool) -> Standing:
    lobby, token = visit.lobby, known.standing.match.token
    if known.set_aside:
        await lobby.store.write(store.set_aside(token, aside=False))
        async with lobby.table(token).changing() as draft:
            draft.seats[turn.receiver].secret = new_secret()
            draft.tell("This game had been deleted. It goes on from where you left it.")
    elif not visit.host and not known.standing.seating.sides_for(visit.secret):
        raise Refused(409, "This game is here already. Open it from Your games, and load the file there.")
    lobby.standing(token)
    table = lobby.table(token)
    try:
        await load_reply(table, turn, turn.receiver, agreed=agreed)
    except NothingNew:
        async with table.changing() as draft:
            draft.tell("You had loaded this turn file before. The game goes on from where you left it.")
    return table.standing
