"""Undo while both sides set up at once: it works the same whatever the other side has done meanwhile."""

from hexfront import Game, IllegalAction
from hexfront.record.interventions import in_force, is_setting_up, undo_set_up


def undo_last(game: Game, side: str, *, watched: bool) -> int:
    """Gives the moment before that action. If the other side has `watched`, what it saw stays logged."""
    own = [(moment, entry) for moment, entry in in_force(game) if entry.side == side]
    if not own:
        raise IllegalAction("There is nothing to undo")
    moment, entry = own[-1]
    is_last = moment == len(game.history()) - 1 and game.undo_depth() > 0
    if is_last and not (watched and game.lines_of(entry, None)):
        game.undo(side)
    else:
        undo_set_up(game, side, moment)
    return moment


def can_undo_last(game: Game, side: str) -> bool:
    if not is_setting_up(game.world):
        return False
    try:
        undo_last(game.copy(), side, watched=False)
    except IllegalAction:
        return False
    return True
