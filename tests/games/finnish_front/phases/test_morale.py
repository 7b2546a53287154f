import pytest

from tests.games.finnish_front.fighting import ATTACKER, DEFENDER, NORTH, fought
from tests.games.finnish_front.table import on, rule


def checked(result, *units, **keys):
    return fought(result, *units, options=on("morale"), cup=["7th"], **keys)


@rule("24.1")
@pytest.mark.parametrize(("result", "rating"), [("AW", 3), ("DW", 2)])
def test_a_unit_that_passes_ignores_a_withdrawal_on_the_assault_table(result, rating):
    assert checked(result, dice=[rating]).step == "Draw"
    assert checked(result, dice=[rating + 1]).step == "Retreat"


@rule("24.1")
def test_a_unit_that_passes_withdraws_and_does_not_rout_on_the_mobile_table():
    assert checked("DP", table="mobile", dice=[2, 3]).choices("retreat") == NORTH
    assert "0501" in checked("DP", table="mobile", dice=[3, 3]).choices("retreat")


@rule("24.1")
def test_attackers_who_all_pass_are_not_pursued():
    assert checked("AP", table="mobile", dice=[3]).play("retreat 0506").step == "Draw"
    assert checked("AP", table="mobile", dice=[4, 3]).play("retreat 0508").step == "Pursuit"


@rule("24.1")
@pytest.mark.parametrize(("result", "table"), [("DW", "mobile"), ("DP", "assault"), ("MD", "mobile")])
def test_no_other_result_is_checked(result, table):
    assert "morale" not in checked(result, table=table).log()


@rule("24.2")
def test_each_unit_checks_for_itself():
    table = checked("DW", ATTACKER, DEFENDER, "s-e at 0504", dice=[3, 2]).play("retreat 0503")
    assert (table.where("s-d"), table.where("s-e"), table.step) == ("0503", "0504", "Draw")


@rule("24.2", "11.6")
def test_a_fortress_that_passes_survives_the_retreat_of_the_others():
    table = checked("DW", ATTACKER, DEFENDER, "s-f 3-1-0 fortress at 0504", dice=[3, 1])
    assert table.play("leave; retreat 0503").at("0504") == ["s-f"]


@rule("24.3")
@pytest.mark.parametrize(
    ("result", "attacker", "keys", "passes"),
    [
        ("AW", "f-a", {"regions": {"finland": "0505"}}, True),
        ("AW", "f-a", {"regions": {"occupied": "0505"}}, True),
        ("AW", "f-a", {}, False),
        ("AW", "g-a", {"regions": {"finland": "0505"}}, False),
        ("DW", "f-a", {"places": ["0504 city Kem"]}, True),
        ("DW", "f-a", {"places": ["0504 town Kem"]}, False),
        ("DW", "f-a", {"places": ["0504 city Viipuri"], "regions": {"occupied": "0504"}}, False),
    ],
)
def test_defending_the_homeland_adds_one(result, attacker, keys, passes):
    table = checked(result, f"{attacker} 4-2-4 a at 0505", DEFENDER, dice=[3], **keys)
    assert ("passes its morale" in table.log()) == passes


@rule("24.4")
def test_a_six_always_fails():
    assert checked("AW", "f-a 6-6-5 at 0505", DEFENDER, dice=[6]).step == "Retreat"
