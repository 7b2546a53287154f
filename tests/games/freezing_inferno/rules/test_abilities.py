"""Chapter 7: captured tanks, and tanks on wheels."""

import pytest

from tests.games.freezing_inferno.table import by_roll, position

ROAD = {"size": (1, 14), "roads": [" ".join(f"01{row:02}" for row in range(1, 13))]}


def ambush(result, attacker="infantry 5", tank="tank 2 at 0505", **keys):
    table = position(
        f"finnish {attacker} at 0504", f"soviet {tank}", phase="finnish actions", result=result, **keys
    )
    return table.play(f"select f{attacker[0]}1; attack 0505")


@pytest.mark.rule("freezing-inferno", "7", "7.1")
@pytest.mark.parametrize("result", ["-/2", "DE"])
@pytest.mark.parametrize(
    ("answer", "infantry", "tank"), [("stay", "0504", "0505"), ("advance", "0505", "0504")]
)
def test_example_a_destroyed_tank_of_two_becomes_finnish(result, answer, infantry, tank):
    table = ambush(result, cities={"Kem": "0505 soviet 1"}).play(answer)

    assert table.units == {"fi1": (infantry, 5), "ft1": (tank, 2)}
    assert table.captured == {"0505": "finnish"}
    assert table.refused("select ft1") == "7.1"
    assert "select ft1" in table.play("end; end").legal


@pytest.mark.rule("freezing-inferno", "7.1")
def test_tanks_that_cannot_retreat_are_captured_whole_and_on_tracks():
    table = ambush("-/1", tank="tank 4 at 0505 wheels", size=(9, 5)).play("stay")

    assert (table.units["ft1"], table.badges("ft1")) == (("0505", 4), {"NEW"})


@pytest.mark.rule("freezing-inferno", "7.1")
def test_only_surviving_finnish_infantry_captures_and_only_what_it_destroys():
    assert set(ambush("DE", attacker="tank 5").units) == {"ft1"}
    assert set(ambush("DE", attacker="artillery 5").units) == {"fa1"}
    assert ambush("1/1", attacker="infantry 1", tank="tank 1 at 0505").units == {}
    assert set(ambush("-/1").play("retreat 0506").units) == {"fi1", "st1"}
    soviet = position("soviet infantry 5 at 0504", "finnish tank 2 at 0505", result="DE")
    assert set(soviet.play("select si1; attack 0505").units) == {"si1"}


@pytest.mark.rule("freezing-inferno", "7.1", "6.2/CA")
def test_a_counterattack_captures_too_and_the_prize_waits_for_the_next_round():
    tables = {"ground_combat": by_roll("CA", "DE")}
    table = position("soviet tank 3 at 0504", "finnish infantry 5 at 0505", tables=tables, dice=[1, 2])

    table.play("select st1; attack 0505; counterattack; stay; end")

    assert table.units["ft1"] == ("0504", 3)
    assert table.refused("select ft1") == "7.1"


@pytest.mark.rule("freezing-inferno", "7", "7.2")
def test_on_wheels_a_tank_has_twenty_points_along_a_road():
    table = position("soviet tank 5 at 0101", **ROAD).play("select st1")
    assert max(table.choices("move")) == "0108"

    assert max(table.play("wheels").choices("move")) == "0111"
    assert "14, or 20 along roads" in table.refusal("move 0112")
    assert max(table.play("move 0109").choices("move")) == "0111"


@pytest.mark.rule("freezing-inferno", "7.2")
def test_a_move_that_leaves_the_road_has_fourteen():
    assert max(position("soviet tank 5 at 0107 wheels", **ROAD).play("select st1").choices("move")) == "0113"
    assert max(position("soviet tank 5 at 0106 wheels", **ROAD).play("select st1").choices("move")) == "0112"
    joined_late = position("soviet tank 5 at 0113 wheels", **ROAD).play("select st1; move 0112")
    assert min(joined_late.choices("move")) == "0107"


@pytest.mark.rule("freezing-inferno", "7.2", "4.6")
def test_a_zone_stops_a_tank_far_down_the_road():
    table = position("soviet tank 5 at 0101 wheels", "finnish hq at 0210", **ROAD | {"size": (2, 14)})

    assert table.play("select st1").refused("move 0110") == "4.6"


@pytest.mark.rule("freezing-inferno", "7.2")
def test_a_tank_on_wheels_takes_a_short_cut_rather_than_a_long_road():
    table = position("soviet tank 5 at 0101 wheels", roads=["0101 0201 0301 0302 0203 0103 0102"])

    assert table.play("select st1").cost("0102") == 3
    assert table.cost("0302") == 6


@pytest.mark.rule("freezing-inferno", "7.2")
@pytest.mark.parametrize(("supply", "factors"), [("supplied", "5-5-20"), ("unsupplied", "3-3-10")])
def test_wheels_halve_attack_and_defence_and_quarter_them_out_of_supply(supply, factors):
    assert position(f"soviet tank 5 at 0101 wheels {supply}").piece("st1").factors == factors


@pytest.mark.rule("freezing-inferno", "7.2")
def test_wheels_stay_on_until_they_are_changed_back_before_moving():
    table = position("soviet tank 5 at 0101", "soviet hq at 0201").play("select st1; wheels")
    assert table.refused("tracks") == "7.2"

    assert table.play("done; end").figure("st1", "Defence") == 5
    assert table.play("end; select st1; move 0102").refused("tracks") == "7.2"
    table.game.undo()
    assert table.play("tracks").figure("st1", "Defence") == 9


@pytest.mark.rule("freezing-inferno", "7.2")
def test_only_soviet_tanks_have_wheels():
    assert (
        position("finnish tank 5 at 0101", phase="finnish actions").play("select ft1").refused("wheels")
        == "7.2"
    )
    assert position("soviet hq at 0101").play("select sh1").refused("wheels") == "7.2"


@pytest.mark.rule("freezing-inferno", "7.2", "4.4")
def test_wheels_do_not_join_tracks():
    table = position("soviet tank 4 at 0101 wheels", "soviet tank 2 at 0102").play("select st1; send 2")

    assert table.refused("join 0102") == "7.2"


@pytest.mark.rule("freezing-inferno", "7.2", "4.4")
def test_joining_gives_no_points_back_to_tanks_that_have_left_the_road():
    table = position(
        "soviet tank 2 at 0101 wheels", "soviet tank 2 at 0105 wheels unsupplied", "finnish aa at 0106"
    )

    assert "2 MP left" in table.play("select st1; send 2; join 0105; select st2").view.prompt.text
