"""Forms read what they write, and nothing else."""

import pytest

from hexfront.engine.decision import HEX, NUMBER
from hexfront.wargame.notation import TWO_HEXES, WORDS, index_in, pair

ROUTE, DIRECTION = pair(HEX, NUMBER, " way "), index_in(("n", "ne", "se"))


@pytest.mark.parametrize(
    ("form", "value", "text"),
    [
        (TWO_HEXES, (102, 1203), "0102 1203"),
        (ROUTE, (102, 0), "0102 way 0"),
        (DIRECTION, 0, "n"),
        (DIRECTION, 2, "se"),
        (WORDS, ("a1", "a2"), "a1 a2"),
    ],
)
def test_a_value_is_read_as_it_is_written(form, value, text):
    assert (form.write(value), form.read(text)) == (text, value)


@pytest.mark.parametrize(
    ("form", "text"),
    [
        (TWO_HEXES, "0102"),
        (TWO_HEXES, "north 0102"),
        (TWO_HEXES, "0102 0103 0104"),
        (ROUTE, "0102 2"),
        (DIRECTION, "0"),
        (WORDS, " "),
    ],
)
def test_other_text_is_not_read(form, text):
    assert form.read(text) is None
