"""A choice that plainly does nothing asks first."""

import pytest

from tests.games.finnish_front.fighting import DEFENDER, combat
from tests.games.finnish_front.table import during, on


@pytest.mark.parametrize(("strength", "asks"), [(6, False), (30, True)])
def test_support_beyond_the_last_column(strength, asks):
    table = combat(f"f-a {strength}-3-5 at 0505", DEFENDER, boxes={"ready": ["f-1-air"]})
    assert bool(table.offer("air f-1-air").confirm) == asks


def test_aerial_supply_for_an_empty_hex():
    table = during("movement", "aokn", "g-x at 0505", boxes={"ready": ["g-lf5-lift"]}).play("fly g-lf5-lift")
    assert [bool(table.offer(f"supply {at}").confirm) for at in ("0505", "0101")] == [False, True]


@pytest.mark.parametrize(("hidden", "asks"), [(["s-e at 0504"], False), ([], True)])
def test_scouting_what_is_already_seen(hidden, asks):
    table = during("movement", "a", "f-x ski at 0506", DEFENDER, *hidden, options=on("special-units"))
    assert bool(table.offer("scout f-x").confirm) == asks
