"""A player's moves at the board: actions, undo and standing orders."""

from hexfront.record.interventions import is_setting_up
from hexfront.server import limits
from hexfront.server.errors import Refused
from hexfront.server.matches.proposals import withdraw_by_playing
from hexfront.server.matches.secrecy import shown_side
from hexfront.server.matches.set_up_undo import undo_last
from hexfront.server.matches.transaction import Draft
from hexfront.server.messages import HUMAN, ActionRequest, OrdersRequest, UndoRequest
from hexfront.server.workers.auto_answer import check_orders


def act(draft: Draft, sides: tuple[str, ...], request: ActionRequest) -> None:
    side, game = _take_turn(draft, sides, request.prompt_number), draft.game
    parts = request.action.split(";")
    while parts and parts[0].strip() == "undo" and is_setting_up(game.world):
        _undo_in_set_up(draft, side)
        del parts[0]
    before = game.copy()
    if parts:
        game.apply_all(";".join(parts), side)
    _, played = game.since(before)
    moment = draft.length - len(played)
    draft.forget_choices_from(moment)
    if played:
        seat = draft.seats[side]
        seat.choices = (*seat.choices, moment)[-limits.CHOICES_TAKEN_BACK :]
    draft.deputy.heard(side, played, request.onward)
    draft.let_deputy_answer()
    draft.routes = {end: start for end, start in draft.routes.items() if end <= moment}
    if request.onward:
        draft.routes[draft.length] = moment


def undo(draft: Draft, sides: tuple[str, ...], request: UndoRequest) -> None:
    """Take back one click: with it go the steps of its route, and what standing orders answered."""
    side, game, deputy = _take_turn(draft, sides, request.prompt_number), draft.game, draft.deputy
    start = draft.routes.get(draft.length)
    if is_setting_up(game.world):
        _undo_in_set_up(draft, side)
    else:
        deputy.undo(game, side)
    while start is not None and draft.length > start and deputy.can_undo(game, side):
        deputy.undo(game, side)
    deputy.heard(side, (), ())
    draft.forget_choices_from(draft.length)
    draft.routes = {end: start for end, start in draft.routes.items() if end <= draft.length}


def stand_down(draft: Draft, side: str) -> None:
    """The computer is about to play for this side, which counts as one choice of the player's."""
    seat = draft.seats[side]
    seat.choices = (*seat.choices, draft.length)[-limits.CHOICES_TAKEN_BACK :]
    draft.outdate_prompts(side)
    draft.deputy.heard(side, (), ())
    withdraw_by_playing(draft, side)


def give_orders(draft: Draft, sides: tuple[str, ...], request: OrdersRequest) -> None:
    if request.side != shown_side(draft.match, sides):
        raise Refused(409, "Only the side at the screen can change its standing orders.")
    check_orders(draft.game, request.values)
    seat = draft.seats[request.side]
    seat.orders = {**(seat.orders or {}), **request.values}
    if draft.let_deputy_answer():
        draft.outdate_prompts(request.side)


def _undo_in_set_up(draft: Draft, side: str) -> None:
    draft.forget_choices_from(undo_last(draft.game, side, watched=draft.match.mode == "online"), side)


def _take_turn(draft: Draft, sides: tuple[str, ...], number: int) -> str:
    side = draft.answer_prompt(sides, number)
    if draft.match.players[side] != HUMAN:
        raise Refused(409, "The computer has this seat. Take it back first.")
    draft.outdate_prompts(side)
    withdraw_by_playing(draft, side)
    return side
