"""The text of a pack's files."""

import csv
import io
from collections.abc import Iterable

import msgspec

from hexfront.core.sheet import Art


def csv_text(header: str, rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header.split(","), *rows])
    return text.getvalue()


def yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"


def art_text(art: Art) -> str:
    return msgspec.json.encode(art).decode() + "\n"
