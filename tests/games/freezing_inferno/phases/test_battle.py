"""Chapter 6 on the ground: results, retreats and the luck dice."""

import pytest

from tests.games.freezing_inferno.table import by_roll, position

FIRST, SECOND, THIRD = {"0406", "0506", "0606"}, {"0407", "0507", "0607"}, {"0408", "0508", "0608"}


def attack(result, *others, attacker="tank 5", defender="infantry 5", **keys):
    """Southwards, from 0504 into 0505."""
    table = position(
        f"soviet {attacker} at 0504", f"finnish {defender} at 0505", *others, result=result, **keys
    )
    return table.play(f"select s{attacker[0]}1; attack 0505")


def friends(hexes):
    return [f"finnish aa at {hex_}" for hex_ in sorted(hexes)]


@pytest.mark.rule("freezing-inferno", "6")
def test_one_unit_fights_one_and_another_may_follow():
    table = attack("1/1", "soviet tank 3 at 0506")
    assert "still attack from 0506" in table.offer("end").confirm

    table.play("select st2")
    assert table.odds("attack 0505")["Attack"] == "8 (5 + Strength 3)"
    assert table.refused("attack 0504") == table.refused("attack 0507") == "6"
    assert table.play("attack 0505").units == {"st1": ("0504", 4), "st2": ("0506", 2), "fi1": ("0505", 3)}


@pytest.mark.rule("freezing-inferno", "6.2")
@pytest.mark.parametrize(
    ("attacker", "defender", "column", "code"),
    [
        ("tank 2", "tank 3", "7:7, column 1", "3/-"),
        ("tank 3", "tank 5", "8:9, column 3:4", "2/-"),
        ("tank 5", "tank 4", "10:8, column 1.25 or more", "AE"),
        ("tank 1", "tank 5", "6:9, column under 3:4", "1/-"),
    ],
)
def test_example_the_exact_ratio_gives_the_column(attacker, defender, column, code):
    tables = {"ground_combat": "roll,0,3:4,1,1.25\n1,1/-,2/-,3/-,AE"}
    table = position(f"soviet {attacker} at 0504", f"finnish {defender} at 0505", tables=tables).play(
        "select st1"
    )

    assert table.odds("attack 0505")["Ground and air-to-air table"] == column
    assert f"gives {code}:" in table.play("attack 0505").log()


@pytest.mark.rule("freezing-inferno", "6.2")
@pytest.mark.parametrize(("card", "die", "left"), [("-3", 1, 4), ("+1", 1, 3), ("+3", 8, 2)])
def test_a_roll_beyond_the_table_reads_its_end(card, die, left):
    tables = {"ground_combat": by_roll("1/-", "2/-", "3/-")}

    assert attack("-", tables=tables, effects=f"all all attack {card}", dice=[die]).units["st1"][1] == left


@pytest.mark.rule("freezing-inferno", "6.1.1", "6.2", "6.2/AE", "6.2/DE")
@pytest.mark.parametrize(
    ("result", "units"),
    [
        ("3/-", {"st1": ("0504", 2), "fi1": ("0505", 5)}),
        ("1/1", {"st1": ("0504", 4), "fi1": ("0505", 4)}),
        ("-/-", {"st1": ("0504", 5), "fi1": ("0505", 5)}),
        ("AE", {"fi1": ("0505", 5)}),
        ("DE*", {"st1": ("0505", 5)}),
        ("-/6", {"st1": ("0505", 5)}),
        ("1/5", {"st1": ("0504", 4)}),
    ],
)
def test_example_results_that_ask_nothing(result, units):
    table = attack(result)

    assert (table.units, table.legal) == (units, {"end"})


@pytest.mark.rule("freezing-inferno", "6.2", "6.2/DR", "6.2/(DR)", "6.3")
@pytest.mark.parametrize(("result", "left"), [("-/2", 3), ("-/DR", 5), ("-/1(DR)", 4)])
def test_example_the_defender_retreats_and_the_attacker_advances(result, left):
    table = attack(result)

    assert (table.to_move, table.choices("retreat")) == ("finnish", FIRST)
    assert ("stay" in table.legal) == (result == "-/1(DR)")
    assert table.play("retreat 0406").units == {"st1": ("0505", 5), "fi1": ("0406", left)}


@pytest.mark.rule("freezing-inferno", "6.2/(DR)")
def test_example_the_defender_may_take_the_loss_and_stay():
    held = {"st1": ("0504", 5), "fi1": ("0505", 4)}

    assert attack("-/1(DR)").play("stay").units == held
    assert attack("-/1(DR)", size=(9, 5)).units == held


@pytest.mark.rule("freezing-inferno", "6.2/CA")
def test_a_counterattack_is_a_new_battle_in_the_attackers_hex():
    tables = {"ground_combat": by_roll("CA", "-/-", "-/2")}
    table = attack("CA", tables=tables, terrain={"forest": "0504"}, dice=[1, 2])
    assert (table.to_move, table.modifier("counterattack")) == ("finnish", 1)

    table.play("counterattack")
    assert table.choices("retreat") == {"0404", "0503", "0604"}
    assert table.play("retreat 0503").units == {"st1": ("0503", 3), "fi1": ("0504", 5)}


@pytest.mark.rule("freezing-inferno", "6.2/CA")
@pytest.mark.parametrize("answer", ["counterattack", "decline"])
def test_example_a_second_counterattack_or_none_ends_the_battle(answer):
    table = attack("CA").play(answer)

    assert (table.to_move, table.units) == ("soviet", {"st1": ("0504", 5), "fi1": ("0505", 5)})


@pytest.mark.rule("freezing-inferno", "6.2/CA", "6.2/NONT", "11.3")
@pytest.mark.parametrize(
    ("defender", "may"),
    [
        ("hq at 0505", False),
        ("aa at 0505", False),
        ("artillery 2 at 0505", True),
        ("tank 2 at 0505 nont", True),
        ("tank 2 at 0505 sabotaged", True),
    ],
)
def test_who_may_counterattack(defender, may):
    table = position("soviet tank 5 at 0504", f"finnish {defender}", result="CA")

    assert ("counterattack" in table.play("select st1; attack 0505").legal) == may


@pytest.mark.rule("freezing-inferno", "6.2/NONT")
def test_nont_costs_the_next_turn_and_no_more():
    table = attack("-/NONT")
    assert (table.units["fi1"], table.badges("fi1")) == (("0505", 5), {"NONT"})

    assert table.play("end").refused("select fi1") == "6.2/NONT"
    assert "select fi1" in table.play("end; end").legal


@pytest.mark.rule("freezing-inferno", "6.2/NONT")
def test_each_further_nont_in_a_round_costs_a_point_but_the_next_rounds_does_not():
    table = attack("-/NONT", "soviet tank 5 at 0506", "soviet tank 5 at 0405")

    assert table.play("select st2; attack 0505; select st3; attack 0505").units["fi1"] == ("0505", 3)
    assert table.play("end; end; select st1; attack 0505").units["fi1"] == ("0505", 3)


@pytest.mark.rule("freezing-inferno", "6.2/NONT", "6.2/CA")
def test_nont_from_a_counterattack_costs_the_attackers_following_turn():
    table = attack("CA", tables={"ground_combat": by_roll("CA", "-/NONT")}, dice=[1, 2])

    assert table.play("counterattack; end; end").refused("select st1") == "6.2/NONT"
    assert "select st1" in table.play("end; end; done; done").legal


@pytest.mark.rule("freezing-inferno", "6.1.1", "6.2/AE")
@pytest.mark.parametrize(("result", "left"), [("AE", 5), ("3/-", 5), ("CA", 5), ("1/1", 4)])
def test_artillery_never_suffers_from_its_own_attack(result, left):
    table = attack(result, attacker="artillery 5")

    assert (table.to_move, table.units) == ("soviet", {"sa1": ("0504", 5), "fi1": ("0505", left)})


@pytest.mark.rule("freezing-inferno", "6.1.1")
@pytest.mark.parametrize(("result", "left"), [("-/DR", 5), ("-/1(DR)", 4), ("CA", 5), ("-/2", 3)])
def test_artillery_never_drives_back_artillery(result, left):
    table = attack(result, attacker="artillery 5", defender="artillery 5")

    assert (table.to_move, table.units["fa1"]) == ("soviet", ("0505", left))


@pytest.mark.rule("freezing-inferno", "6.1.1", "6.3")
def test_shellfire_drives_others_straight_back_and_the_guns_stay():
    table = position("soviet artillery 5 at 0502", "finnish tank 5 at 0505", result="-/1")

    assert table.play("select sa1; attack 0505").choices("retreat") == FIRST
    assert table.play("retreat 0506").units == {"sa1": ("0502", 5), "ft1": ("0506", 4)}


@pytest.mark.rule("freezing-inferno", "6.3")
def test_between_two_hexsides_the_firer_chooses():
    table = position("soviet artillery 5 at 0305", "finnish tank 5 at 0505", result="-/1")

    assert table.play("select sa1; attack 0505").legal == {"drive north-east", "drive south-east"}
    assert table.play("drive north-east").choices("retreat") == {"0504", "0605", "0606"}


@pytest.mark.rule("freezing-inferno", "6.3")
def test_a_retreat_goes_away_from_the_attacker_and_no_further_than_it_must_whatever_the_zones():
    table = attack("-/DR", "finnish aa at 0406", "soviet hq at 0507")

    assert table.choices("retreat") == {"0506", "0606"}
    assert "away from the attacker, here to the south" in table.refusal("retreat 0405")
    assert "no further" in table.refusal("retreat 0607")
    assert table.why_not("0406") == "6.3"


@pytest.mark.rule("freezing-inferno", "6.3")
@pytest.mark.parametrize(
    ("full", "open_", "left"),
    [(FIRST, SECOND, 5), (FIRST | SECOND, THIRD, 4), (FIRST | SECOND | THIRD, {"0409", "0509", "0609"}, 3)],
)
def test_two_hexes_are_free_and_each_one_more_costs_a_point(full, open_, left):
    table = attack("-/DR", *friends(full))

    assert table.choices("retreat") == open_
    assert table.play(f"retreat {min(open_)}").units["fi1"] == (min(open_), left)


@pytest.mark.rule("freezing-inferno", "6.3")
def test_a_unit_too_weak_for_the_retreat_or_with_nowhere_to_go_is_destroyed():
    assert "fi1" not in attack("-/DR", *friends(FIRST | SECOND), defender="infantry 1").units
    assert attack("-/DR", size=(9, 5)).units == {"st1": ("0505", 5)}


@pytest.mark.rule("freezing-inferno", "6.3")
def test_a_retreat_never_crosses_an_enemy():
    table = attack("-/DR", "soviet aa at 0506", *friends({"0406", "0606"}))
    assert table.choices("retreat") == {"0407", "0607"}
    assert "crosses an enemy" in table.refusal("retreat 0507")

    assert "fi1" not in attack("-/DR", *(f"soviet aa at {hex_}" for hex_ in FIRST)).units


@pytest.mark.rule("freezing-inferno", "6.3", "3.1")
def test_a_retreat_passes_over_water_but_not_through_a_neutral_country():
    behind = " ".join(FIRST)

    assert attack("-/DR", terrain={"sea": behind}).choices("retreat") == SECOND
    assert "fi1" not in attack("-/DR", countries={"neutral": behind}).units


@pytest.mark.rule("freezing-inferno", "6.3")
def test_a_friendly_aircraft_does_not_fill_a_hex_and_the_only_way_is_taken_unasked():
    table = attack(
        "-/DR", "finnish fighter 1 at 0506", *friends({"0406", "0606"}), airports={"A": "finnish 0506"}
    )

    assert table.units["fi1"] == ("0506", 5)


@pytest.mark.rule("freezing-inferno", "6.3", "4.8")
def test_an_hq_cannot_retreat_into_an_enemy_city():
    table = attack("-/DR", defender="hq", cities={"Kem": "0506 soviet 1"})

    assert table.refused("retreat 0506") == "4.8"


@pytest.mark.rule("freezing-inferno", "6.4")
@pytest.mark.parametrize(
    ("die", "percents"),
    [
        pytest.param("d8", [12.5] * 8, marks=pytest.mark.rule("freezing-inferno", "6.4/d8")),
        pytest.param(
            "steady",
            [10, 10, 15, 15, 15, 15, 10, 10],
            marks=pytest.mark.rule("freezing-inferno", "6.4/steady"),
        ),
        pytest.param(
            "steadiest",
            [5, 10, 15, 20, 20, 15, 10, 5],
            marks=pytest.mark.rule("freezing-inferno", "6.4/steadiest"),
        ),
    ],
)
def test_example_the_chances_of_each_die(die, percents):
    tables = {"ground_combat": by_roll(*(f"{loss}/-" for loss in range(1, 9)))}
    table = position("soviet tank 5 at 0504", "finnish hq at 0505", tables=tables, options={"dice": die})
    outcomes = table.play("select st1").offer("attack 0505").odds.outcomes

    assert [outcome.faces for outcome in outcomes] == [(face,) for face in range(1, 9)]
    assert [100 * outcome.chance for outcome in outcomes] == pytest.approx(percents)


@pytest.mark.rule("freezing-inferno", "6.4", "6.4/steadiest")
def test_the_chosen_die_is_the_one_rolled():
    loaded = "die,1,2,3,4,5,6,7,8\nd8,1,0,0,0,0,0,0,0\nsteady,0,1,0,0,0,0,0,0\nsteadiest,0,0,1,0,0,0,0,0"
    tables = {"luck_dice": loaded, "ground_combat": by_roll("1/-", "2/-", "3/-", "4/-")}

    assert attack("-", tables=tables, options={"dice": "steadiest"}).units["st1"][1] == 2


@pytest.mark.rule("freezing-inferno", "6.3")
def test_a_long_retreat_stops_at_the_maps_edge():
    table = position("soviet tank 5 at 0102", "finnish infantry 5 at 0101", result="-/DR", size=(1, 4))

    assert table.play("select st1; attack 0101").units == {"st1": ("0101", 5)}
