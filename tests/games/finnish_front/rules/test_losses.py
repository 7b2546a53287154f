"""Units that are lost together have the supply that they had before the first of them fell."""

import pytest

from hexfront.games.finnish_front.rules.combat import MEANINGS
from tests.games.finnish_front.fighting import FORT, STRIP, combat, fought
from tests.games.finnish_front.table import WINTER, during, position, rule

# On a strip, each side's source lies behind the other side, so only the enemy cuts its line.
CROSSED = STRIP | {"areas": {"axis supply": "0502", "soviet supply": "0507"}, "cup": ["7th"]}


@rule("13.8", "14.1")
@pytest.mark.parametrize("result", MEANINGS)
@pytest.mark.parametrize("strengths", [(4, 4), (6, 4), (4, 6)])
def test_no_result_restores_the_supply_of_a_unit_that_it_eliminates(result, strengths):
    units = f"f-a {strengths[0]}-1-5 at 0505", f"s-d {strengths[1]}-1-4 at 0504"
    # With only these hexes, neither can retreat.
    sea = STRIP["terrain"]["sea"] + " 0503 0506"
    table = fought(result, *units, dice=[6, 6], **CROSSED | {"terrain": {"sea": sea}})
    boxes = [table.state.units[id_].box for id_ in ("f-a", "s-d")]
    assert "dead" in boxes
    assert "refit" not in boxes


@rule("13.8", "14.1", "10.23/BB")
@pytest.mark.parametrize("strengths", [(4, 4), (6, 4), (4, 6)])
def test_a_bloodbath_does_not_reopen_a_line(strengths):
    table = fought("BB", f"f-a {strengths[0]}-3-5 at 0505", f"s-d {strengths[1]}-2-4 at 0504", **CROSSED)
    assert (table.where("f-a"), table.where("s-d")) == ("dead", "dead")


@rule("13.8", "11.6")
def test_a_fortress_that_is_left_behind_has_the_supply_that_it_had_in_the_battle():
    table = fought("MD", "f-a at 0505", f"{FORT} 0504", **CROSSED).play("leave")
    assert table.where("s-f") == "dead"


@rule("13.8", "10.1")
def test_unescorted_units_of_both_sides_fall_together():
    table = combat("f-l 0-2-3 supply at 0505", "s-l 0-2-3 supply at 0504", **CROSSED)
    assert (table.where("f-l"), table.where("s-l")) == ("dead", "dead")


@rule("13.8", "21.40")
def test_units_on_the_ice_drown_together():
    keys = CROSSED | {"terrain": STRIP["terrain"] | {"lake": "0504 0505"}, "cup": []}
    table = position("f-a at 0505", "s-d at 0504", turn=WINTER, **keys)
    assert (table.where("f-a"), table.where("s-d")) == ("dead", "dead")


@rule("13.8", "8.2")
def test_a_supply_unit_that_is_lost_to_overstacking_still_serves_the_others():
    near = "f-l 0-2-3 supply at 0505", *(f"f-{n} at 0505" for n in "abcd")
    far = [f"f-{n} at 0507" for n in "efghi"]
    table = during("movement", "a", *near, *far, areas={"axis supply": "0501"}, cup=["7th"])
    while table.step != "Overstack":
        table.play("done")
    assert table.play("lose f-l; lose f-e").where("f-e") == "refit"
