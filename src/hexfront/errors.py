"""Errors that the user's input causes. Each carries a message that is ready to show."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from os import PathLike
from pathlib import Path

from msgspec import Struct


class BadInput(ValueError):
    """A file, option or action that cannot be used."""


class Refusal(Struct, frozen=True):
    """Why the rules forbid something."""

    section: str
    text: str

    def __str__(self) -> str:
        return f"{self.text} ({self.section})" if self.section else self.text


class IllegalAction(BadInput):
    """An action that the rules do not allow now. The game is unchanged."""

    def __init__(self, reason: str, section: str = "") -> None:
        super().__init__(reason, section)
        self.reason = reason
        self.section = section

    def __str__(self) -> str:
        return str(Refusal(self.section, self.reason))


@contextmanager
def reading_stored(what: str, whole: str = "save") -> Iterator[None]:
    """Rule code trusts the units and hexes that a state names, but a stored one is data from outside."""
    try:
        yield
    except BadInput:
        raise
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        AssertionError,
        RuntimeError,
        StopIteration,
    ) as error:
        raise BadInput(f"The {whole} is damaged: {what} cannot be read ({error!r:.150}).") from error


def as_path(path: object) -> Path:
    if not isinstance(path, str | PathLike) or "\0" in str(path) or path == "":
        raise BadInput(f"{quoted(path)} is not a path.")
    return Path(path)


def quoted(value: object) -> str:
    """A user's value for a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """The message for a name that is not among the known ones."""
    names = list(known)
    close = get_close_matches(str(given)[:60], names, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return (
        f"Unknown {what.removeprefix('The ')} {quoted(given)}.{hint} Choose from: "
        f"{', '.join(names) or 'none'}."
    )
