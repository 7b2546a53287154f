import pytest

from hexfront.hexmap.coordinates import distance
from tests.games.finnish_front.fighting import ATTACKER, DEFENDER, fought
from tests.games.finnish_front.table import rule

# Each result: the rolls after it; how far each unit is driven, or its box; who may pursue; and fight again.
PAIRS = "f-a 6-3-5 at 0505", "f-b 2-3-5 at 0505", "s-d 4-2-4 at 0504", "s-e 1-2-4 at 0504"
RESULTS = {
    "AE": ([], {"f-a": "refit", "f-b": "refit"}, "soviet", False),
    "AD": ([3, 4], {"f-a": 1, "f-b": "refit"}, None, False),
    "AP": ([3, 4], {"f-a": 3, "f-b": 4}, "soviet", False),
    "AT": ([4, 3, 3], {"f-a": "refit", "f-b": 3}, "soviet", False),
    "AW": ([], {"f-a": 1, "f-b": 1}, None, False),
    "BB": ([], {"f-a": "refit", "s-d": "refit", "s-e": "refit"}, None, False),
    "BT": ([2, 3, 2], {"s-d": 2, "s-e": "refit"}, "axis", True),
    "DD": ([3, 2], {"s-d": "refit", "s-e": 1}, "axis", False),
    "DE": ([], {"s-d": "refit", "s-e": "refit"}, "axis", True),
    "DP": ([2, 3], {"s-d": 2, "s-e": 3}, "axis", False),
    "DW": ([], {"s-d": 1, "s-e": 1}, "axis", False),
    "MD": ([], {"f-a": "refit", "s-d": 1, "s-e": 1}, "axis", False),
    "MA": ([], {"s-d": "refit", "s-e": 1}, "axis", True),
}
START = {"f-a": 505, "f-b": 505, "s-d": 504, "s-e": 504}


def fate(table, id_):
    unit = table.state.units[id_]
    return distance(START[id_], unit.hex) if unit.hex else unit.box


@pytest.mark.parametrize(
    "result", [pytest.param(code, marks=rule("10.22", "10.23", f"10.23/{code}")) for code in RESULTS]
)
def test_each_result(result):
    dice, fates, pursuer, again = RESULTS[result]
    bystander = ["s-x at 0502"] * (pursuer == "axis")
    table = fought(result, *PAIRS, *bystander, dice=dice, cup=["7th"])
    while table.step not in ("Pursuit", "Draw"):
        table.play(table.game.legal_actions()[0])

    assert {id_: fate(table, id_) for id_ in START} == dict.fromkeys(START, 0) | fates
    assert (table.to_move if table.step == "Pursuit" else None) == pursuer
    if pursuer == "axis":
        table.play(f"pursue {'0503' if '0503' in table.choices('pursue') else '0504'}")
        if table.step == "Pursuit":
            table.play("done")
        assert bool(table.choices("press")) == again


@rule("10.23", "10.23/MA", "10.23/MD")
def test_the_owner_chooses_a_loss():
    table = fought("MA", *PAIRS)
    assert (table.to_move, table.legal) == ("soviet", {"lose s-d", "lose s-e"})
    assert table.refused("lose f-a") == "10.23"
    assert fought("MD", *PAIRS).legal == {"lose f-a", "lose f-b"}


@rule("10.23/BB")
def test_a_bloodbath_goes_on_until_the_printed_strength_is_matched():
    units = *PAIRS, "f-c 3-3-5 at 0505", "f-l 0-2-3 supply at 0505"
    table = fought("BB", *units, areas={"axis supply": "0506"})
    assert table.choices("lose") == {"f-a", "f-b", "f-c"}
    assert "3 more" in table.play("lose f-b").view.prompt.text
    assert table.play("lose f-c").at("0505") == ["f-a", "f-l"]
    assert table.where("s-d") == "dead"


@rule("10.23/BB")
def test_a_bloodbath_between_equals_leaves_nobody():
    assert fought("BB", "f-a 4-3-5 at 0505", "f-l 0-2-3 supply at 0505", DEFENDER).state.stacks == {}


@rule("10.23/BB")
def test_a_weaker_attacker_is_the_one_wiped_out():
    table = fought("BB", "f-a 1-3-5 at 0505", DEFENDER, "s-e 1-2-4 at 0504").play("lose s-e")
    assert table.state.stacks == {"0504": ("s-d",)}


@rule("10.3", "10.8")
def test_a_unit_that_did_not_attack_takes_no_result():
    assert fought("AE", ATTACKER, "f-b 2nd at 0505", DEFENDER).at("0505") == ["f-b"]
