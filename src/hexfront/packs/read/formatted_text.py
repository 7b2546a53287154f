"""A workbook's cell whose text is partly struck out, raised or lowered. openpyxl drops that."""

import io
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse

_SHIFTED = {
    "superscript": str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"),
    "subscript": str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"),
}


class Run(NamedTuple):
    """A part of a cell's text that has one format."""

    text: str
    struck: bool | None  # None if it has the cell's own font
    shift: str


def runs_in(string: Element | None) -> list[Run]:
    """None at all, if the whole text has one format."""
    if string is None or string.find("{*}r") is None:
        return []
    runs = [Run(string.findtext("{*}t", ""), None, "")]
    for run in string.iterfind("{*}r"):
        strike, shift = run.find("{*}rPr/{*}strike"), run.find("{*}rPr/{*}vertAlign")
        struck = strike is not None and strike.get("val") not in ("0", "false")
        runs.append(
            Run(
                run.findtext("{*}t", ""),
                None if run.find("{*}rPr") is None else struck,
                "" if shift is None else shift.get("val", ""),
            )
        )
    return [run for run in runs if run.text]


def shared_runs(strings: bytes) -> dict[int, list[Run]]:
    """By each string's number in the workbook's list of shared strings."""
    found = {}
    items = (element for _, element in iterparse(io.BytesIO(strings)) if element.tag.endswith("}si"))
    for number, item in enumerate(items):
        if runs := runs_in(item):
            found[number] = runs
        item.clear()
    return found


def standing(runs: Sequence[Run], cell_struck: bool) -> list[Run]:
    """Those that are not struck out."""
    return [run for run in runs if not (cell_struck if run.struck is None else run.struck)]


def joined(runs: Sequence[Run]) -> str:
    """A raised digit beside a plain one stays raised, so that 40 with footnote 1 is never taken for 401."""
    parts = []
    for place, run in enumerate(runs):
        beside = [each.text[-1] for each in runs[max(0, place - 1) : place] if each.shift != run.shift]
        beside += [each.text[0] for each in runs[place + 1 : place + 2] if each.shift != run.shift]
        shifted = run.shift in _SHIFTED and any(map(str.isdigit, beside))
        parts.append(run.text.translate(_SHIFTED[run.shift]) if shifted else run.text)
    return "".join(parts)
