"""Air attacks (12) and naval gunfire (20.1)."""

import pytest

from tests.games.winter_war.table import every_roll, position

rule = pytest.mark.rule
FINNS = "regiment at 0505"
PLACES = ["0505 finnish city Viipuri", "0508 finnish town Kotka", "0101 finnish fortification Line"]
# A far-off attack that is owed, so that the game waits in the combat phase.
FRONT = ("rifle-division at 0911", "ski-battalion at 0912")


def air(*units, side="soviet", planes=1, tactical="-", communications="-", **keys):
    finnish = "-" if tactical == "AR" else tactical
    chart = {
        "soviet tactical": tactical,
        "soviet communications": communications,
        "finnish tactical": finnish,
    }
    return position(
        *units, *FRONT, phase=f"{side} air", air={side: planes}, tables={"air": every_roll(chart)}, **keys
    )


def strike(tactical, *units, **keys):
    return air(*units, tactical=tactical, **keys).play("strike 0505; done")


def fleet(*units, places=(), **keys):
    waters = {"gulf of finland": "0505 0506"}
    return air(*units, planes=0, naval=["gunfire"], waters=waters, places=places, **keys)


@rule("winter-war", "12.0")
def test_all_missions_are_placed_one_to_a_hex_before_any_is_rolled():
    table = air(FINNS, "regiment at 0202", planes=2, tactical="DS", places=PLACES).play("strike 0505")

    assert table.refused("strike 0505") == table.refused("interdict 0505") == "12.0"
    table.play("strike 0202")
    assert (table.legal, table.suppressed) == ({"done"}, set())
    assert table.refusal("strike 0912") == "Every air unit has a mission (12.0)"
    assert (table.play("done").suppressed, table.state.air["soviet"]) == ({"f001", "f002"}, 2)


@rule("winter-war", "12.1", "18.2")
def test_an_air_attack_needs_an_enemy_outside_leningrad():
    units = ("rifle-division at 0505", "rifle-division at 0202")
    table = air(*units, side="finnish", tactical="DS", places=["0202 soviet city Leningrad 30"])

    assert (table.refused("strike 0303"), table.refused("strike 0202")) == ("12.1", "18.2")
    assert table.play("strike 0505; done").suppressed == {"s001"}


@rule("winter-war", "12.1")
@pytest.mark.parametrize(
    ("side", "die", "hit"), [("soviet", 2, True), ("soviet", 5, False), ("finnish", 5, True)]
)
def test_each_side_rolls_on_its_own_column(side, die, hit):
    rows = "1,-,-,-\n2,DS,-,-\n3,-,-,-\n4,-,-,-\n5,-,-,DS\n6,-,-,-"
    chart = f"roll,soviet tactical,soviet communications,finnish tactical\n{rows}"
    table = position(*FRONT, phase=f"{side} air", air={side: 1}, tables={"air": chart}, dice=[die])
    action = "strike 0912" if side == "soviet" else "strike 0911"

    assert sorted(table.offer(action).detail[:-1].split("; ")) == ["1 in 6 suppressed", "5 in 6 no effect"]
    assert bool(table.play(f"{action}; done").suppressed) == hit


@rule("winter-war", "12.1.1", "12.1.1/DS")
def test_ds_suppresses_the_stack_and_against_a_suppressed_one_is_d1():
    skiers = "ski-battalion at 0505"

    assert strike("DS", FINNS, f"{skiers} suppressed").suppressed == {"f001", "f002"}
    assert strike("DS", f"{skiers} suppressed").at("0505") == []


@rule("winter-war", "12.1.1/(DS)")
@pytest.mark.parametrize(
    ("keys", "hit"),
    [
        ({}, True),
        ({"terrain": {"lake": "0505"}, "frozen": True}, True),
        ({"terrain": {"marsh": "0505"}, "frozen": True}, True),
        ({"terrain": {"marsh": "0505"}}, False),
        ({"terrain": {"forest": "0505"}}, False),
        ({"places": PLACES}, False),
    ],
)
def test_a_bracketed_ds_works_only_in_the_open(keys, hit):
    assert bool(strike("(DS)", FINNS, **keys).suppressed) == hit


@rule("winter-war", "12.1.1/D1")
def test_d1_costs_a_unit_of_the_defender_s_choice_and_suppresses_the_rest():
    table = strike("D1", FINNS, "swedish at 0505")

    assert (table.to_move, table.refused("lose f003")) == ("finnish", "12.1.1")
    assert (table.play("lose f002").at("0505"), table.suppressed) == (["regiment"], {"f001"})


@rule("winter-war", "12.1.1/D1", "11.3")
def test_d1_may_be_paid_with_a_part_and_the_excess_is_displaced():
    table = strike("D1", "division at 0505").play("pay")

    assert table.at("0505") == ["regiment", "regiment", "ski-battalion"]
    table.play("retreat 0506")
    assert (len(table.at("0505")), len(table.suppressed)) == (2, 3)


@rule("winter-war", "12.1.1/AA", "12.2.1")
def test_aa_loses_the_air_unit_for_good():
    raid = air(communications="AA", places=PLACES).play("interdict 0508; done")

    for table in (strike("AA", FINNS), raid):
        assert (table.state.air["soviet"], table.track("soviet")) == (0, [])


@rule("winter-war", "12.3", "12.1.1/AR")
def test_example_an_air_unit_recycled_on_turn_4_flies_on_turn_6():
    table = air(FINNS, tactical="AR", turn=4).play("strike 0505; done")

    assert table.pass_until("Turn 5 of 11: Soviet movement").state.air["soviet"] == 0
    assert "strike 0505" in table.pass_until("Turn 6 of 11: Soviet air").legal


@rule("winter-war", "12.3")
@pytest.mark.parametrize(("turn", "track"), [(9, [("air", 11)]), (10, []), (11, [])])
def test_recycling_in_the_last_two_turns_is_final(turn, track):
    assert strike("AR", FINNS, turn=turn).track("soviet") == track


@rule("winter-war", "12.2")
def test_only_the_ussr_attacks_communications_at_finnish_cities_and_towns():
    assert air(places=PLACES).choices("interdict") == {"0505", "0508"}
    assert air(places=PLACES, taken="0508").refused("interdict 0508") == "12.2"
    assert air(places=PLACES).refused("interdict 0101") == "12.2"
    assert air(places=PLACES, side="finnish").refused("interdict 0505") == "12.2"


@rule("winter-war", "12.2", "12.2.1")
@pytest.mark.parametrize(("result", "cut"), [("Interdiction", (505,)), ("-", ())])
def test_interdiction_marks_the_place_and_spares_its_units(result, cut):
    table = air(FINNS, tactical="D1", communications=result, places=PLACES).play("interdict 0505; done")

    assert (table.state.interdicted, table.suppressed, table.at("0505")) == (cut, set(), ["regiment"])


@rule("winter-war", "12.2.2")
def test_interdiction_stops_arrivals_and_trains_for_one_finnish_turn():
    line = " ".join(f"05{row:02}" for row in range(1, 13))
    keys = {"places": PLACES, "rails": [line], "track": {"finnish": ["regiment on 1"]}}
    table = air("division at 0505", communications="Interdiction", **keys).play("interdict 0505; done")

    assert table.pass_until("Finnish reinforcement").play("take regiment").refused("place 0505") == "12.2.2"
    assert table.play("drop; done; select f001").cost("0512") == "R1½"  # it must walk out to board
    table.play("drop").pass_until("Turn 2 of 11: Finnish reinforcement")
    assert table.play("take regiment; place 0505; select f001").cost("0512") == "R1"


@rule("winter-war", "20.0", "20.1")
@pytest.mark.parametrize(("die", "left"), [(3, ["regiment"]), (4, ["coast", "regiment"])])
def test_gunfire_destroys_a_coast_defence_on_1_to_3_and_nothing_else(die, left):
    table = fleet(FINNS, "coast at 0505", "coast at 0506", dice=[die]).play("bombard 0505")

    assert table.refused("bombard 0506") == "20.1"
    table.play("done")
    assert (table.at("0505"), table.suppressed, table.state.naval) == (left, set(), ("gunfire",))


@rule("winter-war", "20.1")
@pytest.mark.parametrize(
    ("unit", "places"),
    [(FINNS, []), ("coast at 0505", ["0505 finnish fortification Mannerheim Line"]), ("coast at 0202", [])],
)
def test_gunfire_falls_only_on_coast_defences_of_the_gulf_outside_the_line(unit, places):
    table = fleet(unit, "coast at 0506", places=places)

    assert (table.choices("bombard"), table.refused(f"bombard {unit[-4:]}")) == ({"0506"}, "20.1")


@rule("winter-war", "20.1", "20.3")
def test_there_is_no_gunfire_in_the_freeze():
    assert fleet("coast at 0505", frozen=True).phase.endswith("Soviet combat")


@rule("winter-war", "12.2")
def test_a_mission_that_can_gain_nothing_asks_first():
    chart = "roll,soviet tactical,soviet communications,finnish tactical\n" + "".join(
        f"{roll},(DS),interdiction,-\n" for roll in range(1, 7)
    )
    places = ["0202 finnish town Salla", "0204 finnish town Kemi"]
    keys = {"places": places, "interdicted": "0202", "air": {"soviet": 1}, "tables": {"air": chart}}
    table = position("regiment at 0204", "regiment at 0505", phase="soviet air", **keys)

    assert {offer.action for offer in table.view.offers if offer.confirm} == {"interdict 0202", "strike 0204"}
