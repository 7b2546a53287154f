"""Chapters 8 and 9: the calendar, and what is bought in its reinforcement rounds."""

import pytest

from tests.games.freezing_inferno.table import calendar, position

HQ = "soviet hq at 0505"
AROUND = {"0504", "0506", "0405", "0406", "0605", "0606"}


def buying(*units, funds=100, **keys):
    return position(*units, round=3, phase="soviet purchases", funds={"soviet": funds}, traced=True, **keys)


def placing(waiting, *units, **keys):
    return position(*units, round=3, phase="soviet placement", waiting={"soviet": waiting}, **keys)


@pytest.mark.rule("freezing-inferno", "8")
@pytest.mark.parametrize(("draw", "title", "move"), [(1, "Quiet", 14), (2, "Drifts", 12), (3, "Fuel", 15)])
def test_a_card_is_drawn_for_each_round_and_lasts_for_that_round(draw, title, move):
    cards = calendar() + "\n2,Winter,Drifts,no,all ground move -2,\n2,Winter,Fuel,no,soviet tank move +1,"
    table = position(HQ, "soviet tank 5 at 0504", tables={"calendar": cards}, dice=[draw])

    table.play("end; end")
    assert (table.view.scene.panels[0].title, table.figure("st1", "Move")) == (title, move)
    assert table.play("end").figure("st1", "Move") == move
    assert table.play("end").figure("st1", "Move") == 14


@pytest.mark.rule("freezing-inferno", "8")
@pytest.mark.parametrize(
    ("effects", "modifier"),
    [
        ("soviet tank attack +1", 1),
        ("all ground attack -2; soviet all attack +1", -1),
        ("finnish tank attack +1; soviet air attack +1; soviet infantry attack +1", 0),
    ],
)
def test_a_card_modifies_the_attacks_that_it_names(effects, modifier):
    table = position("soviet tank 5 at 0504", "finnish tank 5 at 0505", effects=effects)

    assert table.play("select st1").modifier("attack 0505") == modifier


@pytest.mark.rule("freezing-inferno", "8", "9")
def test_both_sides_buy_when_the_card_says_so_before_either_moves():
    table, purchases = position(), []
    while table.to_move:
        if "reinforcements" in table.phase:
            purchases.append((table.phase.split()[1], table.to_move))
        table.play(*table.legal)

    assert purchases == [(number, side) for number in "3578" for side in ("soviet", "finnish")]


@pytest.mark.rule("freezing-inferno", "9")
@pytest.mark.parametrize(
    ("modules", "prices"),
    [
        ("", [6, 8, 10, 10, 11, 7, 10]),
        ("weather", [6, 8, 10, 10, 11, 7, 10]),
        ("technology", [5, 7, 9, 9, 10, 6, 9]),
        ("diplomacy", [5, 7, 9, 9, 10, 6, 9]),
        ("technology diplomacy", [4, 6, 8, 8, 9, 5, 8]),
    ],
)
def test_the_price_of_each_kind(modules, prices):
    table, paid = buying(HQ, modules=modules), []
    for kind in ("infantry", "artillery", "tank", "fighter", "bomber", "aa", "hq"):
        before = table.funds[0]
        paid.append(before - table.play(f"form {kind} 1").funds[0])

    assert paid == [price + 2 for price in prices]


@pytest.mark.rule("freezing-inferno", "9")
@pytest.mark.parametrize("strength", [1, 3, 5])
def test_example_new_artillery_costs_eight_a_point_and_a_fee_of_two(strength):
    cost = 8 * strength + 2

    assert buying(HQ, funds=cost).play(f"form artillery {strength}").funds[0] == 0
    assert buying(HQ, funds=cost - 1).refused(f"form artillery {strength}") == "9"


@pytest.mark.rule("freezing-inferno", "9", "13")
def test_example_replacements_come_at_once_and_new_units_after_the_turn():
    table = buying(HQ, "soviet infantry 3 at 0101", funds=40).play("replenish si1; form tank 2; done; done")
    assert table.units == {"sh1": ("0505", None), "si1": ("0101", 4)}

    assert table.play("end").choices("place") == AROUND
    assert table.refused("place 0503") == table.why_not("0505") == "9"
    assert table.play("place 0504").units["st1"] == ("0504", 2)
    assert (table.phase, table.funds[0]) == ("Round 3 of 8: Finnish turn", 12)


@pytest.mark.rule("freezing-inferno", "9")
def test_only_a_weakened_unit_in_supply_is_replenished():
    table = buying(
        HQ, "soviet tank 4 at 0504", "soviet tank 4 at 0520", "soviet tank 3 at 0506", size=(9, 20), funds=19
    )

    assert table.choices("replenish") == {"st1", "st3"}
    assert "out of supply" in table.refusal("replenish st2")
    assert table.why_not("0505") == "9"
    assert "full strength" in table.play("replenish st1").refusal("replenish st1")
    assert table.refusal("replenish st3") == "That costs 10 MC, and you have 9 (9)"


@pytest.mark.rule("freezing-inferno", "9")
def test_without_an_hq_not_even_aircraft_are_replenished():
    table = buying("soviet fighter 1 at 0101", airports={"A": "soviet 0101"})

    assert "without an HQ" in table.refusal("replenish sf1")
    assert table.offer("form tank 1").confirm
    assert not table.play("form hq 1").offer("form tank 1").confirm


@pytest.mark.rule("freezing-inferno", "9")
def test_a_new_hq_goes_in_a_city_and_receives_new_units_at_once():
    table = placing(["tank 2", "hq"], cities={"Kem": "0505 soviet 1", "Oulu": "0101 finnish 1"})

    assert table.legal == {"place 0505"}
    assert table.refused("place 0101") == table.refused("place 0303") == "9"
    assert table.play("place 0505").choices("place") == AROUND


@pytest.mark.rule("freezing-inferno", "9")
def test_a_new_unit_needs_an_empty_land_hex_that_the_enemy_does_not_hold():
    table = placing(
        ["tank 2", "aa"],
        HQ,
        "finnish hq at 0504",
        terrain={"lake": "0506"},
        cities={"Oulu": "0405 finnish 1"},
    )
    assert table.legal == {"take tank 2", "take aa 1"}

    assert table.play("take aa 1").choices("place") == {"0406", "0605", "0606"}
    assert [table.why_not(at) for at in ("0504", "0506", "0405")] == ["9", "3.4", "9"]


@pytest.mark.rule("freezing-inferno", "9")
def test_a_new_aircraft_needs_an_airfield_next_to_an_hq():
    assert placing(["bomber 2"], HQ, airports={"A": "soviet 0506 0507"}).legal == {"place 0506"}


@pytest.mark.rule("freezing-inferno", "9")
def test_a_unit_with_nowhere_to_go_waits_for_the_next_reinforcement_round():
    table = placing(["bomber 2"], "soviet hq at 0504", airports={"A": "soviet 0506"})

    table.play("end; select sh1; move 0505; done").pass_until("new units")

    assert (table.phase, table.legal) == ("Round 5 of 8: Soviet new units", {"place 0506"})


@pytest.mark.rule("freezing-inferno", "9")
@pytest.mark.parametrize(("captured", "placed"), [("", True), ("0909", False), ("0909 0101", True)])
def test_a_side_with_no_city_places_no_hq_even_next_to_another(captured, placed):
    cities = {"Kem": "0909 soviet 1", "Oulu": "0101 finnish 1"}
    table = placing(["hq"], HQ, cities=cities, captured=captured)
    assert (table.choices("place") >= AROUND) == placed
    assert ("nowhere to go" in table.log()) != placed
