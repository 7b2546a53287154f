"""Standing orders, which answer the choices that interrupt the other side's play.

An order either always asks or never does, so the wait tells nothing about face-down units.
"""

from collections.abc import Mapping, Sequence

import msgspec

from hexfront.engine.seat import Seat
from hexfront.engine.setup import Option
from hexfront.games.winter_war.constants import ENEMY, FINNISH
from hexfront.games.winter_war.phases.advance import Advance, Withdrawal
from hexfront.games.winter_war.phases.losses import Losses, strength
from hexfront.games.winter_war.phases.retreat import Displace, Retreat
from hexfront.games.winter_war.phases.unit_queue import Filing
from hexfront.games.winter_war.rules.routes import enemy_places
from hexfront.games.winter_war.rules.stacking import Overstack
from hexfront.games.winter_war.rules.supply import finnish_area, soviet_areas
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.hexmap.paths_by_sets import union
from hexfront.view.scene import Offer, View

_ASK = {"ask": "Always ask"}
STANDING_ORDERS = (
    Option(
        "retreat",
        "Retreat",
        "Units take a hex in supply if they can, and a stack stays together.",
        _ASK | {"cover": "To the best cover", "away": "Furthest from the enemy"},
        "14.3",
    ),
    Option(
        "losses",
        "Losses",
        "In an exchange, an air attack or an overstacked hex. A unit is broken down if that saves strength.",
        _ASK | {"least": "Lose the least"},
        "14.2",
    ),
    Option(
        "withdrawal",
        "Ski withdrawal",
        "For Finland. Skiers go to a hex in supply if they can, and then to the best cover.",
        _ASK | {"stand": "Stand", "open": "Withdraw, but hold places", "always": "Always withdraw"},
        "19.1/ski",
    ),
    Option(
        "pursuit",
        "Following skiers",
        "For the USSR, when skiers withdraw. Units that end in an enemy zone of control must attack.",
        _ASK | {"hold": "Never follow", "follow": "Follow with all that can"},
        "14.4",
    ),
    Option(
        "climate",
        "Severe climate",
        "For Finland: which suppressed Soviet units lose a regiment.",
        _ASK | {"strongest": "The strongest"},
        "17.3/severe-climate",
    ),
)


def answer(seat: Seat, orders: Mapping[str, str]) -> str | None:
    war, side, legal = seat.sample(0).world, seat.side, seat.legal_actions()
    assert isinstance(war, War)
    # A view is dear, so the steps that no order answers are passed over first.
    if not war.steps or not isinstance(war.steps[-1], Filing | Losses | Overstack):
        return None
    # The choices come from the seat: in the sample, the enemy's face-down units are only a guess.
    view = msgspec.convert(seat.view(), View)
    if not view.prompt.standing or (order := orders[view.prompt.standing[0]]) == "ask":
        return None
    match war.steps[-1]:
        case Retreat() | Displace():
            return _fall_back(war, side, legal, away=order == "away")
        case Losses(measure="regiment"):
            return max(legal, key=lambda action: _strength_of(war, action))
        case Losses():
            return "pay"
        case Overstack():
            return min(legal, key=lambda action: _strength_of(war, action))
        case Withdrawal() if order == "open":
            return _withdraw_from_open(war, view.offers)
        case Withdrawal() if order == "always":
            return _fall_back(war, side, legal, away=False) or "done"
        case Advance() if order == "follow":
            return next((action for action in legal if action.startswith("advance")), "done")
        case Withdrawal() | Advance():
            return "done"
    return None


def _strength_of(war: War, action: str) -> int:
    return strength(war, [war.state.units[action.split()[1]].type])


def _cover(war: War, side: str, at: Hex) -> int:
    """The columns that a defender gains there (14.1)."""
    board, place = war.board, war.board.places.get(at)
    features = [board.ground(at, war.state.frozen) or "clear", *([place.kind] if place else [])]
    helps = ("both", side, "builder" if place and place.side == side else "")
    return max((board.chart[name].shift for name in features if board.chart[name].helps in helps), default=0)


def _fall_back(war: War, side: str, legal: Sequence[str], *, away: bool) -> str | None:
    supplied = finnish_area(war) if side == FINNISH else union(list(soviet_areas(war).values()))
    enemies = war.grid.members(war.occupied[ENEMY[side]])

    step = war.steps[-1]
    assert isinstance(step, Filing)

    def merit(action: str) -> tuple[int, ...]:
        verb, at = action.split()[0], int(action.split()[1])
        cover, gap = _cover(war, side, at), min((distance(at, each) for each in enemies), default=0)
        passed = step.line(war)[0][1].get(action.partition(" ")[2], ())[1:-1]
        taken = (war.grid.set_of(passed) & enemy_places(war, side)).bit_count()
        ground = (gap, cover) if away else (cover, gap)
        return bool(supplied & war.grid.bit[at]), verb == "all", *ground, taken

    moves = [action for action in legal if action.split()[0] in ("retreat", "withdraw", "all")]
    return max(moves, key=merit, default=None)


def _withdraw_from_open(war: War, offers: Sequence[Offer]) -> str:
    moves = [offer.action for offer in offers if offer.path and int(offer.path[0]) not in war.board.places]
    others = (
        offer.action
        for offer in offers
        if offer.piece and war.state.units[offer.piece].hex not in war.board.places
    )
    return _fall_back(war, FINNISH, moves, away=False) or next(others, "done")
