"""Text for people holds hexes as tokens, such as "⟦0912⟧", because an owner's map may print other numbers.

Rule code writes `f"It retreats to {token(at)}."`. `Game` formats all that it gives out, with `shown`.
Actions, and fields that name a hex for the table to find, hold the engine's own `label` and no token.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

import msgspec

from hexfront.errors import BadInput
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.numbering import Numbering

T = TypeVar("T")

TOKEN = re.compile("⟦([0-9]{4,5})⟧")
_ENCODED_TOKEN = re.compile(TOKEN.pattern.encode())


@cache
def token(hex_: Hex) -> str:
    return f"⟦{label(hex_)}⟧"


def tokens(hexes: Iterable[Hex]) -> tuple[str, ...]:
    return tuple(map(token, hexes))


def shown_text(text: str, numbering: Numbering | None) -> str:
    """With each hex's number as the map prints it."""
    if "⟦" not in text:
        return text
    parts = TOKEN.split(text)
    if numbering is not None:
        parts[1::2] = [numbering.printed(int(each)) for each in parts[1::2]]
    return "".join(parts)


def shown_json(value: object, numbering: Numbering | None) -> bytes:
    """As JSON, with all its text formatted. One pass over the bytes is far quicker than a walk in Python."""
    return _formatted(msgspec.json.encode(value), numbering)


def shown(value: T, numbering: Numbering | None, kind: object = None) -> T:
    """A struct with all its text formatted. For a list or tuple of them, give its type as `kind`."""
    encoded = msgspec.json.encode(value)
    formatted = _formatted(encoded, numbering)
    return value if formatted == encoded else _decoder(kind or type(value)).decode(formatted)


@contextmanager
def shown_errors(numbering: Numbering | None) -> Iterator[None]:
    """Formats the message of any `BadInput` that is raised inside."""

    def formatted(part: object) -> object:
        if isinstance(part, str):
            return shown_text(part, numbering)
        return shown(part, numbering) if isinstance(part, msgspec.Struct) else part

    try:
        yield
    except BadInput as error:
        error.args = tuple(map(formatted, error.args))
        vars(error).update({name: formatted(part) for name, part in vars(error).items()})
        raise


def _formatted(encoded: bytes, numbering: Numbering | None) -> bytes:
    parts = _ENCODED_TOKEN.split(encoded)
    if numbering is not None:
        parts[1::2] = [numbering.printed(int(each)).encode() for each in parts[1::2]]
    return b"".join(parts)


_decoder = cache(msgspec.json.Decoder)
