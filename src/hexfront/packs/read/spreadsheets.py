"""Reading an XLSX workbook. A sheet becomes CSV text, line for row, so that one reader serves for both."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

from hexfront.errors import BadInput, quoted
from hexfront.packs.read import archives
from hexfront.packs.read.cells import NO_RESULT, guarded_hex, plain_word
from hexfront.packs.read.formatted_text import Run, joined, runs_in, shared_runs, standing
from hexfront.packs.read.number_formats import as_shown
from hexfront.packs.read.tables import MAX_COLUMNS, MAX_ROWS
from hexfront.view.words import listed

MAX_SHEETS = 64
_MOST_NAMED = 6
# Strict Open XML differs from the usual kind, for our needs, only in the names of its namespaces.
_STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_NEVER_CALCULATED = re.compile(rb"fullCalcOnLoad=.(?:1|true)")
_SIGNED_ENTRY = re.compile(r"=[-+](?:/.*|[\d./]+)")  # such as -/2, which was never meant as a formula
_TRUE = ("1", "true")


def read_workbook(
    data: bytes, name: str, wanted: Callable[[str], bool], warn: Callable[[str], object]
) -> dict[str, str]:
    """By each sheet's title. One that has no cells, or is not wanted, has no text."""
    import openpyxl

    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"{name} has a password, or is an old .xls file. Save it as a plain .xlsx.")
    with archives.opened(data, name) as archive:
        archive.check_size()
        parts = {path: archive.read(path) for path in archive.entries}
    calculated = not _NEVER_CALCULATED.search(parts.get("xl/workbook.xml", b""))
    with zipfile.ZipFile(usual := io.BytesIO(), "w") as copy:
        for path, part in parts.items():
            copy.writestr(path, _STRICT_NAMESPACE.sub(rb"http://schemas.openxmlformats.org/\1/2006/", part))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of features that it skips
            typed, results = (
                openpyxl.load_workbook(usual, read_only=True, data_only=values, keep_links=False)
                for values in (False, True)
            )
            if len(typed.worksheets) > MAX_SHEETS:
                raise BadInput(f"{name} has more than the limit of {MAX_SHEETS} sheets.")
            strings = next((parts[path] for path in parts if path.lower().endswith("sharedstrings.xml")), b"")
            shared = shared_runs(strings) if strings else {}
            return dict.fromkeys(typed.sheetnames, "") | {
                sheet.title: _as_csv(sheet, results[sheet.title], calculated, shared, warn)
                for sheet in typed.worksheets
                if wanted(sheet.title)
            }
    except BadInput:
        raise
    except Exception as error:  # openpyxl lets through whatever its parts raise
        raise BadInput(f"{name} cannot be read as an XLSX workbook: {error!s:.120}") from None


def _as_csv(
    typed: Any, results: Any, calculated: bool, shared: dict[int, list[Run]], warn: Callable[[str], object]
) -> str:
    cells = list(_rows(typed))
    formulas = any(cell.data_type == "f" for row in cells for cell in row)
    rows = [
        [" ".join(_text(*pair, calculated).split()) for pair in zip(row, values, strict=True)]
        for row, values in zip(cells, _rows(results) if formulas else cells, strict=True)
    ]
    while rows and not any(rows[-1]):
        rows.pop()
    layout, name = _layout_of(typed, shared), f"Sheet {quoted(typed.title)}"
    partly, wholly = _apply_fonts(typed, cells, rows, layout)
    if partly:
        warn(f"{name} has struck-out text in {_some(partly)}. Only the rest of each cell is read.")
    # Their owner may have meant to take these out of the table, or only to mark or hide them.
    advice = "They are read. If they are not part of the table, delete them."
    if wholly:
        warn(f"{name} has struck-out cells: {_some(wholly)}. {advice}")
    if hidden := _hidden_places(rows, layout):
        warn(f"{name} has hidden cells in {_some(hidden)}. {advice}")
    if rows and typed.sheet_state != "visible":
        warn(f"{name} is hidden, but it is read. To have it skipped, begin its name with _.")
    _fill_merged_cells(typed.title, rows, layout)
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue().rstrip(",\n") + "\n" if rows else ""


def _some(places: list[str]) -> str:
    more = [f"{len(places) - _MOST_NAMED:,} more"] if len(places) > _MOST_NAMED else []
    return listed(places[:_MOST_NAMED] + more)


def _rows(sheet: Any) -> Iterator[Sequence[Any]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, row in enumerate(sheet.iter_rows(), 1):
        if number <= MAX_ROWS and all(cell.value is None for cell in row[MAX_COLUMNS:]):
            yield row[:MAX_COLUMNS]
        elif any(cell.value is not None for cell in row) or number > 2 * MAX_ROWS:
            limit = f"{MAX_ROWS:,} rows of {MAX_COLUMNS} columns"
            raise BadInput(f"The sheet {quoted(sheet.title)} goes past the limit of {limit}.")


def _text(typed: Any, result: Any, calculated: bool) -> str:
    value = result.value
    if typed.data_type == "f":
        formula = plain_word(str(typed.value))
        if result.data_type == "e" and formula.startswith(("=-", "=+")) and value == "#NAME?":
            return str(typed.value)
        # A program that writes formulas, and cannot work them out, leaves no result or else 0.
        if (value is None and result.data_type != "str") or (value == 0 and not calculated):
            return str(typed.value) if _SIGNED_ENTRY.fullmatch(formula) else NO_RESULT
        if result.data_type == "e" and _SIGNED_ENTRY.fullmatch(formula):
            return str(typed.value)
    if value is None:
        return ""
    shown = as_shown(value, result.number_format or "General")
    return guarded_hex(shown.strip()) if isinstance(value, str) else shown


@dataclass
class _Layout:
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[str] = field(default_factory=list)
    runs: dict[tuple[int, int], list[Run]] = field(default_factory=dict)  # by row and column


def _layout_of(sheet: Any, shared: dict[int, list[Run]]) -> _Layout:
    """openpyxl gives these only if it loads every cell of every merged block, however large."""
    layout, row, filtered = _Layout(), 0, False
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            tag = element.tag.rpartition("}")[2]
            if tag not in ("row", "col", "mergeCell", "filterColumn"):
                continue
            hidden = element.get("hidden") in _TRUE or "0" in (element.get("ht"), element.get("width"))
            if tag == "row":
                row = int(element.get("r", row + 1))
                layout.hidden_rows.update([row] if hidden else ())
                layout.runs.update(
                    ((row, column), runs) for column, runs in _runs_of_row(element, shared) if runs
                )
            elif tag == "col" and hidden:
                last = min(int(element.attrib["max"]), MAX_COLUMNS)
                layout.hidden_columns.update(range(max(1, int(element.attrib["min"])), last + 1))
            elif tag == "mergeCell":
                layout.merged.append(element.attrib["ref"])
            filtered = filtered or tag == "filterColumn"
            element.clear()
    if filtered:  # a filter only helps its user to find rows
        layout.hidden_rows.clear()
    return layout


def _runs_of_row(row: Element, shared: dict[int, list[Run]]) -> Iterator[tuple[int, list[Run]]]:
    from openpyxl.utils import coordinate_to_tuple

    column = 0
    for cell in row:
        column = coordinate_to_tuple(name)[1] if (name := cell.get("r")) else column + 1
        if cell.get("t") == "s":
            yield column, shared.get(int(cell.findtext("{*}v") or -1), [])
        elif cell.get("t") == "inlineStr":
            yield column, runs_in(cell.find("{*}is"))


def _apply_fonts(
    sheet: Any, cells: list[Sequence[Any]], rows: list[list[str]], layout: _Layout
) -> tuple[list[str], list[str]]:
    """Rewrites the cells of mixed format. Names those that are partly struck out, and wholly."""
    struck_fonts = {number for number, font in enumerate(sheet.parent._fonts) if font.strike}
    partly, wholly = list[str](), list[str]()
    for row, texts in zip(cells, rows, strict=False):
        for place, cell in enumerate(row):
            if not texts[place] or texts[0].startswith("# "):
                continue
            runs = layout.runs.get((cell.row, cell.column), [])
            struck = bool(struck_fonts) and cell.style_array.fontId in struck_fonts
            left = standing(runs, struck)
            if (runs or struck) and not joined(left).strip():
                wholly.append(cell.coordinate)
                left = runs
            elif left != runs:
                partly.append(cell.coordinate)
            if left != runs or any(run.shift for run in runs):
                texts[place] = guarded_hex(" ".join(joined(left).split()))
    return partly, wholly


def _hidden_places(rows: list[list[str]], layout: _Layout) -> list[str]:
    """The hidden columns and rows that are not empty."""
    from openpyxl.utils import get_column_letter

    filled = {number: row for number, row in enumerate(rows, 1) if any(row) and not row[0].startswith("# ")}
    columns = (
        place
        for place in layout.hidden_columns
        if any(any(row[place - 1 : place]) for row in filled.values())
    )
    return [
        *(f"column {get_column_letter(place)}" for place in sorted(columns)),
        *(f"row {number}" for number in filled if number in layout.hidden_rows),
    ]


def _fill_merged_cells(title: str, rows: list[list[str]], layout: _Layout) -> None:
    """A merged cell is seen in each row and column that it covers."""
    from openpyxl.worksheet.cell_range import CellRange

    width, allowance = max(map(len, rows), default=0), MAX_ROWS * MAX_COLUMNS
    for row in rows if layout.merged else ():
        row.extend([""] * (width - len(row)))
    for block in map(CellRange, layout.merged):
        lines = range(block.min_row - 1, min(block.max_row, len(rows)))
        places = range(block.min_col - 1, min(block.max_col, width))
        if (allowance := allowance - len(lines) * len(places)) < 0:
            raise BadInput(f"The sheet {quoted(title)} has merged cells that overlap.")
        for line, place in product(lines, places):
            rows[line][place] = rows[lines[0]][places[0]]
