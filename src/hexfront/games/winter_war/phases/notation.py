"""How the values of this game's actions are written."""

from hexfront.engine.decision import NUMBER, WORD, Form
from hexfront.games.winter_war.rules.routes import Way
from hexfront.games.winter_war.track import Kind
from hexfront.hexmap.coordinates import parse_hex
from hexfront.wargame.notation import pair


def _read_way(text: str) -> Way | None:
    """Any words may follow the hex, so that a way that is written wrongly is refused with the right ones."""
    first, *rest = text.split(" ")
    if (to := parse_hex(first)) is None:
        return None
    return Way(to, tuple(filter(None, map(parse_hex, rest[1:]))) if rest else None)


def _read_kind(text: str) -> Kind | None:
    numbered = NUMBERED.read(text) if " " in text else (text, 1)
    return Kind(*numbered) if numbered else None


WAY = Form[Way](_read_way, str)  # "0607", "0607 via 0506" or "0607 direct"
DETOUR = Form[Way](lambda text: _read_way(text) if " " in text else None, str)
KIND = Form[Kind](_read_kind, str)  # "regiment" or "regiment 2"
NUMBERED = pair(WORD, NUMBER)  # "s012 1"
