"""The names of the players that search: a level, and perhaps a temperament, as in `expert-bold`."""

import re
from random import Random

from msgspec import Struct

from hexfront.errors import BadInput, quoted

EXPERT, BY_CHANCE = "expert", "chance"
EFFORTS = {"strong": 1.0, EXPERT: 10.0}
CAUTIONS = {"balanced": 1.0, "cautious": 1.6, "bold": 0.6}  # by temperament
MAX_EFFORT = 1000


class Level(Struct, frozen=True):
    name: str
    effort: float
    temperament: str  # one of `CAUTIONS`, or `BY_CHANCE`


def name_of(level: str, temperament: str) -> str:
    return level if temperament == "balanced" else f"{level}-{temperament}"


LEVELS = {
    name_of(level, temperament): Level(level, effort, temperament)
    for level, effort in EFFORTS.items()
    for temperament in (*CAUTIONS, BY_CHANCE)
}


def level_of(player: str) -> Level | None:
    """None for any other player. Only `strong` takes a number, as in `strong-bold:0.1`."""
    name, colon, number = player.partition(":")
    level = LEVELS.get(name)
    if level is None or not colon:
        return level
    return None if level.name == EXPERT else Level(level.name, _effort(number), level.temperament)


def drawn_temperament(random: Random) -> str:
    return random.choice(list(CAUTIONS))


def _effort(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,3})?", text) or float(text) > MAX_EFFORT:
        raise BadInput(
            f"In strong:N, N multiplies its thinking. It is from 0 to {MAX_EFFORT:,}, not {quoted(text)}."
        )
    return float(text)
