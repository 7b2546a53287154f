"""Writing an XLSX workbook whose cells a spreadsheet leaves as they are typed."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from hexfront.packs.read.columns import Column

_SPARE_ROWS = 200  # formatted as text, for the owner's additions
_LONGEST_LIST = 255  # characters of a drop-down list


class Page(Struct, frozen=True):
    notes: Sequence[str]
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    declared: Mapping[str, Column] = {}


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
        choices = ",".join(filter(None, page.declared.get(column, Column()).values))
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
