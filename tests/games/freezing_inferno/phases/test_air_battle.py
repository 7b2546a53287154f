"""Chapter 6 in the air: strikes, parked aircraft, interception and anti-aircraft fire."""

import pytest

import hexfront
from tests.games.freezing_inferno.table import Table, position

AIRPORTS = {"Base": "soviet 0501", "Guard": "finnish 0512", "Rear": "finnish 0524"}
BOMBER, TARGET, FIGHTER = "soviet bomber 5 at 0501", "finnish infantry 5 at 0508", "finnish fighter 4 at 0512"
STRIKE = "select sb1; strike 0508"


def sky(*units, airports=AIRPORTS, **keys):
    return position(*units, size=(13, 24), airports=airports, **keys)


def shots(table):
    return table.log().count("fires at")


@pytest.mark.rule("freezing-inferno", "6.1", "6.1.2", "6.2")
@pytest.mark.parametrize(
    ("result", "bomber", "target"),
    [("-/2", 5, 3), ("2/-", 3, 5), ("1/1", 4, 4), ("-/DR", 5, 5), ("CA", 5, 5)],
)
def test_a_strike_uses_its_own_table_and_the_target_never_moves(result, bomber, target):
    table = sky(BOMBER, TARGET, result="AE", air_result=result).play(STRIKE)

    assert (table.units, table.legal) == ({"sb1": ("0501", bomber), "fi1": ("0508", target)}, {"end"})


@pytest.mark.rule("freezing-inferno", "6.1.2")
def test_either_side_of_a_strike_can_be_destroyed():
    assert sky(BOMBER, TARGET, air_result="DE").play(STRIKE).units == {"sb1": ("0501", 5)}
    assert sky(BOMBER, TARGET, air_result="AE").play(STRIKE).units == {"fi1": ("0508", 5)}


@pytest.mark.rule("freezing-inferno", "6.1.2")
def test_troops_on_an_airfield_can_be_struck_but_parked_aircraft_cannot():
    airports = {"Base": "soviet 0501", "Near": "finnish 0508 0507"}
    table = sky(BOMBER, TARGET, "finnish bomber 2 at 0507", airports=airports).play("select sb1")

    assert table.choices("strike") == {"0508"}
    assert table.why_not("0507") == "6.1.3"
    assert table.refused("strike 0506") == "6.1.2"


@pytest.mark.rule("freezing-inferno", "6.1", "6.1.1")
def test_a_parked_aircraft_defends_at_half_on_the_air_table_and_flees_if_beaten():
    table = sky("soviet tank 5 at 0511", "finnish fighter 5 at 0512", result="AE", air_result="-/1")
    odds = table.play("select st1").odds("attack 0512")
    assert odds["Defence"] == "5 (4 + Strength 5, halved on the ground)"
    assert "Air-to-ground table" in odds

    assert table.play("attack 0512; fly 0524").units == {"st1": ("0512", 5), "ff1": ("0524", 4)}


@pytest.mark.rule("freezing-inferno", "6.1.1", "6.2/(DR)")
@pytest.mark.parametrize(
    ("answer", "tank", "fighter"), [("stay", "0511", "0512"), ("leave; fly 0524", "0512", "0524")]
)
def test_a_parked_aircraft_may_be_left_the_choice(answer, tank, fighter):
    table = sky("soviet tank 5 at 0511", FIGHTER, air_result="-/1(DR)").play(
        f"select st1; attack 0512; {answer}"
    )

    assert table.units == {"st1": (tank, 5), "ff1": (fighter, 3)}


@pytest.mark.rule("freezing-inferno", "4", "6.1.1")
def test_artillery_damages_a_parked_aircraft_without_driving_it_off():
    table = sky("soviet artillery 5 at 0508", FIGHTER, air_result="-/2").play("select sa1; attack 0512")

    assert (table.to_move, table.units["ff1"]) == ("soviet", ("0512", 2))


@pytest.mark.rule("freezing-inferno", "6.1", "6.1.3")
def test_the_interceptor_attacks_on_the_ground_table_without_terrain():
    table = sky(BOMBER, TARGET, FIGHTER, terrain={"forest": "0508"}, air_result="-/1").play(STRIKE)

    assert table.odds("intercept ff1") == {
        "Attack": "8 (4 + Strength 4)",
        "Defence": "7 (2 + Strength 5)",
        "Ground and air-to-air table": "8:7, column 0",
    }
    assert table.play("decline").units["fi1"] == ("0508", 4)


@pytest.mark.rule("freezing-inferno", "6.1.3")
@pytest.mark.parametrize(
    ("result", "fighter", "bomber", "goes_on"),
    [
        ("-/2", 4, 3, True),
        ("1/1", 3, 4, True),
        ("CA", 4, 5, True),
        ("-/NONT", 4, 5, True),
        ("-/DR", 4, 5, True),
        ("-/1(DR)", 4, 4, True),
        ("AE", None, 5, True),
        ("-/DR*", 4, 5, False),
        ("-/2*", 4, 3, False),
        ("DE", 4, None, False),
    ],
)
def test_only_losses_and_the_star_count_in_the_air(result, fighter, bomber, goes_on):
    table = sky(BOMBER, TARGET, FIGHTER, result=result, air_result="-/1").play(f"{STRIKE}; intercept ff1")
    if goes_on:
        table.play("continue")

    expected = {"ff1": ("0512", fighter), "sb1": ("0501", bomber), "fi1": ("0508", 4 if goes_on else 5)}
    assert table.units == {id_: unit for id_, unit in expected.items() if unit[1]}
    assert "NONT" not in {badge.text for piece in table.view.scene.pieces for badge in piece.badges}


@pytest.mark.rule("freezing-inferno", "6.1.3")
def test_each_fighter_in_range_intercepts_once_in_a_turn():
    airports = {"Base": "soviet 0501 0502", "Guard": "finnish 0515 0514 0513", "Rear": "finnish 0520"}
    table = sky(
        BOMBER,
        "soviet bomber 5 at 0502",
        TARGET,
        "finnish fighter 4 at 0515",
        "finnish fighter 4 at 0514 nont",
        "finnish fighter 4 at 0520",
        "finnish bomber 4 at 0513",
        airports=airports,
    ).play(STRIKE)
    assert table.choices("intercept") == {"ff1", "ff2"}
    assert "That flight is 24 hexes" in table.refusal("intercept ff3")
    assert table.why_not("0513") == "6.1.3"

    table.play("intercept ff1; continue")
    assert "has intercepted once" in table.refusal("intercept ff1")
    assert table.play("decline; select sb2; strike 0508").choices("intercept") == {"ff2"}
    assert table.play(f"decline; end; end; {STRIKE}").choices("intercept") == {"ff1", "ff2"}


@pytest.mark.rule("freezing-inferno", "6.1.3", "4.5.2")
def test_the_interceptor_chooses_where_to_land_and_the_striker_may_turn_back():
    airports = AIRPORTS | {"Side": "finnish 0518 0519"}
    table = sky(BOMBER, TARGET, FIGHTER, airports=airports, air_result="DE").play(f"{STRIKE}; intercept ff1")

    assert table.legal == {"land 0512", "land 0518"}
    assert table.why_not("0519") == "4.5.2"
    assert table.play("land 0518; abort").units == {
        "sb1": ("0501", 5),
        "fi1": ("0508", 5),
        "ff1": ("0518", 4),
    }


@pytest.mark.rule("freezing-inferno", "6.1.4")
@pytest.mark.parametrize(("die", "left"), [(1, 4), (2, 4), (3, 5), (8, 5)])
def test_a_gun_fires_once_and_hits_on_one_or_two(die, left):
    table = sky(BOMBER, TARGET, "finnish aa at 0509", air_result="-/1", dice=[die]).play(STRIKE)
    if left < 5:
        table.play("continue")

    assert (shots(table), table.units["sb1"], table.units["fi1"]) == (1, ("0501", left), ("0508", 4))


@pytest.mark.rule("freezing-inferno", "4", "6.1.4")
@pytest.mark.parametrize(("gun", "count"), [("0512", 1), ("0513", 0)])
def test_a_gun_reaches_four_hexes(gun, count):
    assert shots(sky(BOMBER, TARGET, f"finnish aa at {gun}", dice=[8]).play(STRIKE)) == count


@pytest.mark.rule("freezing-inferno", "6.1.4")
def test_a_damaged_aircraft_may_turn_back_and_a_weak_one_is_shot_down():
    keys = {"air_result": "DE", "dice": [1]}

    turned = sky(BOMBER, TARGET, "finnish aa at 0509", **keys).play(f"{STRIKE}; abort")
    assert (turned.units["sb1"], turned.units["fi1"]) == (("0501", 4), ("0508", 5))
    assert set(sky("soviet bomber 1 at 0501", TARGET, "finnish aa at 0509", **keys).play(STRIKE).units) == {
        "fi1",
        "fg1",
    }


@pytest.mark.rule("freezing-inferno", "6.1.4")
def test_every_gun_fires_at_every_strike_but_not_at_a_transfer():
    table = sky(
        BOMBER,
        "soviet bomber 5 at 0502",
        "soviet bomber 5 at 0503",
        TARGET,
        "finnish aa at 0509",
        "finnish aa at 0510",
        airports={"Base": "soviet 0501 0502 0503", "Beyond": "soviet 0519"},
        dice=[8] * 6,
    )

    assert shots(table.play("select sb3; fly 0519")) == 0
    assert shots(table.play(f"{STRIKE}; land 0501; select sb2; strike 0508")) == 4


@pytest.mark.rule("freezing-inferno", "6.1.4")
def test_a_strike_goes_round_a_gun_unless_the_player_plots_a_route_past_it():
    units = (BOMBER, TARGET, "finnish aa at 0904")
    table = sky(*units, dice=[8, 8]).play("select sb1")
    assert table.offer("strike 0508").odds.notes[0].value == "none on this route"
    assert shots(table.play("strike 0508; land 0501")) == 0

    table = sky(*units, dice=[8, 8]).play("select sb1; plot")
    assert table.why_not("0520") == "4.5.2"
    table.play("via 0605")
    assert table.offer("strike 0508").odds.notes[0].value.startswith("from 0904")
    assert shots(table.play("strike 0508")) == 1


@pytest.mark.rule("freezing-inferno", "6.1.4")
def test_a_gun_that_had_no_shot_fires_on_the_way_home():
    table = sky(BOMBER, TARGET, "finnish aa at 0904", dice=[8, 1]).play(f"{STRIKE}; plot")
    assert table.why_not("0520") == "4.5.2"

    table.play("via 0605; land 0501")

    assert (shots(table), table.units["sb1"]) == (1, ("0501", 4))


@pytest.mark.rule("freezing-inferno", "6.1.3", "6.1.4")
def test_a_game_saved_in_mid_air_goes_on_the_same(tmp_path):
    table = sky(BOMBER, TARGET, FIGHTER, "finnish aa at 0509", air_result="-/1", dice=[1]).play(STRIKE)
    table.game.save(tmp_path / "save.json")
    resumed = Table(hexfront.load(tmp_path / "save.json"))

    for each in (table, resumed):
        each.play("continue; intercept ff1; continue")

    assert resumed.view == table.view
    assert (resumed.units["sb1"], resumed.units["fi1"]) == (("0501", 4), ("0508", 4))
