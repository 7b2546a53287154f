"""What each column of a pack takes. It is learned by watching a game read its pack, so it cannot go stale."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, get_args

from msgspec import Struct

# A `chain` is of hexes that touch, in order. An `area` may name blocks of hexes. `words` are read by the
# game in a way of its own.
Kind = Literal["words", "prose", "text", "flag", "choice", "whole", "area", "hexes", "chain", "hex"]
HEX_KINDS = ("area", "hexes", "chain", "hex")
_PRECISION = get_args(Kind)


class Column(Struct, omit_defaults=True):
    kind: Kind = "words"
    values: tuple[str, ...] = ()  # of a choice
    low: int = 0  # of a whole number
    high: int = 0

    def __str__(self) -> str:
        choices = ", ".join(value or "(empty)" for value in self.values)
        return {
            "flag": "yes or no",
            "choice": choices if len(self.values) <= 40 else "one of the names that this pack defines",
            "whole": f"a whole number from {self.low} to {self.high}",
            "area": "hex numbers, and blocks of them such as 0101-0903",
            "hexes": "hex numbers, with spaces between",
            "chain": "hexes that touch, in order",
            "hex": "a hex number, such as 0912",
        }.get(self.kind, "")


class TableSchema(Struct):
    """Of one table."""

    required: tuple[str, ...]
    forms: dict[str, Column] = {}  # by column


Survey = dict[str, TableSchema]  # by file
_survey: ContextVar[Survey | None] = ContextVar("survey", default=None)


@contextmanager
def surveying() -> Iterator[Survey]:
    token = _survey.set(survey := Survey())
    try:
        yield survey
    finally:
        _survey.reset(token)


def note_table(file: str, required: Iterable[str]) -> None:
    if (survey := _survey.get()) is not None:
        schema = survey.setdefault(file, TableSchema(()))
        schema.required = tuple(dict.fromkeys((*schema.required, *required)))


def note_cell(
    file: str, column: str, kind: Kind, values: Iterable[str] = (), low: int = 0, high: int = 0
) -> None:
    if (survey := _survey.get()) is None:
        return
    forms = survey[file].forms
    form = forms.setdefault(column, Column(kind, (), low, high))
    if _PRECISION.index(kind) > _PRECISION.index(form.kind):
        form = forms[column] = Column(kind, (), low, high)
    if kind == form.kind:
        form.values = tuple(dict.fromkeys((*form.values, *values)))
        form.low, form.high = min(form.low, low), max(form.high, high)
