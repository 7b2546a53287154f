"""Listed actions work, the table offers them all, and everything else is refused with a reason."""

import json

from hexfront import Game, IllegalAction
from hexfront.hexmap.coordinates import label
from hexfront.lab.conformance.probe import Probe, Violation, after, passing_action, require, require_same
from hexfront.record.journal import snapshot_of
from hexfront.view.scene import Offer

_MALFORMED = ("", " ", "?", "undo", "0101", "a; b", "\x00", "\ud800", "{} %s", "x" * 5000)
_ODD_ARGUMENTS = ("", "0", "-1", "99", "9998", "0000", "²", "٣", "1.5", "nobody", "1 2 3", "9" * 5000)
_HEXES_POINTED_AT = 40
_ROUTES_FOLLOWED = 30
_MAX_INTERRUPTIONS = 200


def check_state(game: Game) -> None:
    """Cheap enough for every state."""
    require_same(game.rules.faults(game.world), [], "The state breaks an invariant")
    require((game.to_move is None) == (game.result is not None), "A game has a side to move, or a result")
    if game.result is None:
        legal = game.legal_actions()
        require(legal, "The game is stuck: the side to move has no action")
        require(len(set(legal)) == len(legal), "An action is listed twice")
    else:
        require(game.result.winner in (None, *game.sides), "The winner is not a side")


def check_listed(game: Game, side: str, probe: Probe) -> None:
    legal = game.legal_actions(side)
    require(len(set(legal)) == len(legal), "An action is listed twice")
    require(game.world.can_act(side) == bool(legal), "Whether there is a choice disagrees with the list")
    for action in legal:
        require(game.world.choices(side).allows(game.world, action), f"{action!r} is listed, but not allowed")
        try:
            check_state(after(game, action, side))
        except Exception as error:
            raise Violation(f"The listed action {action!r} of {side} fails: {error!r}") from error
    probe.checks["actions tried" if side == game.to_move else "actions tried out of turn"] += len(legal)


def check_offers(game: Game, side: str, probe: Probe) -> None:
    view, legal = game.table_view(side), set(game.legal_actions(side))
    probe.note_sections(json.loads(json.dumps(game.view(side), allow_nan=False)))
    require(view.prompt.text, "The prompt is empty")
    offered = {offer.action for offer in view.offers}
    first_parts = {action.split(";")[0] for action in offered}
    require(legal <= first_parts, f"No offer leads to the legal actions {sorted(legal - first_parts)[:5]}")
    for action in sorted(offered - legal):  # check_listed tries the others
        try:
            game.copy().apply_all(action, side)
        except IllegalAction as error:
            raise Violation(f"The offer {action!r} is refused: {error}") from error
    pieces = {piece.id for piece in view.scene.pieces}
    for offer in view.offers:
        require(offer.label, f"The offer {offer.action!r} has no label")
        require(offer.piece in (None, *pieces), f"The offer {offer.action!r} is tied to a piece out of sight")
    probe.checks["offers"] += len(view.offers)


def check_routes(game: Game, side: str, probe: Probe) -> None:
    """Unless a roll or a reveal comes first, and if the enemy lets it, a route leads where it says."""
    routes = [offer for offer in game.table_view(side).offers if offer.onward]
    for offer in probe.some(routes, _ROUTES_FOLLOWED):
        if (end := _follow(game, side, offer)) is not None:
            arrived = _standing(end, side, offer.hex) - _standing(game, side, offer.hex)
            require(offer.hex is None or arrived, f"The route {offer.label!r} does not end at {offer.hex}")
            probe.checks["routes"] += 1


def _follow(game: Game, side: str, offer: Offer) -> Game | None:
    trial, route = game.copy(), [*offer.action.split("; "), *offer.onward]
    for _ in range(len(route) + _MAX_INTERRUPTIONS):
        legal = trial.legal_actions()
        if trial.to_move != side:
            trial.apply(passing_action(game.rules, legal))
        else:
            require(route[0] in legal, f"The route {offer.label!r} breaks off at {route[0]!r}")
            trial.apply(route.pop(0))
        if trial.world.rolls or trial.world.revealed or trial.result is not None:
            return None
        if not route:
            return trial
    raise Violation(f"The route {offer.label!r} is never taken up again")


def _standing(game: Game, side: str, hex_: str | None) -> set[str]:
    return {piece.id for piece in game.scene(side).pieces if piece.hex == hex_}


def illegal_actions(game: Game, side: str, probe: Probe) -> list[str]:
    """Nonsense, actions from other moments, and today's verbs with other arguments."""
    legal, pieces = game.legal_actions(side), game.rules.scene(game.world, None, reveal=True).pieces
    verbs = dict.fromkeys(action.split()[0] for action in legal)
    near = [label(max(101, int(piece.hex) + probe.random.choice((-100, -1, 0, 1, 100)))) for piece in pieces]
    arguments = [*_ODD_ARGUMENTS, *probe.some(near, 8), *(piece.id for piece in probe.some(pieces, 6))]
    tries = [
        *_MALFORMED,
        *probe.actions.values(),
        *(f"{verb} {word}" for verb in verbs for word in arguments),
    ]
    return [action for action in tries if action.strip() not in legal]


def refusal_of(game: Game, action: str, side: str) -> IllegalAction | None:
    try:
        game.apply(action, side)
    except IllegalAction as refusal:
        return refusal
    except Exception as error:
        raise Violation(f"Refusing {action[:40]!r} crashes: {error!r}") from error
    return None


def check_refusals(game: Game, side: str, probe: Probe) -> None:
    trial, before = game.copy(), snapshot_of(game.world)
    for action in illegal_actions(game, side, probe):
        allowed = game.world.choices(side).allows(game.world, action) and action not in game.legal_actions(
            side
        )
        require(not allowed, f"{action[:40]!r} is allowed, but not listed")
        refusal = refusal_of(trial, action, side)
        if refusal is None or not refusal.reason:
            raise Violation(f"The illegal action {action[:40]!r} is not refused with a reason")
        probe.sections.add(refusal.section)
        probe.checks["refusals"] += 1
    require(trial.history() == game.history(), "A refused action is in the journal")
    require(snapshot_of(trial.world) == before, "A refused action changed the state")


def hexes_to_point_at(game: Game, probe: Probe) -> list[str]:
    """Every piece, some other hexes, and one off the map."""
    pieces = game.rules.scene(game.world, None, reveal=True).pieces
    return [*(piece.hex for piece in pieces), *probe.some(probe.hexes(game), _HEXES_POINTED_AT), "19998"]


def check_why_not(game: Game, side: str, probe: Probe) -> None:
    view, legal = game.table_view(side), game.legal_actions(side)
    picked = {offer.piece for offer in view.offers if offer.action in legal}
    # Where only some of a stack can be picked, the reason may be about the rest.
    stacks = {piece.hex for piece in view.scene.pieces if piece.id in picked}
    stacks -= {piece.hex for piece in view.scene.pieces if piece.id not in picked}
    # Where a click would drop the selection for another, the reason is about what is selected now.
    drops = tuple(f"{offer.action};" for offer in view.offers if offer.cancel)
    direct = [offer for offer in view.offers if offer.kind != "select" or not offer.action.startswith(drops)]
    clickable = stacks | {offer.hex for offer in direct if offer.hex}
    for hex_ in (*sorted(clickable), *hexes_to_point_at(game, probe)):
        try:
            reason = game.why_not(side, hex_)
        except Exception as error:
            raise Violation(f"why_not({hex_}) crashes: {error!r}") from error
        if reason is not None:
            require(hex_ not in clickable, f"A click on {hex_} is legal, but why_not says: {reason}")
            probe.sections.add(reason.section)
        probe.checks["why-nots"] += 1
