import pytest

from tests.games.finnish_front.fighting import ATTACKER, DEFENDER, FORT, NORTH, STRIP, combat
from tests.games.finnish_front.table import always, on, rule

AXIS_WINS, SOVIETS_WIN = [6, 1], [1, 6]
THREE = ATTACKER, DEFENDER, "s-e at 0504", "s-f at 0504"


def contest(result, *units, **keys):
    return combat(
        *units or (ATTACKER, DEFENDER), options=on("tactical-advantage"), tables=always(result), **keys
    )


@rule("22.1")
def test_the_attacker_names_his_lead_first_and_its_rating_goes_to_the_roll():
    table = contest("DW", ATTACKER, "f-b 1-4-6 at 0505", DEFENDER, "s-e at 0504", dice=[2, 4])
    assert table.legal == {"lead f-a", "lead f-b"}
    assert table.play("lead f-b").legal == {"lead s-d", "lead s-e"}
    assert table.play("lead s-e").to_move == "axis"


@rule("22.1", "22.2")
@pytest.mark.parametrize(("dice", "winner"), [([3, 4], "axis"), ([3, 5], "soviet")])
def test_the_higher_total_chooses_the_table_and_a_tie_goes_to_the_attacker(dice, winner):
    table = contest("DE", dice=dice)
    assert (table.to_move, table.legal) == (winner, {"assault", "mobile"})
    assert table.play("mobile").where("s-d") == "refit"


@rule("22.1")
def test_support_is_added_before_the_roll():
    table = contest("DW", boxes={"ready": ["f-1-air"]}, dice=SOVIETS_WIN)
    assert table.legal == {"air f-1-air", "proceed"}
    assert table.play("air f-1-air").odds("mobile")["Air support"] == "1 right"


@rule("22.5")
def test_the_soviets_may_take_the_mobile_table_in_1941():
    table = contest("DW", commands="n", dice=[6, 1])
    assert (table.to_move, table.legal) == ("soviet", {"assault", "mobile"})


@rule("22.3", "10.23")
def test_the_lead_unit_is_the_first_loss():
    assert contest("MA", *THREE).play("lead s-e; assault").at("0504") == ["s-d", "s-f"]
    table = contest("BB", *THREE).play("lead s-f; assault")
    assert (table.where("s-f"), table.legal) == ("refit", {"lose s-d", "lose s-e"})


@rule("22.3")
def test_a_lead_unit_that_passes_its_roll_dies_for_one_that_failed():
    def rolled(*rolls):
        return contest("DD", *THREE, dice=[*AXIS_WINS, 1, *rolls]).play("lead s-d; assault")

    assert rolled(1, 1, 1).at("0504") == ["s-d", "s-e", "s-f"]
    assert rolled(1, 6, 1).at("0504") == ["s-e", "s-f"]
    assert rolled(6, 6, 1).at("0504") == ["s-f"]
    assert rolled(1, 6, 6).play("spare s-e").at("0504") == ["s-e"]


@rule("22.4")
def test_the_side_with_the_advantage_conducts_the_retreat_into_legal_hexes():
    table = contest("DW", dice=AXIS_WINS).play("assault")
    assert (table.to_move, table.choices("retreat")) == ("axis", NORTH)
    assert contest("AW", dice=SOVIETS_WIN).play("assault").to_move == "soviet"


def routed(length, *others):
    return contest("DP", ATTACKER, DEFENDER, *others, dice=[*AXIS_WINS, 1, length], **STRIP).play("assault")


@rule("22.4", "11.6")
def test_the_owner_still_decides_on_halting_at_a_fortress():
    table = routed(3, f"{FORT} 0503")
    assert (table.to_move, table.legal) == ("soviet", {"proceed", "halt 0503"})
    assert table.play("halt 0503").where("s-d") == "0503"
    assert routed(6, f"{FORT} 0503").play("halt 0503").where("s-d") == "0503"


@rule("22.4", "15.1")
def test_a_rout_does_not_show_a_hidden_fortress():
    with_fort, without = (routed(3, "s-e at 0503", f"{unit} 0503") for unit in (FORT, "s-f at"))
    assert with_fort.to_move == without.to_move == "soviet"
    assert with_fort.log("axis") == without.log("axis")
    assert without.legal == {"proceed"}
