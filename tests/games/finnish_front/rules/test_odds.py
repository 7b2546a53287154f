import pytest

from tests.games.finnish_front.fighting import ATTACKER, DEFENDER, combat, facts
from tests.games.finnish_front.table import WINTER, on, rule

GUN = "2-2-3 artillery at 0505"


def shifts(*units, **keys):
    found = facts(*(units or (ATTACKER, DEFENDER)), **keys)
    return {cause: value for cause, value in found.items() if value.endswith(("left", "right"))}


def column(found):
    return found["Column"].replace("\u2013", "-")


@rule("10.2", "10.12", "10.13")
@pytest.mark.parametrize("table", ["assault", "mobile"])
def test_twenty_against_thirteen_is_153_percent(table):
    found = combat("f-a 20-3-5 at 0505", "s-d 13-2-4 at 0504").odds(table)
    assert found["Attack to defence"] == "20:13 = 153%"
    assert column(found) == "150-199%"


@rule("10.2", "10.12")
@pytest.mark.parametrize(("table", "roll", "result"), [("assault", 3, "BB"), ("mobile", 2, "AP")])
def test_the_die_is_read_on_the_chosen_table(table, roll, result):
    battle = combat(ATTACKER, DEFENDER, dice=[roll])
    assert [odds.title for odds in battle.view.prompt.compared] == ["Assault table", "Mobile table"]
    assert f". {result}: " in battle.play(table).log()


@rule("10.14", "10.15", "10.20", "10.21")
def test_one_against_ten_with_three_right_and_one_left():
    found = facts("f-a 1-3-5 at 0505", "s-d 10-2-4 at 0504", offensive=3, terrain={"swamp": "0504"})
    assert (found["Offensive"], found["Swamp"], column(found)) == ("3 right", "1 left", "100-149%")


@rule("10.15")
def test_shifts_begin_at_the_last_column_and_stop_at_the_ends():
    assert column(facts("f-a 90-3-5 at 0505", DEFENDER, terrain={"swamp": "0504"})) == "400-499%"
    assert "500" in facts("f-a 90-3-5 at 0505", DEFENDER, offensive=2)["Column"]
    assert "49" in facts("f-a 2-3-5 at 0505", DEFENDER, terrain={"mountain": "0504"})["Column"]


@rule("10.2", "14.8")
def test_units_out_of_supply_are_halved_on_either_side():
    units = "f-a 5-3-5 at 0505", "s-d 3-2-4 at 0504"
    assert facts(*units, areas={"soviet supply": "0503"})["Attack to defence"] == "2½:3 = 83%"
    assert facts(*units, areas={"axis supply": "0506"})["Attack to defence"] == "5:1½ = 333%"


@rule("10.16")
def test_two_artillery_units_with_three_infantry_shift_two_columns():
    found = facts(f"f-g {GUN}", f"f-h {GUN}", "f-a at 0505", "f-b at 0503", "f-c at 0503", DEFENDER)
    assert (found["Artillery"], found["Attack to defence"]) == ("2 right", "16:4 = 400%")


@rule("10.16")
def test_artillery_needs_company_and_supply_and_gives_the_defender_nothing():
    assert shifts(f"f-g {GUN}", f"f-h {GUN}", ATTACKER, DEFENDER) == {"Artillery": "1 right"}
    assert shifts(f"f-g {GUN}", DEFENDER) == {}
    assert shifts(f"f-g {GUN}", ATTACKER, DEFENDER, supplied=False) == {}
    assert shifts(ATTACKER, DEFENDER, "s-g 2-2-3 artillery at 0504") == {}


@rule("10.17")
def test_only_the_best_terrain_counts():
    assert shifts(terrain={"rough": "0504"}, places=["0504 city Kem"]) == {"City": "2 left"}
    assert shifts(terrain={"mountain": "0504"}, places=["0504 town Kem"]) == {"Mountain": "2 left"}
    assert shifts(ATTACKER, DEFENDER, "s-e at 0506", terrain={"rough": "0506"}) == {"Rough": "1 left"}


@rule("10.18", "16.4")
def test_an_entrenchment_adds_one_column_however_many_hexes_have_one():
    assert shifts(terrain={"rough": "0504"}, entrenched="0504") == {
        "Rough": "1 left",
        "Entrenchment": "1 left",
    }
    for hexes in ("0506", "0504 0506"):
        assert shifts(ATTACKER, DEFENDER, "s-e at 0506", entrenched=hexes) == {"Entrenchment": "1 left"}
    assert shifts(entrenched="0505") == {}


@rule("16.5")
def test_a_fortress_counts_as_an_entrenchment_and_not_as_a_second():
    assert shifts(ATTACKER, "s-f 3-1-0 fortress at 0504", entrenched="0504") == {"Fortress": "1 left"}


@rule("10.19")
def test_a_river_counts_only_if_all_attack_across_it():
    river = {"hexsides": {"river": ["0505 0504"]}}
    assert shifts(**river) == shifts(**river, roads=["0505 0504"]) == {"Across water": "1 left"}
    assert shifts(ATTACKER, "f-b at 0503", DEFENDER, **river) == {}
    assert shifts(**river, turn=WINTER) == {}


@rule("17.1")
@pytest.mark.parametrize(
    ("terrain", "shift"), [("mountain", "1 right"), ("rough", "1 right"), ("swamp", None)]
)
def test_mountain_troops_shift_one_column_in_high_ground(terrain, shift):
    units = "f-a mountain at 0505", "f-b mountain at 0505", DEFENDER
    assert shifts(*units, terrain={terrain: "0504"}).get("Mountain troops") == shift


@rule("23.2")
def test_engineers_shift_one_column_against_works_and_cities():
    def shift(defender=DEFENDER, options=("special-units",), **keys):
        units = "f-a engineer at 0505", "f-b engineer at 0505", defender
        return shifts(*units, options=on(*options), **keys).get("Engineers")

    assert shift(entrenched="0504") == shift(places=["0504 city Kem"]) == "1 right"
    assert shift("s-f 3-1-0 fortress at 0504") == "1 right"
    assert shift(places=["0504 town Kem"]) is None
    assert shift(entrenched="0504", options=()) is None


@rule("21.36")
def test_the_soviets_have_only_the_assault_table_in_1941():
    assert combat(ATTACKER, DEFENDER, commands="n", turn=6).refused("mobile") == "21.36"
    assert combat(ATTACKER, DEFENDER, commands="n", turn=7).legal == {"assault", "mobile"}
