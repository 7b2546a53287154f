"""The text of a pack's files."""

import csv
import io
from collections.abc import Iterable, Mapping

import msgspec

from hexfront.view.board import Art
from tools.mapmaker.grid import Hexside
from tools.mapmaker.survey import Survey


def csv_text(header: str, rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header.split(","), *rows])
    return text.getvalue()


def yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"


def routes_text(survey: Survey) -> str:
    rows = ((route.name, route.kind, " ".join(survey.routes[route.name])) for route in survey.recipe.routes)
    return csv_text("name,kind,hexes", rows)


def hexsides_text(hexsides: Mapping[Hexside, str]) -> str:
    return csv_text("hexes,kind", ((" ".join(side), kind) for side, kind in hexsides.items()))


def art_text(art: Art) -> str:
    return msgspec.json.encode(art).decode() + "\n"
