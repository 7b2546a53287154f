"""Small helps for writing sentences."""

from collections.abc import Iterable


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def fraction(parts: int, whole: int) -> str:
    """So many halves or quarters, as in "2½"."""
    ones, rest = divmod(parts, whole)
    return f"{ones or ''}{' ¼½¾'[rest * 4 // whole]}".strip() or "0"


def listed(things: Iterable[object]) -> str:
    """As in "a, b and c"."""
    *most, last = [str(thing) for thing in things] or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last
