import pytest

from tests.games.fighting_formations.shooting import chance
from tests.games.fighting_formations.table import ordered, position, rule

pytestmark = rule("36")
PANICKED = "rifles at 0505 panicked"  # a black 12
ROUGH, LED = {"terrain": {"rough": "0505"}}, {"command": ["american at 0505 tactical"]}


@pytest.mark.parametrize(
    ("marker", "dice", "left"),
    [
        ("panicked", [5, 6], ["panicked"]),
        ("panicked", [6, 6], [""]),
        ("shattered", [8, 9], []),
        ("shattered", [9, 9], [""]),
        ("shaken", [1, 7], [""]),
    ],
)
def test_a_rally_needs_its_number_and_a_red_failure_eliminates(marker, dice, left):
    table = ordered("american rally", f"rifles at 0505 {marker}", dice=dice).play("rally a1")
    assert [table.hit(id_) for id_ in table.units] == left


@pytest.mark.parametrize(
    ("others", "keys", "dice"),
    [
        ([], {}, "2d10"),
        ([], ROUGH, "2d12"),
        ([], LED, "2d12"),
        ([], ROUGH | LED, "2d20"),
        ([], {"command": ["american at 0504"]}, "2d10"),
        ([], {"hexsides": {"bocage": ["0505 0504"]}}, "2d10"),
        (["grenadiers at 0505"], {}, "2d6"),
        (["grenadiers at 0505"], {"command": ["german at 0505"]}, "2d6"),
        (["grenadiers at 0505"], ROUGH | LED, "2d10"),
    ],
)
def test_rally_dice(others, keys, dice):
    assert ordered("american rally", PANICKED, *others, **keys).odds("rally a1")["Dice"] == dice


def test_a_fortification_helps_and_a_column_does_not():
    dug_in = ordered("american rally", f"{PANICKED} inside", fortifications=["entrenchments at 0505"])
    column = ordered("american rally", "sherman at 0505 stunned", terrain={"woods": "0505"}, passable="0505")
    assert (dug_in.odds("rally a1")["Dice"], column.odds("rally a1")["Dice"]) == ("2d12", "2d10")


def test_only_hit_units_are_activated_and_each_tries_once():
    table = position(PANICKED, PANICKED, "rifles at 0505", order="american rally", dice=[1, 1])
    assert table.refused("activate a3") == "36"
    table.play("activate a1; activate a2; begin")
    assert chance(table, "rally a1") == pytest.approx(0.45)
    assert table.play("rally a1").refused("rally a1") == "36"


@rule("3.31")
def test_a_platoon_that_fails_a_red_rally_leaves_two_squads_with_no_second_try():
    table = ordered("american rally", "rifles-platoon at 0505 shattered", dice=[2, 2]).play("rally a1")
    assert ([table.hit(id_) for id_ in table.units], table.step) == (["shattered", ""], "TakeCube")
