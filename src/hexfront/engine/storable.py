"""Turns what a program passes in, such as NumPy's text and numbers, into values that a save can hold."""

from collections.abc import Iterable
from operator import index
from typing import SupportsIndex

from hexfront.errors import BadInput, quoted


def storable_text(value: object) -> str:
    text = value if isinstance(value, str) else str(value)
    return text.encode(errors="replace").decode()


def whole_numbers(values: Iterable[SupportsIndex]) -> list[int]:
    try:
        return [index(value) for value in values]
    except TypeError:
        raise BadInput(f"The dice must be a list of whole numbers, not {quoted(values)}.") from None
