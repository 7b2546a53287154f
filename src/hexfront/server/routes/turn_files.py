"""Sending and loading turn files.

A server keeps one game for each receiver, so that loading a file again gives no second try. Opening a second
copy, or the other seat, is a "look". It is written into the journal, so the next file tells the other side.
"""

import asyncio

from hexfront import BadInput, Game
from hexfront.record import interventions, turn_file
from hexfront.record.turn_file import NeedsConsent, NothingNew, Turn
from hexfront.server.errors import ConsentWanted, Refused
from hexfront.server.http.request_context import RequestContext
from hexfront.server.matches import create_match
from hexfront.server.matches.lobby import Lobby
from hexfront.server.matches.proposals import offer_draw
from hexfront.server.matches.table import Table
from hexfront.server.matches.take_backs import TakeBack
from hexfront.server.matches.transaction import orders_in_force
from hexfront.server.messages import Consent
from hexfront.server.storage import store
from hexfront.server.storage.seating import Seating, new_secret
from hexfront.server.storage.store import MatchInfo
from hexfront.view.scene import LogLine

_OWN_FILE = (
    "This is a turn file that you sent, or that someone else sent from this server. It opens the other "
    "player's seat, with their secrets. Go on only if you are that player. The log will tell you both."
)


async def send(table: Table, side: str) -> bytes:
    """A finished turn locks the game: after any further step here, the two copies would differ."""
    async with table.changing() as change:
        seating = change.seating
        seating.sent = change.game.result is None and side not in change.match.awaited
        if seating.sent and seating.proposal is not None and seating.proposal.side != side:
            seating.proposal = None
    orders = orders_in_force(change.match, seating)
    offers_draw = seating.sent and seating.proposal is not None
    return await asyncio.to_thread(turn_file.write_turn, change.game, side, orders, offers_draw=offers_draw)


async def load_reply(lobby: Lobby, table: Table, turn: Turn, side: str, *, agreed: bool) -> None:
    async with table.changing() as change:
        held, length, seating = change.game, len(turn.game.history()), change.seating
        offered = seating.sent and seating.proposal is not None
        try:
            game = await asyncio.to_thread(
                turn_file.continued, held, turn, side, agreed=agreed, offered_draw=offered
            )
        except NeedsConsent as question:
            raise ConsentWanted(await asyncio.to_thread(_consent, question, side)) from None
        change.game, (undone, added) = game, game.since(held)
        if length <= seating.loaded:  # loaded before a restore, so the player has seen the next rolls
            interventions.mark_restored(game)
        # A deleted copy could not be told when the other seat was opened.
        if _copies(lobby, turn, turn.sender):
            _mark_both_seats(game, side)
        if offered and game.result is None:
            change.tell("Your opponent did not accept the draw. The game goes on.")
        _take_cover(seating, turn)
        change.forget_choices_from(table.length - undone)
        for entry in added:
            if entry.event == "take-back":
                change.forget_choices_from(entry.moment)
        change.expire_prompts(side)
        change.answerer.routes, change.routes = {}, {}
        change.auto_answer()


async def open_turn(context: RequestContext, turn: Turn, *, agreed: bool, confirmed: bool) -> MatchInfo:
    """Load the file into the receiver's match. If this server has no such match, begin one."""
    lobby = context.lobby
    async with lobby.loading_turn:
        own, senders = _copies(lobby, turn, turn.receiver), _copies(lobby, turn, turn.sender)
        if (
            senders
            and not confirmed
            and not any(each.info.seating.sides_for(context.secret) == (turn.receiver,) for each in own)
        ):
            raise ConsentWanted(Consent(_OWN_FILE, parameter="confirmed"))
        refusals = []
        for each in own:
            try:
                return await _carry_on(context, each, turn, agreed=agreed)
            except BadInput as error:
                refusals.append(error)
        if refusals and not agreed:
            question = "Open this file beside it, as a separate game? The log will tell your opponent."
            raise ConsentWanted(
                Consent(f"{refusals[0]} Your game stays as it is. {question}", parameter="agreed")
            )
        info = await _begin(lobby, turn, own, shared=bool(senders))
        for token in (each.info.match.token for each in senders if not each.set_aside):
            lobby.close_if_stale(token)
            async with lobby.table(token).changing() as change:
                _mark_both_seats(change.game, turn.sender)
        return info


async def _begin(lobby: Lobby, turn: Turn, own: list[store.ByPost], *, shared: bool) -> MatchInfo:
    game, side = turn.game.copy(), turn.receiver
    if shared:
        _mark_both_seats(game, turn.sender)
    if own and game.result is None:
        ended = any(each.info.match.result for each in own)
        interventions.mark_look(game, side, "end" if ended else "second-copy")
    info, talk = create_match.with_separate_seats(game, "post", side, "")
    info.seating.seats[side].mark = 0
    _take_cover(info.seating, turn)
    info, talk = create_match.marked_unchecked(info, talk, turn.unchecked)
    await lobby.add(info, game, talk)
    return info


async def _carry_on(context: RequestContext, known: store.ByPost, turn: Turn, *, agreed: bool) -> MatchInfo:
    lobby, token = context.lobby, known.info.match.token
    if known.set_aside:
        return await _undelete(lobby, token, turn, agreed=agreed)
    if not context.host and not known.info.seating.sides_for(context.secret):
        raise Refused(409, "This game is here already. Open it from Your games, and load the file there.")
    return (await _load_if_new(lobby, token, turn, agreed=agreed)).info


async def _undelete(lobby: Lobby, token: str, turn: Turn, *, agreed: bool) -> MatchInfo:
    await lobby.store.write(store.set_aside(token, aside=False))
    try:
        async with lobby.table(token).changing() as change:
            change.seats[turn.receiver].secret = new_secret()
        table = await _load_if_new(lobby, token, turn, agreed=agreed)
    except Exception:
        await lobby.delete(token)  # the caller does not get the new link, so could never open it
        raise
    async with table.changing() as change:
        change.tell("This game had been deleted. It goes on from where you left it.")
    return table.info


async def _load_if_new(lobby: Lobby, token: str, turn: Turn, *, agreed: bool) -> Table:
    lobby.close_if_stale(token)
    table = lobby.table(token)
    try:
        await load_reply(lobby, table, turn, turn.receiver, agreed=agreed)
    except NothingNew:
        async with table.changing() as change:
            change.tell("You had loaded this turn file before. The game goes on from where you left it.")
    return table


def _copies(lobby: Lobby, turn: Turn, side: str) -> list[store.ByPost]:
    """This side's matches of the file's game, deleted ones too."""
    return [each for each in lobby.store.by_post(turn.game) if each.info.seating.seats[side].secret]


def _take_cover(seating: Seating, turn: Turn) -> None:
    seating.loaded = max(seating.loaded, len(turn.game.history()))
    seating.seats[turn.sender].orders = dict(turn.orders.get(turn.sender, {})) or None
    seating.sent, seating.proposal = False, None
    if turn.offers_draw and turn.game.result is None:
        offer_draw(seating, turn.sender)


def _mark_both_seats(game: Game, side: str) -> None:
    told = any(interventions.looks_of(game, each)["both-seats"] for each in game.sides)
    if game.result is None and not told:
        interventions.mark_look(game, side, "both-seats")


def _consent(question: NeedsConsent, viewer: str) -> Consent:
    """As in an online proposal, it shows all that a take-back undoes, and what an adjustment does."""
    game, texts = question.game, [str(question)]
    lines: list[LogLine] = []
    for number, entry in enumerate(game.history()[question.first :], question.first):
        if entry.event in ("take-back", "set-up-undo"):
            both_from = entry.moment if entry.event == "take-back" else None
            undoing = TakeBack(game.as_it_was(number), entry.side, entry.moment, both_from).shown_to(viewer)
            texts.append(undoing.text)
            lines += undoing.lines
        elif entry.event in ("adjustment", "look") and entry.side != viewer:
            texts.append(game.lines_of(entry, viewer)[0].text)
    return Consent(" ".join(texts), parameter="agreed", lines=tuple(lines))
