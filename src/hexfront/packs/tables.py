"""Reading a pack's tables. Every complaint names the file, the line and the column."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

import msgspec

from hexfront.core.errors import BadInput, quoted, unknown
from hexfront.core.hexes import Hex, parse_hex
from hexfront.core.pack import Pack
from hexfront.core.sheet import Art, Chart

Word = TypeVar("Word", bound=str)

_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−", "-"))
_WHOLE = re.compile(r"[+-]?\d{1,4}(?:[.,]0{1,2})?", re.ASCII)
_NUMBER = re.compile(r"[+-]?\d{1,4}(?:[.,]\d{1,4})?", re.ASCII)
_YES, _NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")


def plain_word(text: str) -> str:
    return " ".join(text.translate(_DASHES).lower().replace("_", " ").split())


def number_in(text: str) -> Fraction | None:
    text = plain_word(text)
    return Fraction(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


class Row:
    def __init__(self, file: str, line: int, cells: dict[str, str]) -> None:
        self.file = file
        self.line = line
        self.cells = cells

    def error(self, column: str, problem: str) -> BadInput:
        return BadInput(f"{self.file}, line {self.line}, column {column!r}: {problem}")

    def text(self, column: str) -> str:
        if not self.cells[column]:
            raise self.error(column, "The cell is empty.")
        return self.cells[column]

    def blank(self, column: str) -> bool:
        return plain_word(self.cells[column]) in ("", "-")

    def words(self, column: str) -> list[str]:
        return plain_word(self.cells[column]).split()

    def whole(self, column: str, low: int = 0, high: int = 999) -> int:
        text = plain_word(self.cells[column])
        if not _WHOLE.fullmatch(text) or not low <= (value := int(re.split("[.,]", text)[0])) <= high:
            raise self.error(
                column, f"{quoted(self.cells[column])} is not a whole number from {low} to {high}."
            )
        return value

    def choice(self, column: str, known: Collection[Word]) -> Word:
        text = plain_word(self.cells[column])
        for word in known:
            if word == text:
                return word
        raise self.error(column, unknown("value", self.cells[column], [word or "(empty)" for word in known]))

    def flag(self, column: str) -> bool:
        return self.choice(column, _YES + _NO) in _YES

    def hexes(self, column: str, on_map: Collection[Hex] | None = None) -> tuple[Hex, ...]:
        found = []
        for word in self.words(column):
            hex_ = parse_hex(word.removesuffix(".0"))
            if hex_ is None:
                raise self.error(column, f"{quoted(word)} is not a hex number such as 0912.")
            if on_map is not None and hex_ not in on_map:
                raise self.error(column, f"Hex {word} is not on the map.")
            found.append(hex_)
        return tuple(found)

    def hex(self, column: str, on_map: Collection[Hex] | None = None) -> Hex:
        found = self.hexes(column, on_map)
        if len(found) != 1:
            raise self.error(column, f"{quoted(self.cells[column])} is not one hex number.")
        return found[0]


class Table:
    """A CSV file whose header is the first row that has all the required columns."""

    def __init__(self, pack: Pack, file: str, required: Sequence[str]) -> None:
        self.file = file
        self.source = pack.sources.get(file, "owner")
        if file not in pack.files:
            raise BadInput(f"The pack has no {file}.")
        closest: list[str] = []
        for delimiter in ",;\t|":
            records = self._records(pack.files[file], delimiter)
            for _, record in records:
                header = [plain_word(cell) for cell in record]
                if set(required) <= set(header):
                    self.columns = tuple(column for column in header if column)
                    self._check_header()
                    self.rows = [self._row(line, header, cells) for line, cells in records if cells != record]
                    return
                closest = max(closest, header, key=lambda cells: len(set(required) & set(cells)))
        missing = ", ".join(column for column in required if column not in closest)
        raise BadInput(f"{file}: no header row has the columns {', '.join(required)} (missing: {missing}).")

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def keyed(self, column: str, keys: Collection[Word]) -> dict[Word, Row]:
        """One row for each key, no more and no fewer."""
        rows: dict[Word, Row] = {}
        for row in self.rows:
            if rows.setdefault(row.choice(column, keys), row) is not row:
                raise row.error(column, f"{quoted(row.cells[column])} has a row already.")
        if missing := [key for key in keys if key not in rows]:
            raise BadInput(f"{self.file}: there is no row for {', '.join(missing)}.")
        return rows

    def chart(self, title: str, section: str, note: str = "") -> Chart:
        rows = tuple(tuple(row.cells[column] for column in self.columns) for row in self.rows)
        return Chart(title, self.source, section, self.columns, rows, note)

    def _records(self, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            for record in reader:
                cells = [" ".join(cell.split()) for cell in record]
                if any(cells) and not cells[0].startswith("#"):
                    yield reader.line_num, cells
        except csv.Error as error:
            raise BadInput(f"{self.file}, line {reader.line_num}: {error}.") from None

    def _check_header(self) -> None:
        for column in self.columns:
            if self.columns.count(column) > 1:
                raise BadInput(f"{self.file}: the column {quoted(column)} appears twice.")

    def _row(self, line: int, header: list[str], cells: list[str]) -> Row:
        if any(cells[len(header) :]):
            raise BadInput(f"{self.file}, line {line}: the row has more cells than the header.")
        return Row(self.file, line, dict(zip(header, cells + [""] * len(header), strict=False)))


def read_art(pack: Pack) -> Art:
    try:
        return msgspec.json.decode(pack.files.get("art.json", "{}"), type=Art)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"art.json: {error}.") from None
