"""Chapter 4: flight (4.5.2), airports (4.9) and the air bridge (4.10)."""

import pytest

from tests.games.freezing_inferno.table import position

LONG = (3, 26)
FINNISH_FIELDS = {"Front": "finnish 0105 0106 0107", "Rear": "finnish 0115", "Far": "finnish 0126"}
SOVIET_FIELDS = {"A": "soviet 0103 0102", "B": "soviet 0122 0123", "C": "finnish 0110"}


def raid(*units, airports=FINNISH_FIELDS, **keys):
    return position(*units, size=LONG, airports=airports, **keys)


@pytest.mark.rule("freezing-inferno", "4.5.2", "4.9")
def test_an_aircraft_flies_to_a_free_friendly_airfield_within_its_move():
    airports = {"A": "soviet 0101 0102 0201", "B": "soviet 0115 0116", "C": "finnish 0105"}
    table = raid(
        "soviet fighter 5 at 0101", "soviet bomber 5 at 0102", "finnish aa at 0201", airports=airports
    )

    assert table.play("select sf1").choices("fly") == {"0115"}
    assert [table.why_not(at) for at in ("0116", "0110", "0105", "0102", "0101")] == [
        "4.5.2",
        "4.5.2",
        "4.9",
        "4.9",
        None,
    ]
    assert table.refused("fly 0201") == "4.9"
    assert table.refused("end") == "4.5"
    assert table.play("fly 0115").units["sf1"] == ("0115", 5)
    assert table.refused("select sf1") == "4.5"
    assert table.play("select sb1; done").legal == {"end"}


@pytest.mark.rule("freezing-inferno", "4.5.2")
def test_a_strike_must_be_able_to_land():
    units = ("soviet fighter 5 at 0101", "finnish hq at 0108", "finnish hq at 0109")
    table = raid(*units, airports={"A": "soviet 0101"}).play("select sf1")

    assert table.choices("strike") == {"0108"}
    assert (
        table.refusal("strike 0109")
        == "It is 8 hexes out and 8 back to land, and the aircraft can fly 14 (4.5.2)"
    )
    assert table.play("strike 0108").units["sf1"] == ("0101", 5)


@pytest.mark.rule("freezing-inferno", "4.5.2")
def test_a_strike_lands_at_any_airfield_that_is_still_in_range():
    table = raid(
        "soviet fighter 5 at 0101",
        "finnish hq at 0110",
        airports={"A": "soviet 0101", "B": "soviet 0114 0115"},
    )

    assert table.play("select sf1; strike 0110").legal == {"land 0114", "land 0115"}
    assert table.refused("land 0101") == table.why_not("0111") == "4.5.2"
    assert table.play("land 0115").units["sf1"] == ("0115", 5)


@pytest.mark.rule("freezing-inferno", "4.9")
@pytest.mark.parametrize(("unit", "id_"), [("tank 5", "st1"), ("hq", "sh1")])
def test_passing_through_the_tower_takes_the_whole_airport(unit, id_):
    airports = {"A": "soviet 0101", "B": "finnish 0103 0104"}
    table = position(f"soviet {unit} at 0102", "soviet fighter 5 at 0101", size=(1, 9), airports=airports)
    assert table.play(f"select {id_}").offer("move 0105").section == "4.9"

    table.play("move 0105; done; select sf1")

    assert table.captured == {"0103": "soviet"}
    assert table.choices("fly") == {"0103", "0104"}


@pytest.mark.rule("freezing-inferno", "4.9")
def test_a_runway_is_not_the_airport():
    assert raid("soviet tank 5 at 0108").play("select st1; move 0107").captured == {}


@pytest.mark.rule("freezing-inferno", "4.9")
def test_the_ground_unit_defends_and_when_it_is_beaten_the_aircraft_leaves_for_another_airport():
    units = ("soviet tank 5 at 0108", "finnish infantry 2 at 0107", "finnish fighter 4 at 0107")
    table = raid(*units, result="DE").play("select st1; attack 0107")

    assert (table.to_move, table.legal) == ("finnish", {"fly 0115"})
    assert "another airport" in table.refusal("fly 0106")
    assert table.why_not("0126") == "4.9"
    assert table.play("fly 0115").units == {"st1": ("0107", 5), "ff1": ("0115", 4)}


@pytest.mark.rule("freezing-inferno", "4.9", "10.2/fog")
def test_when_the_tower_falls_all_aircraft_flee_even_in_fog_and_those_without_room_are_lost():
    units = ("soviet tank 5 at 0104", "finnish fighter 4 at 0106", "finnish fighter 3 at 0107")
    table = raid(*units, modules="weather", sky="fog").play("select st1; move 0105")

    assert table.legal == {"select ff1", "select ff2"}
    assert table.play("select ff2; fly 0115").units == {"st1": ("0105", 5), "ff2": ("0115", 3)}


@pytest.mark.rule("freezing-inferno", "4.9")
def test_zones_do_not_hinder_take_off_or_landing():
    table = raid("soviet bomber 5 at 0103", "finnish hq at 0203", airports=SOVIET_FIELDS)

    assert table.play("select sb1; fly 0102").units["sb1"] == ("0102", 5)


@pytest.mark.rule("freezing-inferno", "4.10")
def test_example_infantry_walks_four_points_to_the_bomber_and_has_seven_after_the_flight():
    table = raid(
        "soviet infantry 5 at 0105",
        "soviet bomber 5 at 0103",
        airports=SOVIET_FIELDS,
        roads=["0105 0104 0103"],
    )

    table.play("select si1; move 0103; airlift 0122")

    assert table.units == {"si1": ("0122", 5), "sb1": ("0122", 5)}
    assert "7 MP left" in table.view.prompt.text
    assert table.play("move 0121; done").refused("select sb1") == "4.5"


@pytest.mark.rule("freezing-inferno", "4.10")
def test_a_passenger_keeps_the_rest_of_its_move_if_the_bomber_is_chosen_for_the_lift():
    table = raid("soviet infantry 5 at 0105", "soviet bomber 5 at 0103", airports=SOVIET_FIELDS)

    table.play("select si1; move 0103; done; select sb1; airlift 0122; select si1")

    assert "5 MP left" in table.view.prompt.text


@pytest.mark.rule("freezing-inferno", "4.10")
@pytest.mark.parametrize(
    ("aircraft", "passenger", "lifts"),
    [
        ("bomber 5", "infantry 5", True),
        ("bomber 2", "infantry 2", True),
        ("bomber 2", "infantry 3", False),
        ("bomber 3", "hq", True),
        ("bomber 2", "hq", False),
        ("bomber 5", "artillery 1", False),
        ("bomber 5", "tank 1", False),
        ("bomber 5", "aa", False),
        ("fighter 5", "infantry 1", False),
    ],
)
def test_example_what_a_bomber_can_carry(aircraft, passenger, lifts):
    table = raid(f"soviet {aircraft} at 0103", f"soviet {passenger} at 0103", airports=SOVIET_FIELDS)
    table.play(f"select s{aircraft[0]}1")

    if lifts:
        assert {at for at, _ in table.play("airlift 0122").units.values()} == {"0122"}
    else:
        assert table.refused("airlift 0122") == "4.10"


@pytest.mark.rule("freezing-inferno", "4.10")
def test_an_airlift_goes_nineteen_hexes_to_another_friendly_airport_with_room():
    airports = SOVIET_FIELDS | {"D": "soviet 0115"}
    table = raid("soviet bomber 5 at 0103", "soviet hq at 0103", "soviet aa at 0115", airports=airports)

    assert table.play("select sh1").choices("airlift") == {"0122"}
    assert [table.why_not(at) for at in ("0123", "0110", "0115")] == ["4.10", "4.9", "4.9"]
    assert table.refused("airlift 0102") == "4.10"


@pytest.mark.rule("freezing-inferno", "4.10")
@pytest.mark.parametrize(
    ("enemy", "turn", "boards"),
    [
        ("aa", "move 0103; done", True),
        ("aa", "move 0103; attack 0102", False),
        ("hq", "move 0103; done", False),
    ],
)
def test_a_unit_that_has_moved_boards_but_not_one_that_attacked_or_was_stopped(enemy, turn, boards):
    table = raid(
        "soviet infantry 5 at 0104",
        "soviet bomber 5 at 0103",
        f"finnish {enemy} at 0102",
        airports=SOVIET_FIELDS,
    )

    assert bool(table.play(f"select si1; {turn}; select sb1").choices("airlift")) == boards
