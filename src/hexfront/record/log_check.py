"""Whether a stored log says what the rules say when the same actions are played again.

A line that differs was either edited or worded by another version, and any save can claim another version.
So a line whose facts differ is a contradiction. Any other is listed as reworded, and is not trusted.
"""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from itertools import zip_longest
from pathlib import Path
from typing import Any

from hexfront.engine.pack import Pack
from hexfront.engine.rules import Rules
from hexfront.errors import quoted
from hexfront.view.scene import LogLine
from hexfront.view.text import shown

# What a line can say happened, each with the words for it. A rewording must keep a line's outcomes.
_OUTCOMES = {
    "destroyed": r"eliminat|destroy",
    "retreats": r"retreat|falls? back|withdr[ae]w",
    "captures": r"captur",
    "wins": r"\bwins?\b|\bwon\b",
    "hit": r"\bhits?\b",
    "fails": r"\bmiss(es|ed)?\b|\bfail|no effect",
}
_NOT = r"(\b(?:not|never|no longer|cannot) (?:be |been )?)?"
_LONGEST_NAME = 5  # words
_WIDEST_TABLE = 200


@cache
def build_of(rules: Rules[Any]) -> str:
    """A digest of the code that writes this game's logs. It changes with any change of wording."""
    digest = sha256(version("hexfront").encode())
    shared = [f"hexfront.{part}" for part in ("view", "engine", "wargame", "record")]
    for package in (*shared, rules.package):
        for source in sorted(Path(str(files(package))).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class LogCheck:
    def __init__(self, rules: Rules[Any], pack: Pack, *, same_build: bool) -> None:
        self._rules, self._pack, self._same_build = rules, pack, same_build
        self.reworded: list[tuple[LogLine, LogLine]] = []  # as stored and as fresh, with printed hex numbers

    def contradiction(self, stored: Sequence[LogLine], fresh: Sequence[LogLine]) -> str | None:
        """How the stored lines differ from the fresh ones, other than as another version's wording might."""
        if [line.roll for line in stored if line.roll] != [line.roll for line in fresh if line.roll]:
            return "other rolls in the log than were made"
        if len(stored) != len(fresh):
            return f"{len(stored)} lines in the log, where the rules give {len(fresh)}"
        for old, new in zip(stored, fresh, strict=True):
            if old == new:
                continue
            was, due = shown(old, self._pack.numbering), shown(new, self._pack.numbering)
            # With the engine's numbers, since an old log may have a bare number where today's has a token.
            if self._same_build or not self._may_be_reworded(shown(old, None), shown(new, None)):
                if was.text == due.text:
                    return f"other details in the log's line {quoted(was.text)} than the rules give"
                return f"{was.text[:300]!r} in the log, where the rules give {due.text!r}"
            if was != due:
                self.reworded.append((was, due))
        return None

    def _may_be_reworded(self, old: LogLine, new: LogLine) -> bool:
        one, other = _phrases(old.text), _phrases(new.text)
        return (
            (old.side, old.piece, old.path, old.roll, old.only, old.luck)
            == (new.side, new.piece, new.path, new.roll, new.only, new.luck)
            and _outcomes(old.text) == _outcomes(new.text)
            and _agree(_sides(self._rules, old.text), _sides(self._rules, new.text))
            and _agree(_numbers(old.text), _numbers(new.text))
            and not (one.isdisjoint(other) and _numbers(new.text))
            and (
                one == other
                or not any(names & (one - other) and names & (other - one) for names in self._names)
            )
        )

    @cached_property
    def _names(self) -> list[set[str]]:
        """The names in each column of the pack, such as its kinds of unit. No rewording swaps two."""
        columns = []
        for file, text in self._pack.files.items():
            with suppress(csv.Error):
                rows = list(csv.reader(text.splitlines()))[1:] if file.endswith(".csv") else []
                for cells in zip_longest(*(row[:_WIDEST_TABLE] for row in rows), fillvalue=""):
                    names = (" ".join(_words(cell)) for cell in set(cells))
                    columns.append({name for name in names if len(name) > 1 and not name.isdigit()})
        return columns


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _phrases(text: str) -> set[str]:
    """Each word, and each run of words that could be a name."""
    words = _words(text)
    return {
        " ".join(words[start : start + length])
        for start in range(len(words))
        for length in range(1, _LONGEST_NAME + 1)
    }


def _agree(one: list[str], other: list[str]) -> bool:
    """Whether the longer list has all the items of the shorter one, in the same order."""
    shorter, longer = sorted((one, other), key=len)
    rest = iter(longer)
    return all(each in rest for each in shorter)


def _outcomes(text: str) -> set[tuple[str, bool]]:
    """The outcomes that the text names, each with whether a word such as "not" comes before it."""
    return {
        (outcome, bool(found[1]))
        for outcome, words in _OUTCOMES.items()
        for found in re.finditer(f"{_NOT}(?:{words})", text, re.IGNORECASE)
    }


def _sides(rules: Rules[Any], text: str) -> list[str]:
    sides = {word: side.id for side in rules.sides for word in (side.name, side.epithet)}
    return [sides[word] for word in re.findall(r"\w+", text) if word in sides]


def _numbers(text: str) -> list[str]:
    return re.findall(r"(?:(?<!\w)[-+−])?\d+", text)
