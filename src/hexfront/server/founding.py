"""A new match: who sits where, and what they are told first."""

import secrets
from collections.abc import Mapping

from msgspec.structs import asdict

from hexfront import BadInput, Game
from hexfront.core.errors import unknown
from hexfront.server.draft import brought_up_to, epithet, notice
from hexfront.server.messages import HUMAN, TOSS, Match, Mode, Remark, Seated
from hexfront.server.seating import Seat, Seating, new_secret
from hexfront.server.seats import check_players, plain_text
from hexfront.server.store import Standing

TRUST = {
    "online": (
        "The host of this server is trusted: they can read both sides' secrets and the dice. Both players "
        "are told here when the host exports the full save, replaces a link or restores a backup."
    ),
    "post": "Play by post relies on trust: a turn file holds both sides' secrets and the dice.",
}


def at_one_screen(game: Game, players: Mapping[str, str]) -> tuple[Standing, list[Remark]]:
    check_players(game, players)
    secret = new_secret()
    seats = {side: Seat(secret if players[side] == HUMAN else "") for side in game.sides}
    return Standing(_describe(game, "screen", players, {}, ()), Seating(seats, new_secret())), []


def apart(game: Game, mode: Mode, side: str, name: str) -> tuple[Standing, list[Remark]]:
    talk = [notice(TRUST[mode])]
    if side == TOSS:
        side = secrets.choice(game.sides)
        talk.append(notice(f"The toss gave the {epithet(game, side)} side to the game's creator."))
    if side not in game.sides:
        raise BadInput(unknown("side", side, [*game.sides, TOSS]))
    vacant = tuple(each for each in game.sides if each != side and mode == "online")
    mark = len(game.history())
    seats = {each: Seat(invitation=new_secret() if each in vacant else "", mark=mark) for each in game.sides}
    seats[side].secret, seats[side].ever_taken = new_secret(), True
    names = {side: plain_text(name)} if plain_text(name) else {}
    match = _describe(game, mode, dict.fromkeys(game.sides, HUMAN), names, vacant)
    return Standing(match, Seating(seats, new_secret())), talk


def seated(standing: Standing, side: str | None = None) -> Seated:
    """With no side, the creator's seat."""
    seats = standing.seating.seats
    secret = seats[side].secret if side else next(seat.secret for seat in seats.values() if seat.secret)
    return Seated(**asdict(standing.match), secret=secret, sides=standing.seating.sides_for(secret) or ())


def _describe(
    game: Game, mode: Mode, players: Mapping[str, str], names: dict[str, str], vacant: tuple[str, ...]
) -> Match:
    match = Match(
        token=secrets.token_hex(8),
        game=game.rules.id,
        title=game.rules.title,
        scenario=game.setup.scenario,
        options=game.setup.options,
        players={side: players[side] for side in game.sides},
        phase="",
        to_move=None,
        result=None,
        updated="",
        mode=mode,
        awaited=(),
        names=names,
        vacant=vacant,
    )
    return brought_up_to(match, game)
