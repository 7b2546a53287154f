"""XLSX workbooks. A sheet becomes CSV text, line for row, so that one reader serves for both."""

import csv
import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, time, timedelta
from typing import Any

from msgspec import Struct

from hexfront.core.errors import BadInput, quoted
from hexfront.packs import archives
from hexfront.packs.cells import plain_word
from hexfront.packs.forms import Form
from hexfront.packs.tables import MAX_COLUMNS, MAX_ROWS

MAX_SHEETS = 64
_SPARE_ROWS = 200  # formatted as text, for the owner's additions
_LONGEST_LIST = 255  # characters of a drop-down list


class Page(Struct, frozen=True):
    notes: Sequence[str]
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    forms: Mapping[str, Form] = {}


def read_workbook(data: bytes, name: str) -> dict[str, str]:
    """By each sheet's title."""
    import openpyxl

    with archives.opened(data, name) as archive:
        archive.check_size()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of features that it skips
            typed, worked_out = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
                for values in (False, True)
            )
            if len(typed.worksheets) > MAX_SHEETS:
                raise BadInput(f"{name} has more than the limit of {MAX_SHEETS} sheets.")
            return {sheet.title: _as_csv(sheet, worked_out[sheet.title]) for sheet in typed.worksheets}
    except BadInput:
        raise
    except Exception as error:  # openpyxl lets through whatever its parts raise
        raise BadInput(f"{name} cannot be read as an XLSX workbook: {error!s:.120}") from None


def _rows(sheet: Any) -> Iterator[Sequence[Any]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if number <= MAX_ROWS and not any(cell is not None for cell in row[MAX_COLUMNS:]):
            yield row[:MAX_COLUMNS]
        elif any(cell is not None for cell in row) or number > 2 * MAX_ROWS:
            limit = f"{MAX_ROWS:,} rows of {MAX_COLUMNS} columns"
            raise BadInput(f"The sheet {quoted(sheet.title)} goes past the limit of {limit}.")


def _as_csv(typed: Any, worked_out: Any) -> str:
    rows = list(_rows(typed))
    formulas = any(isinstance(cell, str) and cell.startswith("=") for row in rows for cell in row)
    results = list(_rows(worked_out)) if formulas else rows
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row, values in zip(rows, results, strict=True):
        writer.writerow([" ".join(_text(*pair).split()) for pair in zip(row, values, strict=True)])
    return text.getvalue().rstrip(",\n") + "\n"


def _text(typed: object, value: object) -> str:
    """A formula gives its value, unless it has none because it was never meant as one."""
    failed = value is None or str(value).startswith("#")
    if isinstance(typed, str) and typed.startswith("=") and failed:
        return typed if plain_word(typed).startswith(("=-", "=+")) else "#N/A"
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, time):
        return f"{value.hour}:{value.minute}"
    if isinstance(value, timedelta):
        return "{}:{}".format(*divmod(round(value.total_seconds() / 60), 60))
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


def write_workbook(pages: Mapping[str, Page]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, page in pages.items():
        _fill(book.create_sheet(title), page)
    book.save(data := io.BytesIO())
    return data.getvalue()


def _fill(sheet: Any, page: Page) -> None:
    from openpyxl.styles import Font, PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    top, faint, bold = len(page.notes) + 1, Font(italic=True, color="595959"), Font(bold=True)
    for number, note in enumerate(page.notes, 1):
        _put(sheet.cell(number, 1), f"# {note}").font = faint
    for place, column in enumerate(page.columns, 1):
        heading, letter = _put(sheet.cell(top, place), column), get_column_letter(place)
        heading.font, heading.fill = bold, PatternFill("solid", fgColor="E8E4D4")
        texts = [row[place - 1] for row in page.rows]
        for number, text in enumerate(texts, top + 1):
            _put(sheet.cell(number, place), text)
        dimensions = sheet.column_dimensions[letter]
        dimensions.width, dimensions.number_format = min(60, max(6, *map(len, (column, *texts))) + 2), "@"
        choices = ",".join(filter(None, page.forms.get(column, Form()).values))
        if 0 < len(choices) < _LONGEST_LIST and '"' not in choices:
            sheet.add_data_validation(
                menu := DataValidation(type="list", formula1=f'"{choices}"', allow_blank=True)
            )
            menu.add(f"{letter}{top + 1}:{letter}{top + len(texts) + _SPARE_ROWS}")
    if page.columns and len(page.notes) < 8:
        sheet.freeze_panes = sheet.cell(top + 1, 1)


def _put(cell: Any, text: str) -> Any:
    """As text, so that neither it nor what is typed over it becomes a date or a formula."""
    if text.isascii() and text.isdigit() and len(text) < 6 and str(int(text)) == text:
        cell.value = int(text)
    elif text:
        cell.value, cell.data_type = text, "s"
    cell.number_format = "@"
    return cell
