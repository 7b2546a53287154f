"""A chart shows which of its cells are the owner's."""

import hexfront
from hexfront.packs.check.provenance import marked_sheet
from tests.packs.making import FI, house_rows, write_table


def test_the_table_marks_the_owners_cells(tmp_path):
    _, rows = house_rows(FI, "units")
    rows[2]["attack"] = "6"
    write_table(tmp_path, FI, "units", rows[::-1])
    (chart,) = (
        each for each in marked_sheet(hexfront.new_game(FI, pack=tmp_path)).charts if each.source == "owner"
    )
    assert (chart.rest, [chart.rows[row][:2] for row, _ in chart.changed]) == ("rulebook", [("tank", "6")])
