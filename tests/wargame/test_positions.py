import pytest

from hexfront.errors import BadInput
from hexfront.wargame.inline_maps import by_hex, rectangle
from hexfront.wargame.positions import piece_like, written_like

UNIT = r"(\w+) at (\d+)"


def test_a_piece_may_have_capitals_and_extra_spaces():
    assert piece_like("tank at 0102", UNIT, " Tank  at 0304").groups() == ("tank", "0304")
    with pytest.raises(BadInput):
        written_like("tank at 0102", UNIT, " Tank  at 0304")


def test_a_mistake_is_quoted_as_it_was_written():
    with pytest.raises(BadInput, match="'Tank in 0304' is not written like 'tank at 0102'"):
        piece_like("tank at 0102", UNIT, "Tank in 0304")


def test_the_later_name_of_a_hex_counts():
    named = {"red": "0101 0102", "blue": "0102"}
    assert by_hex("country", named, ("red", "blue"), rectangle(2, 2)) == {101: "red", 102: "blue"}


@pytest.mark.parametrize(
    ("named", "message"),
    [
        ({"green": "0101"}, "Unknown country 'green'"),
        ({"red": "0303"}, "red, '0303' is not a hex of the map"),
    ],
)
def test_an_unknown_name_or_hex_is_refused(named, message):
    with pytest.raises(BadInput, match=message):
        by_hex("country", named, ("red", "blue"), rectangle(2, 2))
