"""Reading a pack's tables. Every complaint names the file, the line and the column."""

import csv
import io
import re
import unicodedata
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
_NOT_DATA = ("# ", "```")  # a comment has its space, unlike a spreadsheet's #REF!
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_POINT_ZERO = re.compile(r"(?<=\d)\.0+$")


def plain_word(text: str) -> str:
    return " ".join(text.translate(_DASHES).lower().replace("_", " ").split())


def _key(text: str) -> str:
    """A heading or keyword, even where a spreadsheet has made 1.0 of 1."""
    return _POINT_ZERO.sub("", plain_word(text))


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
        text = _key(self.cells[column])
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
        delimiter, start, header = self._find_header(pack.files[file], required)
        self.columns = tuple(column for column in header if column)
        self._check_header()
        self.rows = [
            self._row(line, header, cells)
            for line, cells in self._records(pack.files[file], delimiter, strict=True)
            if line > start and list(map(_key, cells)) != header  # a long table may repeat its header
        ]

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

    def _find_header(self, text: str, required: Sequence[str]) -> tuple[str, int, list[str]]:
        """The delimiter, and the header's line and cells."""
        if not text.strip():
            raise BadInput(f"{self.file} is empty.")
        closest: list[str] = []
        for delimiter in ",;\t|":
            for line, record in self._records(text, delimiter, strict=False):
                header = list(map(_key, record))
                if set(required) <= set(header):
                    return delimiter, line, header
                closest = max(closest, header, key=lambda cells: len(set(required) & set(cells)))
        missing = ", ".join(column for column in required if column not in closest)
        raise BadInput(
            f"{self.file}: no header row has the columns {', '.join(required)} (missing: {missing})."
        )

    def _records(self, text: str, delimiter: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
        """Each row that holds data, with the line on which it begins."""
        source = io.StringIO(unicodedata.normalize("NFC", text))
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)
        line = 1
        try:
            for record in reader:
                cells = [" ".join(cell.split()) for cell in record]
                if any(cells) and not cells[0].startswith(_NOT_DATA):
                    yield line, cells
                line = reader.line_num + 1
        except csv.Error as error:
            raise BadInput(
                f"{self.file}, line {line}: the row cannot be read ({error}). Check its quotation marks."
            ) from None

    def _check_header(self) -> None:
        for column in self.columns:
            if self.columns.count(column) > 1:
                raise BadInput(f"{self.file}: the column {quoted(column)} appears twice.")

    def _row(self, line: int, header: list[str], cells: list[str]) -> Row:
        if any(cells[len(header) :]):
            raise BadInput(f"{self.file}, line {line}: the row has more cells than the header.")
        row = Row(self.file, line, dict(zip(header, cells + [""] * len(header), strict=False)))
        for number, (column, cell) in enumerate(zip(header, cells, strict=False), 1):
            if cell and not column and number > 1:  # the first may number the rows
                raise BadInput(f"{self.file}, line {line}, column {number}: the column has no heading.")
            if _CONTROL.search(cell):
                raise row.error(column, f"{quoted(cell)} holds a control character.")
        if cells[0].lower().removesuffix(":") in ("total", "totals", "sum"):
            raise row.error(header[0], "A row of totals is not part of the table. Delete it.")
        return row


def read_art(pack: Pack) -> Art:
    try:
        return msgspec.json.decode(pack.files.get("art.json", "{}"), type=Art)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"art.json: {error}.") from None
