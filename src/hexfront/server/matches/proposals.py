"""Resigning, and what takes both players' consent: a draw, a take-back and an adjustment.

A proposal is about the position in which it was made. It lapses when both sides see the game move on. After
an action that only one side sees it stands, or its end would tell; that side is then shown it anew.
"""

from typing import Literal

from msgspec.structs import replace

from hexfront import BadInput, Game
from hexfront.record import interventions
from hexfront.record.adjustments import Adjusting
from hexfront.server import limits
from hexfront.server.errors import Refused
from hexfront.server.matches.secrecy import Sides
from hexfront.server.matches.take_backs import TakeBack, moment_before
from hexfront.server.matches.transaction import Draft
from hexfront.server.messages import HUMAN, DealRequest, Match, Proposal, Undoing
from hexfront.server.storage.seating import Seating
from hexfront.view.scene import LogLine

# Added to a proposal's number each time that it is shown anew. The asker's numbers tell nothing of that.
_NUMBER_STEP = 1_000_000


def deal(draft: Draft, sides: Sides, request: DealRequest) -> None:
    side = draft.answer_prompt(sides, request.prompt_number)
    match request.deal:
        case "resign":
            interventions.resign(draft.game, side)
        case "draw":
            _propose(draft, side, "draw")
        case "take-back":
            _propose(
                draft, side, "take-back", moment_before(draft.game, draft.seating, side, request.choices)
            )
        case "adjustment":
            if request.confirmed:
                draft.look(draft.clearance(sides), "adjust", confirmed=True)
            asker = draft.clearance(sides)
            deed = Adjusting(draft.game, asker.known_sides()).as_known().outcome(request.adjustment)[1]
            asker.check_adjustment(request.adjustment)
            _propose(draft, side, "adjustment", adjustment=request.adjustment, told=_told(draft, side, deed))
        case "accept" | "decline":
            _answer(draft, side, request.proposal, accepted=request.deal == "accept")


def shown_proposal(game: Game, match: Match, seating: Seating, viewer: str) -> Proposal | None:
    """A take-back is described from the game as it stands, so that it undoes just what is shown."""
    if (proposal := seating.proposal) is None:
        return None
    if proposal.kind == "take-back":
        try:
            undoing = TakeBack.to(seating.proposed_moment, game, match, proposal.side).shown_to(viewer)
        except BadInput:  # the table must still open, so that it can be declined
            undoing = Undoing("This take-back cannot be made.", ())
        proposal = replace(proposal, text=undoing.text, lines=undoing.lines)
    return replace(proposal, number=_number(seating, proposal, viewer))


def follow_game(draft: Draft, before: Game) -> None:
    """The game has changed, by anyone's doing."""
    game, seating = draft.game, draft.seating
    if game.result is not None:
        seating.proposal = None
    if (proposal := seating.proposal) is None:
        return
    if proposal.kind == "take-back" and _only_the_other_sets_up(before, game, proposal.side):
        return
    if all(_seen(before, side) != _seen(game, side) for side in game.sides):
        seating.proposal = None
        draft.tell(f"The {proposal.kind} that was proposed has lapsed, because the game moved on.")
        return
    other = next(side for side in game.sides if side != proposal.side)
    old, new = (shown_proposal(each, draft.match, seating, other) for each in (before, game))
    if old != new:
        seating.shown_anew += 1


def withdraw_by_playing(draft: Draft, side: str) -> None:
    """The other side cannot tell it from any other withdrawal, so it shows no hidden action."""
    proposal = draft.seating.proposal
    if proposal is not None and proposal.side == side and proposal.kind != "draw":
        draft.seating.proposal = None
        draft.tell_of(side, f"withdrew the {proposal.kind}")


def _only_the_other_sets_up(before: Game, game: Game, asker: str) -> bool:
    changed = (*game.since(before)[1], *before.since(game)[1])
    setting_up = all(interventions.is_setting_up(each.world) for each in (before, game))
    return setting_up and all(entry.side != asker for entry in changed)


def _seen(game: Game, side: str) -> object:
    return game.to_move, game.scene(side), game.log(side)


def _number(seating: Seating, proposal: Proposal, viewer: str) -> int:
    return proposal.number + (0 if viewer == proposal.side else seating.shown_anew * _NUMBER_STEP)


def _told(draft: Draft, side: str, deed: str) -> tuple[LogLine, ...]:
    return (LogLine(f"The {draft.game.rules.epithet(side)} player {deed}.", side=side),)


def _propose(
    draft: Draft,
    side: str,
    kind: Literal["draw", "take-back", "adjustment"],
    moment: int = 0,
    adjustment: str = "",
    told: tuple[LogLine, ...] = (),
) -> None:
    seating = draft.seating
    if seating.proposal is not None:
        raise Refused(409, f"The {seating.proposal.kind} that has been proposed still awaits its answer.")
    seating.proposed_moment, seating.proposed_adjustment = moment, adjustment
    proposal = Proposal(seating.proposals + 1, kind, side, told)
    if draft.match.mode != "online":  # by post, the other is asked when the file arrives
        if kind == "draw" and any(player != HUMAN for player in draft.match.players.values()):
            raise BadInput("The computer does not agree to draws.")
        _carry_out(draft, proposal)
        return
    if kind == "take-back":
        TakeBack.to(moment, draft.game, draft.match, side).outcome()  # raises if it cannot be done
    seating.proposal, seating.proposals, seating.shown_anew = proposal, proposal.number, 0


def _answer(draft: Draft, side: str, number: int | None, *, accepted: bool) -> None:
    proposal = draft.seating.proposal
    if proposal is None or _number(draft.seating, proposal, side) != number:
        raise Refused(409, "That proposal has lapsed or changed, so nothing was done.")
    if accepted and proposal.side == side:
        raise Refused(403, "Only the other side can accept your proposal.")
    draft.seating.proposal = None
    if accepted:
        _carry_out(draft, proposal)
    else:
        verb = "withdrew" if proposal.side == side else "declined"
        draft.tell_of(side, f"{verb} the {proposal.kind}")


def _carry_out(draft: Draft, proposal: Proposal) -> None:
    match proposal.kind:
        case "draw":
            interventions.agree_draw(draft.game)
        case "adjustment":
            _adjust(draft, proposal)
        case "take-back":
            _take_back(draft, proposal.side)


def _adjust(draft: Draft, proposal: Proposal) -> None:
    side, adjustment = proposal.side, draft.seating.proposed_adjustment
    try:  # it was tried on a guess, and the true cause of a failure may be a secret
        deed = Adjusting(draft.game, draft.game.sides).outcome(adjustment)[1]
    except BadInput:
        deed = None
    if deed is None or (draft.match.mode == "online" and _told(draft, side, deed) != proposal.lines):
        raise BadInput("That adjustment cannot be made now. If a move is under way, cancel it first.")
    interventions.adjust(draft.game, side, adjustment)
    draft.seats[side].choices = (*draft.seats[side].choices, draft.length - 1)[-limits.CHOICES_TAKEN_BACK :]
    draft.outdate_prompts(*draft.seats)
    draft.deputy.routes = {}


def _take_back(draft: Draft, side: str) -> None:
    plan = TakeBack.to(draft.seating.proposed_moment, draft.game, draft.match, side)
    draft.game = plan.outcome()
    draft.forget_choices_from(plan.moment, side)
    if plan.both_from is None:
        draft.outdate_prompts(side)
    else:
        draft.forget_choices_from(plan.both_from)
        draft.outdate_prompts(*draft.seats)
    draft.deputy.routes = {}
