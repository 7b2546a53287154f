"""Chapter 4, first part: a unit's figures, regrouping, and moving on the ground."""

import pytest

from tests.games.freezing_inferno.table import position

CORRIDOR = (1, 12)


@pytest.mark.rule("freezing-inferno", "4", "4.1", "4.3")
@pytest.mark.parametrize(
    ("unit", "factors"),
    [
        ("infantry 1", "3-4-11"),
        ("artillery 1", "5-2-9"),
        ("tank 1", "6-5-14"),
        ("fighter 1", "5-5-14"),
        ("bomber 5", "11-7-17"),
        ("aa", "0-6-9"),
        ("hq", "0-6-12"),
    ],
)
def test_each_kinds_attack_defence_and_move(unit, factors):
    (piece,) = position(f"soviet {unit} at 0101", airports={"A": "soviet 0101"}).view.scene.pieces

    assert piece.factors == factors


@pytest.mark.rule("freezing-inferno", "4.3")
def test_example_infantry_of_four_attacks_with_six_and_artillery_of_two_defends_with_three():
    table = position("soviet infantry 4 at 0504", "finnish artillery 2 at 0505").play("select si1")
    odds = table.odds("attack 0505")

    assert (odds["Attack"], odds["Defence"]) == ("6 (2 + Strength 4)", "3 (1 + Strength 2)")


@pytest.mark.rule("freezing-inferno", "4")
def test_artillery_fires_four_hexes_over_anything():
    units = ("soviet artillery 5 at 0101", "finnish hq at 0105", "finnish hq at 0106", "finnish aa at 0103")
    table = position(*units, terrain={"mountains": "0104"}).play("select sa1")

    assert table.choices("attack") == {"0103", "0105"}
    assert table.refused("attack 0106") == "4"


@pytest.mark.rule("freezing-inferno", "4.1", "4.2")
@pytest.mark.parametrize(("unit", "id_"), [("hq", "sh1"), ("aa", "sg1")])
def test_an_hq_or_aa_gun_neither_attacks_nor_regroups(unit, id_):
    table = position(f"soviet {unit} at 0504", "finnish infantry 1 at 0505").play(f"select {id_}")

    assert table.refused("attack 0505") == "4.1"
    assert table.refused("send 1") == "4.2"


@pytest.mark.rule("freezing-inferno", "4.2")
@pytest.mark.parametrize("unit", ["hq", "aa", "infantry 1"])
def test_one_loss_destroys_a_single_counter(unit):
    table = position("soviet tank 5 at 0504", f"finnish {unit} at 0505", result="-/1")

    assert table.play("select st1; attack 0505").units == {"st1": ("0505", 5)}


@pytest.mark.rule("freezing-inferno", "4.4")
def test_example_three_gives_one_to_one_and_both_have_two():
    table = position("soviet infantry 3 at 0101", "soviet infantry 1 at 0102")

    assert table.play("select si1; send 1; join 0102").units == {"si1": ("0101", 2), "si2": ("0102", 2)}


@pytest.mark.rule("freezing-inferno", "4.4")
def test_example_two_strength_travels_two_hexes_and_slows_the_unit_that_it_joins():
    table = position("soviet infantry 4 at 0101", "soviet infantry 1 at 0103", size=CORRIDOR)

    table.play("select si1; send 2; join 0103; select si2")

    assert table.units["si2"] == ("0103", 3)
    assert "5 MP left" in table.view.prompt.text
    assert table.refused("move 0105") == "4.5.1"


@pytest.mark.rule("freezing-inferno", "4.4")
def test_a_unit_divides_and_each_part_goes_on_with_what_it_has_left():
    table = position("soviet infantry 5 at 0101", size=CORRIDOR).play("select si1; send 2; split 0102")

    assert table.units == {"si1": ("0101", 3), "si2": ("0102", 2)}
    assert "8 MP left" in table.view.prompt.text
    assert "11 MP left" in table.play("done; select si1").view.prompt.text


@pytest.mark.rule("freezing-inferno", "4.4")
def test_a_unit_may_merge_away_entirely():
    table = position("soviet tank 2 at 0101", "soviet tank 3 at 0102").play("select st1; send 2")

    assert table.refused("split 0201") == "4.4"
    assert table.play("join 0102").units == {"st2": ("0102", 5)}


@pytest.mark.rule("freezing-inferno", "4.4")
def test_the_limits_of_regrouping():
    table = position(
        "soviet infantry 5 at 0101",
        "soviet infantry 4 at 0102",
        "soviet tank 2 at 0201",
        "soviet infantry 2 at 0202 nont",
        "soviet infantry 2 at 0112",
    ).play("select si1")

    assert table.choices("send") == {"1", "2", "3"}
    assert "less than 2" in table.refusal("send 4")
    assert "nowhere to go" in table.refusal("send 5")
    assert "Strength of 5" in table.refusal("send 6")
    assert "First say how much" in table.refusal("join 0102")

    table.play("send 2")
    assert "Strength 6" in table.refusal("join 0102")
    assert "only join another Soviet infantry" in table.refusal("join 0201")
    assert [table.why_not(at) for at in ("0102", "0202", "0112", "0111", "0103")] == [
        "4.4",
        "6.2/NONT",
        "4.5.1",
        "4.5.1",
        None,
    ]

    table.game.undo()
    assert "at least 2" in table.play("send 1").refusal("split 0103")


@pytest.mark.rule("freezing-inferno", "4.4", "4.7")
def test_a_joined_unit_is_out_of_supply_if_either_part_was():
    table = position("soviet infantry 2 at 0101 unsupplied", "soviet infantry 2 at 0102")

    table.play("select si1; send 2; join 0102; select si2")

    assert table.badges("si2") == {"OOS"}
    assert "3 MP left" in table.view.prompt.text


@pytest.mark.rule("freezing-inferno", "4.4")
def test_guns_cannot_fire_twice_by_joining_others():
    table = position("soviet artillery 2 at 0101", "soviet artillery 2 at 0102", "finnish hq at 0105")

    table.play("select sa1; attack 0105; send 2; join 0102; select sa2")

    assert table.refused("attack 0105") == "4.5"


@pytest.mark.rule("freezing-inferno", "4.4")
def test_aircraft_regroup_between_airfields():
    airports = {"A": "soviet 0101 0102", "B": "soviet 0105", "C": "soviet 0120"}
    table = position("soviet fighter 5 at 0101", "soviet fighter 2 at 0105", size=(1, 20), airports=airports)

    table.play("select sf1; send 1; join 0105; select sf1; send 2")
    assert [table.why_not(at) for at in ("0120", "0103")] == ["4.5.2", "4.5.2"]

    table.play("split 0102; select sf2")
    assert table.units == {"sf1": ("0101", 2), "sf2": ("0105", 3), "sf3": ("0102", 2)}
    assert "can fly 10 hexes" in table.view.prompt.text


@pytest.mark.rule("freezing-inferno", "4.4", "4.5.2")
def test_aircraft_that_split_off_keep_the_rest_of_their_turn():
    units = "soviet fighter 5 at 0101", "finnish hq at 0110", "finnish hq at 0111"
    airports = {"A": "soviet 0101", "B": "soviet 0105"}
    table = position(*units, size=(1, 20), airports=airports).play("select sf1; send 2; split 0105")
    assert table.choices("select") == {"sf1", "sf2"}
    assert table.play("select sf2").choices("strike") == {"0110"}  # 4 hexes, then 5 out and 5 back
    assert table.play("strike 0110").choices("select") == {"sf1"}


@pytest.mark.rule("freezing-inferno", "4.5")
def test_units_act_one_at_a_time_and_once():
    table = position("soviet tank 5 at 0101", "soviet tank 5 at 0301", "finnish hq at 0912")
    assert table.refused("move 0102") == table.refused("select fh1") == "4.5"
    assert "2 of your units can still act" in table.offer("end").confirm

    table.play("select st1; move 0102")
    assert table.refused("select st2") == table.refused("end") == "4.5"

    table.play("done")
    assert table.legal == {"select st2", "end"}
    assert table.refused("select st1") == table.why_not("0102") == "4.5"


@pytest.mark.rule("freezing-inferno", "4.5", "4.5.1")
def test_example_eleven_points_cross_two_forests_and_a_clear_hex_and_the_attack_is_free():
    table = position(
        "soviet infantry 5 at 0101", "finnish aa at 0105", size=CORRIDOR, terrain={"forest": "0102 0103"}
    ).play("select si1")
    assert table.cost("0104") == 11
    assert table.refused("attack 0105") == "4.5.1"

    assert table.play("move 0104").legal == {"attack 0105", "done"}
    assert table.play("attack 0105").legal == {"end"}


@pytest.mark.rule("freezing-inferno", "4.5.1")
def test_a_unit_passes_friends_but_not_enemies_and_stops_on_neither():
    units = ("soviet tank 5 at 0104", "soviet hq at 0105", "finnish aa at 0103")
    table = position(*units, size=CORRIDOR).play("select st1")

    assert table.choices("move") == {"0106", "0107", "0108"}
    assert "not stop there" in table.refusal("move 0105")
    assert "in the way" in table.refusal("move 0103")
    assert "bars the way" in table.refusal("move 0102")
    assert "already" in table.refusal("move 0104")
    assert table.refusal("move 0109") == "0109 is 15 MP away, and the Soviet tank has 14 (4.5.1)"
    assert [table.why_not(at) for at in ("0104", "0103", "0109")] == [None, None, "4.5.1"]


@pytest.mark.rule("freezing-inferno", "4.5.1")
def test_artillery_fires_and_then_moves_but_never_the_reverse():
    units = ("soviet artillery 5 at 0102", "finnish hq at 0106")

    assert position(*units).play("select sa1; move 0103").refused("attack 0106") == "4.5.1"
    fired = position(*units).play("select sa1; attack 0106")
    assert fired.refused("attack 0106") == "4.5"
    assert fired.play("move 0101").units["sa1"] == ("0101", 5)


@pytest.mark.rule("freezing-inferno", "4.8")
@pytest.mark.parametrize("unit", ["infantry 5", "artillery 5", "tank 5"])
def test_taking_a_city_ends_the_move(unit):
    table = position(f"soviet {unit} at 0101", size=CORRIDOR, cities={"Oulu": "0102 finnish 3"})
    table.play(f"select {next(iter(table.units))}")
    assert table.refused("move 0103") == "4.8"

    table.play("move 0102")
    assert (table.captured, table.legal) == ({"0102": "soviet"}, {"end"})


@pytest.mark.rule("freezing-inferno", "4.8")
def test_a_unit_may_attack_from_the_city_that_it_took():
    table = position("soviet tank 5 at 0101", "finnish aa at 0103", cities={"Oulu": "0102 finnish 3"})

    assert table.play("select st1; move 0102").legal == {"attack 0103", "done"}
    assert table.refused("move 0101") == "4.8"


@pytest.mark.rule("freezing-inferno", "4.8")
@pytest.mark.parametrize(("unit", "id_"), [("hq", "sh1"), ("aa", "sg1")])
def test_an_hq_or_aa_gun_enters_only_its_sides_cities(unit, id_):
    cities = {"Oulu": "0102 finnish 3", "Kem": "0201 soviet 3"}
    table = position(f"soviet {unit} at 0101", cities=cities).play(f"select {id_}")

    assert table.refused("move 0102") == "4.8"
    assert table.play("move 0201; move 0301").captured == {}


@pytest.mark.rule("freezing-inferno", "4.8")
def test_an_advance_and_a_retreat_both_take_cities():
    cities = {"Oulu": "0505 finnish 3", "Kem": "0506 soviet 3"}
    table = position("soviet tank 5 at 0504", "finnish infantry 5 at 0505", cities=cities, result="-/DR")

    table.play("select st1; attack 0505; retreat 0506")

    assert table.captured == {"0505": "soviet", "0506": "finnish"}
