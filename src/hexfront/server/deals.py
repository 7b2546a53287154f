"""Resigning, and what takes both players' consent: a draw, a take-back and an adjustment."""

from typing import Literal

from hexfront import BadInput
from hexfront.core import interventions
from hexfront.core.adjustments import Adjusting
from hexfront.core.scene import LogLine
from hexfront.server import limits
from hexfront.server.draft import Draft
from hexfront.server.errors import Refused
from hexfront.server.messages import HUMAN, DealRequest, Proposal

LINES_SHOWN = 20


def deal(draft: Draft, sides: tuple[str, ...], request: DealRequest) -> None:
    side = draft.answer_prompt(sides, request.prompt_number)
    match request.deal:
        case "resign":
            interventions.resign(draft.game, side)
        case "draw":
            _propose(draft, side, "draw", 0)
        case "take-back":
            _propose(draft, side, "take-back", _moment(draft, side, request.choices))
        case "adjustment":
            _, deed = Adjusting(draft.game, sides).outcome(request.adjustment)
            draft.seating.proposed_adjustment = request.adjustment
            _propose(draft, side, "adjustment", 0, f"The {draft.game.rules.epithet(side)} player {deed}.")
        case "accept" | "decline":
            _answer(draft, side, request.proposal, accepted=request.deal == "accept")


def _moment(draft: Draft, side: str, choices: int) -> int:
    """Just before the player's own choice: what a standing order or a route answered does not count."""
    made = draft.seats[side].choices
    if choices <= len(made):
        return made[-choices]
    moment = interventions.last_choice(draft.game, side) if choices == 1 else None
    if moment is None:
        raise BadInput(
            f"You have only {len(made)} to take back." if made else "You have nothing to take back."
        )
    return moment


def _propose(
    draft: Draft, side: str, kind: Literal["draw", "take-back", "adjustment"], moment: int, deed: str = ""
) -> None:
    game, seating = draft.game, draft.seating
    if draft.match.mode != "online":  # by post, the other is asked when the file arrives
        if kind == "draw" and any(player != HUMAN for player in draft.match.players.values()):
            raise BadInput("The computer does not agree to draws.")
        _carry_out(draft, side, kind, moment)
        return
    if seating.proposal is not None:
        raise Refused(409, f"The {seating.proposal.kind} that has been proposed still awaits its answer.")
    undone = game.history()[moment:] if kind == "take-back" else []
    lines = [line for entry in undone for line in game.lines_of(entry, None)] + [
        LogLine(deed, side=side)
    ] * bool(deed)
    seating.proposals += 1
    seating.proposal = Proposal(seating.proposals, kind, side, tuple(lines[-LINES_SHOWN:]))
    seating.proposed_moment = moment


def _answer(draft: Draft, side: str, number: int | None, *, accepted: bool) -> None:
    proposal = draft.seating.proposal
    if proposal is None or proposal.number != number:
        raise Refused(409, "That proposal no longer stands, so nothing was done.")
    if accepted and proposal.side == side:
        raise Refused(403, "Only the other side can accept your proposal.")
    draft.seating.proposal = None
    if accepted:
        _carry_out(draft, proposal.side, proposal.kind, draft.seating.proposed_moment)
    else:
        verb = "withdrew" if proposal.side == side else "declined"
        draft.tell_of(side, f"{verb} the {proposal.kind}")


def _carry_out(draft: Draft, side: str, kind: str, moment: int) -> None:
    if kind == "draw":
        interventions.agree_draw(draft.game)
        return
    if kind == "adjustment":
        interventions.adjust(draft.game, side, draft.seating.proposed_adjustment)
        draft.seats[side].choices = (*draft.seats[side].choices, draft.length - 1)[
            -limits.CHOICES_TAKEN_BACK :
        ]
    else:
        interventions.take_back(draft.game, side, moment)
        draft.forget_choices_from(moment)
    draft.outdate_prompts(*draft.seats)
    draft.deputy.routes = {}
