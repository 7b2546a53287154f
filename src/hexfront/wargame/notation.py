"""Forms for the values of actions, beyond one hex, word or number.

Make each form once, as a constant: the engine keeps the texts of every form that it has met.
"""

from collections.abc import Sequence
from typing import TypeVar

from hexfront.engine.decision import HEX, Form

A = TypeVar("A")
B = TypeVar("B")


def pair(first: Form[A], second: Form[B], between: str = " ") -> Form[tuple[A, B]]:
    def read(text: str) -> tuple[A, B] | None:
        left, _, right = text.partition(between)
        one, other = first.read(left), second.read(right)
        return None if one is None or other is None else (one, other)

    return Form(read, lambda values: f"{first.write(values[0])}{between}{second.write(values[1])}")


def index_in(names: Sequence[str]) -> Form[int]:
    """A number that is written as its name, such as a direction."""
    return Form({name: index for index, name in enumerate(names)}.get, names.__getitem__)


TWO_HEXES = pair(HEX, HEX)
WORDS = Form[tuple[str, ...]](lambda text: tuple(text.split()) or None, " ".join)
