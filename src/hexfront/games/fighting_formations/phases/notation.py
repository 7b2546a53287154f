"""How the values of actions are written. Some forms read an incomplete value too, to explain its refusal."""

from typing import Any

from hexfront.engine.decision import HEX, NUMBER, WORD, Form
from hexfront.games.fighting_formations.constants import FACINGS
from hexfront.games.fighting_formations.rules.shots import Aimed
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.wargame.notation import TWO_HEXES, index_in


def _read_pair(text: str) -> tuple[str, str] | None:
    first, _, rest = text.partition(" ")
    return (first, rest) if first else None


def _read_hex_and_word(text: str) -> tuple[Hex, str] | None:
    first, _, rest = text.partition(" ")
    return None if (at := parse_hex(first)) is None else (at, rest)


def _read_shot(text: str) -> Aimed | None:
    match text.split():
        case [word, "he" | "ap" as ammo, *pivot] if (at := parse_hex(word)) and len(pivot) < 2:
            if not pivot:
                return at, ammo, None
            return (at, ammo, FACINGS.index(pivot[0])) if pivot[0] in FACINGS else None
    return None


def _write_shot(aimed: Aimed) -> str:
    target, ammo, pivot = aimed
    return f"{label(target)} {ammo}" if pivot is None else f"{label(target)} {ammo} {FACINGS[pivot]}"


FACING = index_in(FACINGS)
PAIR = Form[tuple[str, str]](_read_pair, " ".join)
HEX_AND_WORD = Form[tuple[Hex, str]](
    _read_hex_and_word, lambda value: f"{label(value[0])} {value[1]}".strip()
)
SHOT = Form[Aimed](_read_shot, _write_shot)
PLACED = Form[int](lambda text: NUMBER.read(text[1:]) if text.startswith("p") else None, "p{}".format)
SITE_FORMS: dict[str, Form[Any]] = {"entrench": WORD, "demolish": WORD, "smoke": HEX, "breach": TWO_HEXES}


def order_action(order: str) -> str:
    return order if order == "pass" else f"order {order}"


def shot_action(aimed: Aimed | None) -> str:
    return "melee" if aimed is None else f"fire {_write_shot(aimed)}"
