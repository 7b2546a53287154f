"""Marking which cells of an owner's charts are the owner's, and whose the rest are."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.core.sheet import Chart, Sheet
from hexfront.packs.values import Value, value_of


def _cells(chart: Chart) -> Iterator[tuple[tuple[int, int], tuple[Value, int, str], Value]]:
    """Each with its place, and with what names it wherever its row and column stand."""
    seen = Counter[Value]()
    for number, row in enumerate(chart.rows):
        seen[head := value_of(row[0])] += 1
        for place, (column, cell) in enumerate(zip(chart.columns, row, strict=False)):
            yield (number, place), (head, seen[head], column), value_of(cell)


def marked(sheet: Sheet, house: Sheet) -> Sheet:
    ours = {chart.title: chart for chart in house.charts}

    def mark(chart: Chart) -> Chart:
        if chart.source != "owner" or chart.title not in ours:
            return chart
        values = {name: value for _, name, value in _cells(ours[chart.title])}
        changed = tuple(place for place, name, value in _cells(chart) if values.get(name) != value)
        return replace(chart, changed=changed, rest=ours[chart.title].source)

    return replace(sheet, charts=tuple(map(mark, sheet.charts)))
