"""Random events (17), Timoshenko (22) and Finnish morale (23)."""

import pytest

from tests.games.winter_war.table import block, every_roll, position

rule = pytest.mark.rule
PLACES = [
    "0202 finnish city Turku",
    "0204 finnish city Oulu",
    "0206 finnish town Kemi",
    "0911 soviet city Leningrad 30",
    "0902 soviet city Murmansk 1",
]
LINE = [f"05{row:02} finnish fortification Mannerheim Line" for row in (1, 2)]


def event(*units, finnish="", soviet="", places=PLACES, **keys):
    return position(
        *units, phase="finnish events", finnish_event=finnish, soviet_event=soviet, places=places, **keys
    )


def next_event(table):
    turn = table.state.turn
    while table.state.phase != "events" and table.state.turn == turn:
        table.play(next(verb for verb in table.passes if verb in table.legal))
    return table


@rule("winter-war", "17.0", "17.1")
def test_finland_rolls_first_and_joined_events_come_in_order():
    table = event(finnish="partisans + military support", soviet="increased replacements")
    asked = []
    for action in ("take ski-detachment", "take regiment", "take tank-brigade"):
        asked.append((table.to_move, table.view.prompt.section))
        table.play(action)

    assert asked == [
        ("finnish", "17.2/partisans"),
        ("finnish", "17.2/military-support"),
        ("soviet", "17.3/increased-replacements"),
    ]


@rule("winter-war", "17.1")
@pytest.mark.parametrize(("turn", "die", "frozen"), [(3, 2, False), (4, 2, True), (4, 3, False)])
def test_the_event_is_read_by_die_and_turn(turn, die, frozen):
    chart = "roll,1,4\n1,,\n2,,freeze\n3,,\n4,,\n5,,\n6,,"

    assert event(tables={"finnish_events": chart}, turn=turn, dice=[die]).state.frozen == frozen


@rule("winter-war", "17.1", "6.0")
def test_the_last_turn_has_no_events():
    table = event(finnish="partisans", turn=11)

    assert table.game.result is not None
    assert "event roll" not in table.log()


@rule("winter-war", "17.1")
def test_an_event_can_bring_back_an_eliminated_counter():
    units, counts = ("rifle-division at 0504", "regiment at 0505"), {"regiment": 1, "ski-battalion": 0}
    for result, track in (("AE", [("regiment", 2)]), ("NE", [])):
        keys = {"result": result, "counts": counts, "finnish_event": "military support"}

        assert position(*units, phase="finnish combat", **keys).play("attack 0504").track("finnish") == track


@rule("winter-war", "17.2", "17.2/military-support", "17.2/partisans", "17.2/volunteers")
@rule("winter-war", "17.3", "17.3/increased-replacements")
@pytest.mark.parametrize(
    ("side", "name", "units"),
    [
        ("finnish", "military support", ["regiment"]),
        ("finnish", "military support", ["ski-battalion"] * 2),
        ("finnish", "partisans", ["ski-battalion"]),
        ("finnish", "partisans", ["ski-detachment"]),
        ("finnish", "volunteers", ["volunteers"]),
        ("soviet", "increased replacements", ["rifle-regiment"] * 2),
        ("soviet", "increased replacements", ["tank-brigade"]),
    ],
)
def test_a_gift_of_units_arrives_next_turn(side, name, units):
    table = event(**{side: name}).play(f"take {units[0]}")

    assert table.track(side) == [(unit, 2) for unit in units]
    assert table.pass_until(f"{side.title()} reinforcement").choices("take") == {units[0]}


@rule("winter-war", "17.2/military-support")
def test_a_gift_that_the_pool_cannot_fill_is_not_given_in_part():
    assert (
        event(finnish="military support", counts={"regiment": 0, "ski-battalion": 1}).track("finnish") == []
    )


@rule("winter-war", "17.2/partisans")
def test_partisans_appear_anywhere_in_finland_outside_soviet_zones():
    table = event("nkvd at 0910", finnish="partisans", countries={"soviet": block("0901", "0912")})
    table.play("take ski-battalion").pass_until("Finnish reinforcement").play("take ski-battalion")

    assert (table.refused("place 0810"), table.refused("place 0905")) == ("8.3", "17.2/partisans")
    assert table.play("place 0707").at("0707") == ["ski-battalion"]


@rule("winter-war", "17.2/volunteers", "19.1/volunteers")
def test_there_is_one_volunteer_air_unit():
    table = event(finnish="volunteers", counts={"volunteers": 1}).play("take air")

    assert table.pass_until("Turn 3").track("finnish") == [("volunteers", 3)]
    assert "volunteer air unit arrives" in table.log("soviet")
    table.pass_until("Turn 4")
    assert (table.state.air["finnish"], table.track("finnish")) == (1, [("volunteers", 3)])


@rule("winter-war", "17.2/ceasefire")
def test_finland_may_end_the_game_at_a_ceasefire_or_wait_for_another():
    table = event(finnish="ceasefire", soviet="timoshenko", taken="0202")

    assert "On 15 points" in table.view.prompt.text
    result = next_event(table.play("decline")).play("ceasefire").game.result
    assert (result.winner, result.level, table.state.turn) == ("finnish", "strategic", 2)


@rule("winter-war", "17.2/freeze", "21.0")
def test_the_freeze_comes_once_and_ends_naval_play():
    table = event(finnish="freeze", naval=["gunfire", "amphibious"]).pass_until("Turn 3")

    assert (table.state.frozen, table.state.naval, table.log().count("freeze sets in")) == (True, (), 1)


@rule("winter-war", "17.2/germany-looks-north")
def test_germany_delays_the_next_soviet_arrivals_by_a_turn():
    chart = every_roll({"1": "germany looks north", "2": ""})
    table = event(tables={"finnish_events": chart}, track={"soviet": ["corps on 2", "nkvd on 3"]})

    assert table.phase == "Turn 2 of 11: Soviet movement"
    assert table.pass_until("Turn 3").choices("take") == {"corps", "nkvd"}


@rule("winter-war", "17.2/morale-check", "23.0")
@pytest.mark.parametrize(
    ("taken", "units", "low"),
    [
        ("0202", (), True),
        ("0501 0502", (), True),
        ("0501 0206", (), False),
        ("0202", ("regiment at 0201",), False),
    ],
    ids=["a city", "the whole line", "part of it and a town", "a disputed city"],
)
def test_morale_breaks_if_a_city_or_the_line_has_fallen(taken, units, low):
    assert event(*units, finnish="morale check", places=PLACES + LINE, taken=taken).state.low_morale == low


@rule("winter-war", "22.0", "23.0")
@pytest.mark.parametrize(
    ("side", "unit", "keys", "comes"),
    [
        ("finnish", "regiment", {}, True),
        ("finnish", "regiment", {"low_morale": True}, False),
        ("soviet", "nkvd", {}, False),
        ("soviet", "nkvd", {"timoshenko": True}, True),
    ],
)
def test_bracketed_arrivals_depend_on_morale_and_timoshenko(side, unit, keys, comes):
    table = position(phase=f"{side} reinforcement", track={side: [f"{unit} on 1 bracketed"]}, **keys)

    assert table.track(side) == [(unit, 1)] * comes


@rule("winter-war", "23.0", "24.3")
@pytest.mark.parametrize(("low", "path"), [(False, 2), (True, 3)])
def test_low_morale_ends_infiltration(low, path):
    units = ("rifle-division at 0504", "ski-battalion at 0505")
    table = position(*units, phase="finnish movement", rules="infiltration", low_morale=low)

    assert len(table.play("select f001").offer("move 0405").path) == path


@rule("winter-war", "17.2/radio-intelligence")
def test_radio_intelligence_moves_one_unit_but_not_by_rail():
    line = " ".join(f"05{row:02}" for row in range(1, 13))
    table = event("regiment at 0501", "regiment at 0101", finnish="radio intelligence", rails=[line])

    assert table.play("select f001").refused("move 0512") == "17.2/radio-intelligence"
    assert table.play("move 0507").refused("select f002") == "17.2/radio-intelligence"
    table.pass_until("Finnish movement")
    assert table.play("select f001; move 0512").units["f001"] == "0512"


@rule("winter-war", "17.3/accelerated-mobilization")
def test_accelerated_mobilization_brings_two_turns_at_once_whatever_germany_does():
    track = {"soviet": ["corps on 2", "nkvd on 3", "t28 on 4"], "finnish": ["regiment on 3", "division on 4"]}
    table = event(finnish="germany looks north", soviet="accelerated mobilization", track=track)

    assert table.choices("take") == {"corps", "nkvd"}
    assert table.pass_until("Finnish reinforcement").choices("take") == {"regiment"}


@rule("winter-war", "17.3/fifth-column")
def test_a_fifth_column_interdicts_a_place_through_the_next_finnish_turn():
    table = event(soviet="fifth column", places=PLACES + LINE, track={"finnish": ["regiment on 2"]})

    assert table.choices("choose") == {"0202", "0204", "0206"}
    table.play("choose 0202").pass_until("Finnish reinforcement")
    assert table.play("take regiment").refused("place 0202") == "12.2.2"
    assert next_event(table.play("drop")).state.interdicted == ()


@rule("winter-war", "17.3/enhanced-logistics", "15.5")
def test_enhanced_logistics_doubles_one_city_other_than_leningrad_once():
    table = event(*["rifle-division at 0901"] * 2, soviet="enhanced logistics")

    assert table.legal == {"choose 0902"}
    assert table.play("choose 0902").pass_until("Turn 3").suppressed == set()


@rule("winter-war", "17.3/paratroop-operation")
def test_the_paratroops_come_once():
    assert event(soviet="paratroop operation").pass_until("Turn 3").track("soviet") == [("paratroops", 2)]


@rule("winter-war", "17.3/red-fleet-sorties", "20.0")
def test_the_fleet_returns_a_marker_that_is_not_held():
    sortie = {"soviet": "red fleet sorties"}

    assert event(**sortie).play("take amphibious").state.naval == ("amphibious",)
    assert event(**sortie, naval=["amphibious"]).state.naval == ("gunfire", "amphibious")
    assert event(**sortie, frozen=True).state.naval == ()


@rule("winter-war", "17.3/severe-climate")
def test_a_severe_climate_costs_three_suppressed_regiments_of_finland_s_choice():
    victims = ["nkvd at 0701", "tank-brigade at 0703", "rifle-division at 0705", "artillery at 0707"]
    table = event(*(f"{unit} suppressed" for unit in victims), "nkvd at 0709", soviet="severe climate")

    assert (table.to_move, table.legal) == ("finnish", {"lose s001", "lose s002", "lose s003"})
    assert table.refused("lose s005") == "17.3/severe-climate"
    table.play("lose s003; lose s006; lose s002")
    assert [table.at(at) for at in ("0701", "0703", "0705")] == [["nkvd"], [], ["rifle-regiment"]]


@rule("winter-war", "17.3/severe-climate")
def test_a_corps_is_broken_no_further_than_needed_and_its_owner_displaces_the_excess():
    table = event("big-corps at 0705 suppressed", "army-hq at 0705", soviet="severe climate")
    table.play("lose s001")

    assert table.at("0705") == ["army-hq"] + ["rifle-division"] * 2 + ["rifle-regiment"] * 2
    table.play("lose s005; lose s006")
    assert (table.to_move, table.view.prompt.section) == ("soviet", "11.3")


@rule("winter-war", "17.3/severe-climate")
@pytest.mark.parametrize(("regiments", "left"), [(0, ["rifle-division"]), (1, [])])
def test_a_shortage_of_counters_never_costs_more_than_three_regiments(regiments, left):
    units, counts = ["rifle-division at 0705 suppressed"], {"rifle-regiment": regiments}

    assert event(*units, soviet="severe climate", counts=counts).play("lose s001").at("0705") == left


@rule("winter-war", "17.3/severe-climate", "24.2")
@pytest.mark.parametrize(("fog", "undos"), [("off", 1), ("on", 0)])
def test_under_fog_it_is_final_to_learn_that_the_enemy_has_no_counters_free(fog, undos):
    units = "rifle-division at 0705 suppressed", "rifle-division at 0706 suppressed"
    table = event(*units, soviet="severe climate", counts={"rifle-regiment": 0}, options={"fog-of-war": fog})

    assert "is spared" in table.play("lose s001").log()
    assert table.game.undo_depth() == undos


@rule("winter-war", "17.3/severe-climate")
def test_a_spared_unit_can_still_be_displaced():
    units = ("big-corps at 0705 suppressed", "army-hq at 0705")
    table = event(*units, soviet="severe climate", counts={"rifle-regiment": 1})
    table.play("lose s001; lose s004; lose s005")

    assert "6-4-2 rifle-division at 0705 is spared" in table.log()
    assert (table.piece("s003").active, table.choices("select")) == (True, {"s004"})


@rule("winter-war", "17.3/severe-climate")
def test_a_severe_climate_stops_trains_planes_and_ships_once():
    line = " ".join(f"05{row:02}" for row in range(1, 13))
    keys = {"rails": [line], "air": {"soviet": 2, "finnish": 1}, "naval": ["gunfire"]}
    table = event("finnish-hq at 0501", "train at 0501", soviet="severe climate", **keys)

    assert (table.track("soviet"), table.track("finnish")) == ([("air", 3)] * 2, [("air", 3)])
    assert (table.state.air, table.state.naval) == ({"soviet": 0, "finnish": 0}, ())
    assert (
        table.pass_until("Finnish movement").play("select f001").refused("move 0512") == "17.3/severe-climate"
    )
    assert "0512" in table.play("drop; select f002").choices("move")
    assert "strike 0501" in table.play("drop").pass_until("Turn 3 of 11: Soviet air").legal


@rule("winter-war", "17.3/severe-climate")
def test_an_air_unit_that_arrives_in_a_severe_climate_is_grounded():
    table = event("regiment at 0505", soviet="severe climate", track={"soviet": ["air on 2"]})

    assert table.play("end").phase.endswith("Finnish movement")
    assert table.state.air["soviet"] == 1


@rule("winter-war", "17.3/timoshenko", "22.0")
@pytest.mark.parametrize(("turn", "commands"), [(1, True), (5, True), (6, False)])
def test_timoshenko_can_be_rolled_up_to_turn_5(turn, commands):
    assert event(soviet="timoshenko", turn=turn, scenario="free").state.timoshenko == commands


@rule("winter-war", "22.0", "25.1.1")
@pytest.mark.parametrize(
    ("scenario", "rules", "turn", "commands"),
    [
        ("historical", "", 3, False),
        ("historical", "", 4, True),
        ("free", "", 4, False),
        ("free", "timoshenko", 4, True),
    ],
)
def test_timoshenko_comes_on_turn_5_in_the_historical_scenario_or_by_option(scenario, rules, turn, commands):
    table = event(scenario=scenario, rules=rules, turn=turn)

    assert table.state.timoshenko == commands
    assert ("Soviet event roll" in table.log()) == (not rules)


@rule("winter-war", "22.0")
def test_shock_corps_are_formed_only_under_timoshenko():
    parts = [f"{unit} at 0505" for unit in ("rifle-division", "rifle-division", "artillery", "tank-brigade")]
    gather = "select s001; add s002; add s003; add s004"

    assert position(*parts).play(gather).refused("combine shock-corps") == "22.0"
    assert position(*parts, timoshenko=True).play(f"{gather}; combine shock-corps").at("0505") == [
        "shock-corps"
    ]


def germany_and(soviet, **keys):
    tables = {
        "finnish_events": every_roll({"1": "germany looks north", "2": ""}),
        "soviet_events": every_roll({"1": soviet, "2": ""}),
    }
    return event(tables=tables, **keys)


@rule("winter-war", "17.2/germany-looks-north", "17.3/red-fleet-sorties")
def test_germany_delays_the_fleet_s_marker():
    table = germany_and("red fleet sorties").play("take gunfire")

    assert (table.phase, table.state.naval) == ("Turn 2 of 11: Soviet movement", ())
    assert table.pass_until("Turn 3").state.naval == ("gunfire",)
    hurried = germany_and("red fleet sorties + accelerated mobilization").play("take gunfire")
    assert hurried.state.naval == ("gunfire",)


@rule("winter-war", "17.2/germany-looks-north", "20.3")
def test_a_delayed_marker_is_lost_to_the_freeze():
    keys = {"finnish": "germany looks north", "soviet": "red fleet sorties", "turn": 6}
    table = event(**keys, naval=["amphibious"]).pass_until("Turn 8")

    assert (table.state.naval, table.state.naval_due) == ((), ())


@rule("winter-war", "17.2/germany-looks-north")
@pytest.mark.parametrize(
    ("soviet", "choice", "comes"),
    [
        ("paratroop operation", "", "paratroops"),
        ("increased replacements", "take tank-brigade", "tank-brigade"),
    ],
)
def test_germany_delays_air_units_and_what_events_bring(soviet, choice, comes):
    table = germany_and(soviet, track={"soviet": ["air on 2"]})
    if choice:
        table.play(choice)

    assert (table.phase, table.state.air["soviet"]) == ("Turn 2 of 11: Soviet movement", 0)
    assert (table.pass_until("Turn 3").choices("take"), table.state.air["soviet"]) == ({comes}, 1)
