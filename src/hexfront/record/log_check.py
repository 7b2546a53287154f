"""Whether a stored log says what the rules say when the same actions are played again.

A log that this very code wrote must match word for word. Any other may be worded differently, so only its
facts are compared.
"""

import re
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

from hexfront.engine.rules import Rules
from hexfront.errors import quoted
from hexfront.hexmap.numbering import Numbering
from hexfront.view.scene import LogLine
from hexfront.view.text import shown, shown_text

# What a line can say happened, each with the words for it. A rewording must keep a line's outcomes.
_OUTCOMES = {
    "destroyed": r"eliminat|destroy",
    "retreats": r"retreat|falls? back|withdr[ae]w",
    "captures": r"captur",
    "wins": r"\bwins?\b|\bwon\b",
    "hit": r"\bhits?\b",
    "fails": r"\bmiss(es|ed)?\b|\bfail|no effect",
}


@cache
def build_of(rules: Rules[Any]) -> str:
    """Names the code that writes this game's logs, so that nobody has to remember to count rewordings."""
    digest = sha256(version("hexfront").encode())
    shared = [f"hexfront.{part}" for part in ("view", "engine", "wargame", "record")]
    for package in (*shared, rules.package):
        for source in sorted(Path(str(files(package))).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


def contradiction(
    rules: Rules[Any],
    stored: Sequence[LogLine],
    fresh: Sequence[LogLine],
    numbering: Numbering | None,
    *,
    word_for_word: bool,
) -> str | None:
    """How the stored lines differ from the fresh ones, other than by another version's wording."""
    if [line.roll for line in stored if line.roll] != [line.roll for line in fresh if line.roll]:
        return "other rolls in the log than were made"
    if len(stored) != len(fresh):
        return f"{len(stored)} lines in the log, where the rules give {len(fresh)}"
    for old, new in zip(stored, fresh, strict=True):
        # With the engine's numbers, since an old log may have a bare number where today's has a token.
        if old != new and (word_for_word or not _same_facts(rules, shown(old, None), shown(new, None))):
            was, due = shown_text(old.text, numbering), shown_text(new.text, numbering)
            if was == due:
                return f"other details in the log's line {quoted(was)} than the rules give"
            return f"{was[:300]!r} in the log, where the rules give {due!r}"
    return None


def _same_facts(rules: Rules[Any], old: LogLine, new: LogLine) -> bool:
    return (
        (old.side, old.piece, old.path, old.roll, old.only, old.luck)
        == (new.side, new.piece, new.path, new.roll, new.only, new.luck)
        and _outcomes(old.text) == _outcomes(new.text)
        and _agree(_sides(rules, old.text), _sides(rules, new.text))
        and _agree(_numbers(old.text), _numbers(new.text))
        and _agree(_names(old.text), _names(new.text))
    )


def _agree(one: list[str], other: list[str]) -> bool:
    """One wording may tell more than the other, but not something else."""
    shorter, longer = sorted((one, other), key=len)
    rest = iter(longer)
    return all(each in rest for each in shorter)


def _outcomes(text: str) -> set[str]:
    return {outcome for outcome, words in _OUTCOMES.items() if re.search(words, text, re.IGNORECASE)}


def _sides(rules: Rules[Any], text: str) -> list[str]:
    sides = {word: side.id for side in rules.sides for word in (side.name, side.epithet)}
    return [sides[word] for word in re.findall(r"\w+", text) if word in sides]


def _numbers(text: str) -> list[str]:
    return re.findall(r"(?:(?<!\w)[-+−])?\d+", text)


def _names(text: str) -> list[str]:
    """Places, units and chart codes have capitals. So has a sentence's first word, which is left out."""
    return [word for word in re.findall(r"(?<![.:!?] )(?<!^)\b[^\W\d]+", text) if word[0].isupper()]
