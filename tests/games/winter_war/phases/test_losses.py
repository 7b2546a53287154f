"""Combat results, and paying losses (14.2)."""

from collections import Counter

import pytest

from tests.games.winter_war.table import every_roll, position

rule = pytest.mark.rule
DIVISION, CORPS, FINNS = "rifle-division at 0504", "big-corps at 0504", "regiment at 0505"
FORT = ["0505 finnish fortification Line", "0101 finnish city Turku"]


def battle(result, *units, **keys):
    return position(*units, phase="soviet combat", result=result, **keys).play("attack 0505")


def soviets(table):
    return sorted(unit.type for unit in table.state.units.values() if unit.side == "soviet")


@rule("winter-war", "14.2/NE")
def test_no_effect():
    assert battle("NE", DIVISION, FINNS).units == {"s001": "0504", "f001": "0505"}


@rule("winter-war", "14.2/AE")
def test_attackers_are_eliminated_and_the_defender_stays():
    table = battle("AE", DIVISION, "corps at 0506", "army-hq at 0504", FINNS)

    assert table.units == {"s003": "0504", "f001": "0505"}
    assert table.phase.endswith("Finnish movement")


@rule("winter-war", "14.2/AW", "14.4")
def test_attackers_withdraw_and_the_defender_does_not_follow():
    table = battle("AW", DIVISION, FINNS)

    assert (table.to_move, table.choices("retreat")) == ("soviet", {"0404", "0503", "0604"})
    assert table.play("retreat 0503").phase.endswith("Finnish movement")


@rule("winter-war", "14.2/DW", "14.4")
def test_defenders_withdraw_one_hex():
    table = battle("DW", DIVISION, FINNS)

    assert (table.to_move, table.choices("retreat")) == ("finnish", {"0406", "0506", "0606"})
    assert table.play("retreat 0506").choices("advance") == {"0505"}


@rule("winter-war", "14.2/DP", "14.3", "14.4")
def test_defenders_panic_two_hexes_and_are_followed_as_far():
    table = battle("DP", DIVISION, FINNS)

    assert table.choices("retreat") == {"0305", "0306", "0407", "0507", "0607", "0706", "0705"}
    assert table.refused("retreat 0506") == "14.3"
    assert table.play("retreat 0507").choices("advance") == {
        "0504",
        "0505",
        "0405",
        "0406",
        "0506",
        "0605",
        "0606",
    }


@rule("winter-war", "14.2/DE", "14.2/DZ", "14.4")
@pytest.mark.parametrize(("result", "hexes"), [("DE", "0505"), ("DZ", "0504 0505 0405 0406 0506 0605 0606")])
def test_defenders_are_eliminated(result, hexes):
    table = battle(result, DIVISION, FINNS, "coast at 0505")

    assert table.units == {"s001": "0504"}
    assert table.choices("advance") == set(hexes.split())


@rule("winter-war", "14.2/EX", "11.3")
@pytest.mark.parametrize("payment", ["pay", "break s001 1; lose s004"])
def test_example_a_corps_pays_an_exchange_with_one_division(payment):
    table = battle("EX", CORPS, "division at 0505").play(payment)

    assert (table.at("0504"), table.at("0505")) == (["rifle-division"] * 2, [])
    assert table.choices("advance") == {"0505"}


@rule("winter-war", "14.2/EX")
def test_an_exchange_is_paid_until_the_attack_factors_suffice():
    table = battle(
        "EX", "nkvd at 0504", "tank-brigade at 0504", "t28 at 0405", "army-hq at 0405", "swedish at 0505"
    )

    assert table.refused("lose s004") == "14.2"
    assert "at least 2 attack factors" in table.play("lose s001").view.prompt.text
    assert soviets(table.play("lose s003")) == ["army-hq", "tank-brigade"]


@rule("winter-war", "14.2/EX")
@pytest.mark.parametrize(("defender", "left"), [("division", []), ("ski-detachment", ["rifle-regiment"])])
def test_an_exchange_takes_at_most_all_attackers_and_a_defence_of_0_takes_none(defender, left):
    table = battle("EX", "rifle-regiment at 0504", f"{defender} at 0505")

    assert (table.at("0504"), table.at("0505")) == (left, [])


@rule("winter-war", "14.2/EX")
def test_in_a_fortification_an_exchange_costs_the_defender_half_and_the_attacker_all_of_it():
    table = battle("EX", CORPS, "light-division at 0505", places=FORT)

    assert (table.to_move, table.view.prompt.text[:41]) == (
        "finnish",
        "You must lose at least 2 defence factors.",
    )
    assert table.play("pay").at("0505") == ["regiment"]
    assert "at least 4 attack factors" in table.view.prompt.text
    assert not table.play("pay").choices("advance")


@rule("winter-war", "14.2/EX")
def test_a_fortification_that_the_exchange_empties_can_be_entered():
    table = battle("EX", DIVISION, "ski-battalion at 0505", places=FORT).play("pay")

    assert table.choices("advance") == {"0505"}


@rule("winter-war", "14.2/HX", "11.3")
def test_example_a_corps_pays_a_half_exchange_with_one_regiment():
    table = battle("HX", CORPS, "ski-battalion at 0505").play("pay")

    assert table.at("0504") == ["rifle-division"] * 2 + ["rifle-regiment"] * 2
    table.play("advance 0505; done")
    assert table.view.prompt.text.startswith("0504 is overstacked")
    table.play("retreat 0503")
    assert [len(table.at(at)) for at in ("0503", "0504", "0505")] == [1, 2, 1]


@rule("winter-war", "14.2/HX")
def test_half_an_odd_defence_is_rounded_up():
    table = battle("HX", CORPS, "swedish at 0505", places=FORT)

    assert "at least 2 attack factors" in table.view.prompt.text
    assert table.at("0505") == []


@rule("winter-war", "14.2", "11.0")
def test_a_part_without_a_counter_counts_towards_the_loss():
    table = battle("EX", CORPS, "division at 0505", counts={"rifle-division": 2, "rifle-regiment": 0})

    assert soviets(table.play("break s001 1")) == ["rifle-division"] * 2
    assert table.choices("advance") == {"0505"}


@rule("winter-war", "14.2")
def test_with_no_counters_free_the_whole_unit_pays():
    table = battle("HX", CORPS, "ski-battalion at 0505", counts={"rifle-division": 0, "rifle-regiment": 0})

    assert table.units == {}


@rule("winter-war", "14.2", "11.3")
def test_parts_that_can_neither_stay_nor_leave_are_lost():
    island = {"sea": "0404 0405 0503 0604 0605"}
    table = battle("HX", CORPS, "ski-battalion at 0505", "regiment at 0506", terrain=island).play("pay; done")

    assert table.view.prompt.section == "7.2"
    assert table.play("lose s004; lose s005").at("0504") == ["rifle-division"] * 2


@rule("winter-war", "19.1", "19.1/swedish", "19.1/volunteers", "19.1/allies")
@pytest.mark.parametrize(
    ("unit", "gone"), [("swedish", True), ("volunteers", True), ("polish", True), ("regiment", False)]
)
def test_foreign_units_are_lost_for_good(unit, gone):
    assert (unit in battle("DE", DIVISION, f"{unit} at 0505").state.gone) == gone


@rule("winter-war", "19.1")
def test_foreign_units_take_no_part_in_reorganizing():
    table = position(FINNS, "volunteers at 0505", phase="finnish movement").play("select f001; add f002")

    assert table.refused("combine light-division") == "11.1"


@rule("winter-war", "11.3", "14.4")
def test_a_corps_that_breaks_down_must_take_the_loss():
    units = ("big-corps at 0506", "tank-brigade at 0506", "ski-battalion at 0505")
    table = battle("HX", *units, arctic=5).play("break s001 1")

    assert table.refused("lose s002") == "11.3"
    assert table.choices("lose") == {"s003", "s004", "s005"}
    assert "tank-brigade" in soviets(table.play("pay"))


@rule("winter-war", "11.3")
def test_no_more_divisions_break_down_than_the_loss_can_fall_on():
    table = battle("HX", CORPS, "ski-battalion at 0505")

    assert table.choices("break") == {"s001 1", "s001 2"}
    assert table.refused("break s001 4") == "11.3"
    assert "s001 4" in battle("HX", CORPS, "ski-battalion at 0505", counts={"rifle-division": 0}).choices(
        "break"
    )


@rule("winter-war", "11.3", "14.4", "12.1.1/D1")
@pytest.mark.parametrize("blow", ["HX", "EX", "air"])
def test_however_a_loss_is_paid_each_unit_that_broke_down_has_lost_a_part(blow):
    units = ("corps at 0504", "tank-corps at 0504", "swedish at 0505")
    if blow == "air":
        chart = every_roll({"soviet tactical": "-", "soviet communications": "-", "finnish tactical": "D1"})
        table = position(*units, phase="finnish air", air={"finnish": 1}, tables={"air": chart})
        table.play("strike 0504; done")
    else:
        table = battle(blow, *units)
    queue, ends = [table.game], set()
    for game in queue:
        if "pay" in game.legal_actions():
            for action in game.legal_actions():
                queue.append(game.copy())
                queue[-1].apply(action)
        else:
            left = Counter(unit.type for unit in game.world.units_of("soviet"))
            ends.add((left["rifle-division"], left["rifle-regiment"], left["tank-brigade"]))

    assert {(1, 2, 0), (0, 0, 1)} <= ends
    for divisions, regiments, brigades in ends:
        assert divisions < 2
        assert brigades < 2
        assert regiments <= 2 * (2 - divisions)
