"""A game whose dice are real ones, typed in by the players.

Whoever acts does so as usual. The change is then cut off before the first action that rolled, which waits.
"""

from msgspec.structs import replace

from hexfront import BadInput, Game
from hexfront.engine.manual_dice import RollNeeded
from hexfront.server.errors import Refused
from hexfront.server.matches.transaction import Draft
from hexfront.server.messages import DiceRequest
from hexfront.server.storage.seating import Casting


def hold_for_dice(draft: Draft, before: Game) -> None:
    undone, added = draft.game.since(before)
    if undone or added:
        draft.seating.casting = None
    if (
        not draft.seating.typed_dice
        or not any(entry.rolls for entry in added)
        or any(entry.event for entry in added)
    ):
        return
    draft.game = before.copy()
    for _ in range(undone):
        draft.game.undo()
    for entry in added:
        if not _played(draft, entry.side, entry.action, entry.note, entry.typed):
            draft.forget_choices_from(draft.length + 1)
            draft.deputy.routes, draft.routes = {}, {}
            return


def answer(draft: Draft, sides: tuple[str, ...], request: DiceRequest) -> None:
    draft.answer_prompt(sides, request.prompt_number)
    if draft.match.mode != "screen":
        raise BadInput("Dice can be typed in only at one screen, where both players see them fall.")
    seating, casting = draft.seating, draft.seating.casting
    draft.outdate_prompts(*draft.seats)
    seating.casting = None
    if request.typed is not None:
        seating.typed_dice = request.typed
    if request.face is None:
        draft.forget_choices_from(draft.length)
    elif casting is None:
        raise Refused(409, "No roll is wanted now, so nothing was done.")
    elif _played(draft, casting.side, casting.action, casting.note, (*casting.faces, request.face)):
        draft.let_deputy_answer()


def _played(draft: Draft, side: str, action: str, note: str, faces: tuple[int, ...]) -> bool:
    try:
        draft.game.apply(action, side, note, dice=faces)
    except RollNeeded as needed:
        lines = tuple(line for line in needed.question.lines if line.only is None)
        draft.seating.casting = Casting(side, action, note, faces, replace(needed.question, lines=lines))
        return False
    return True
