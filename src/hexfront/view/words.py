"""Helpers for writing sentences."""

from collections.abc import Iterable


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, thing: str, plural: str = "") -> str:
    """As in "1 unit" and "2 units"."""
    return f"{count} {thing if count == 1 else plural or thing + 's'}"


def fraction(parts: int, whole: int) -> str:
    """So many halves or quarters, as in "2½"."""
    ones, rest = divmod(parts, whole)
    return f"{ones or ''}{' ¼½¾'[rest * 4 // whole]}".strip() or "0"


def listed(things: Iterable[object]) -> str:
    """As in "a, b and c"."""
    *most, last = [str(thing) for thing in things] or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last
