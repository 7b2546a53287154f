"""The log of a game from 0.1.0, which wrote hexes as bare numbers, for a map with its own numbering.

Besides hexes, 0.1.0 wrote long numbers in just three places: as the year in a heading, as an amount with
its unit, and in names and stories that it took from the pack.
"""

import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from hexfront.engine.pack import Pack
from hexfront.hexmap.coordinates import Hex
from hexfront.record.save_format import Record
from hexfront.view.scene import LogLine
from hexfront.view.text import token

_NUMBER = r"(?<!\d[.,])\b\d{4,5}\b(?![.,]\d)"
_AMOUNT = r"\b[1-9]\d+(?:%| (?:MC|VP|points|refit)\b)"


def with_tokens(record: Record) -> Record:
    numbering = record.pack.numbering
    if record.tokens or numbering is None:
        return record
    no_hexes = "|".join([*map(re.escape, _phrases_with_numbers(record.pack)), _AMOUNT])
    in_line = re.compile(f"{no_hexes}|({_NUMBER})")
    # A note may be from anyone's program. Our own players named a hex only as in "Soviet tank at 0912".
    in_note = re.compile(f"{no_hexes}|(?<=[A-Za-z] at )({_NUMBER})")

    def rewritten(text: str, pattern: re.Pattern[str], write: Callable[[Hex], str]) -> str:
        return pattern.sub(
            lambda found: write(int(found[1])) if int(found[1] or 0) in numbering.numbers else found[0], text
        )

    def lines(old: Iterable[LogLine]) -> tuple[LogLine, ...]:
        return tuple(
            line if line.kind == "heading" else replace(line, text=rewritten(line.text, in_line, token))
            for line in old
        )

    journal = [
        replace(entry, lines=lines(entry.lines), note=rewritten(entry.note, in_note, numbering.printed))
        for entry in record.journal
    ]
    return replace(record, opening=lines(record.opening), journal=journal, tokens=True)


def _phrases_with_numbers(pack: Pack) -> list[str]:
    """Such as "Hill 1203" and "7 - 15 December 1939". The longest come first."""
    tables = "\n".join(text for name, text in pack.files.items() if name.endswith(".csv"))
    cells = {" ".join(cell.split()) for cell in re.split(r'[,;\t|"\n]', tables)}
    phrases = (cell for cell in cells if re.search(_NUMBER, cell) and any(map(str.isalpha, cell)))
    return sorted(phrases, key=len, reverse=True)
