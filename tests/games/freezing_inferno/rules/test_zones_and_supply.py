"""Chapter 4: zones of control (4.6) and supply (4.7)."""

import pytest

from tests.games.freezing_inferno.table import position

# The only way south from 0101 is column 1. A unit at 0203 touches 0102 and 0103.
LANE = {"size": (2, 12), "terrain": {"sea": "0201 0205 0206 0207 0208"}}


def overlay(table, label):
    return next(set(each.hexes) for each in table.view.scene.overlays if each.label == label)


@pytest.mark.rule("freezing-inferno", "4.6")
@pytest.mark.parametrize(
    ("unit", "has_zone"),
    [
        ("infantry 1", True),
        ("artillery 1", True),
        ("tank 1", True),
        ("hq", True),
        ("aa", False),
        ("bomber 1", False),
    ],
)
def test_which_units_have_a_zone(unit, has_zone):
    table = position(f"finnish {unit} at 0505", airports={"A": "finnish 0505"})

    around = {"0504", "0506", "0405", "0406", "0605", "0606"}
    assert overlay(table, "Finnish zone of control") == (around if has_zone else set())


@pytest.mark.rule("freezing-inferno", "4.6")
def test_entering_a_zone_ends_the_move_but_allows_an_attack():
    table = position("soviet tank 5 at 0101", "finnish hq at 0203", **LANE).play("select st1")
    assert table.refused("move 0103") == "4.6"
    assert table.offer("move 0102").section == "4.6"

    assert table.play("move 0102").legal == {"attack 0203", "done"}
    assert table.refused("move 0101") == "4.6"


@pytest.mark.rule("freezing-inferno", "4.6")
def test_a_zone_is_blamed_for_a_stop_in_ones_own_city():
    table = position("soviet tank 5 at 0101", "finnish hq at 0203", cities={"Kem": "0102 soviet 1"}, **LANE)

    assert table.play("select st1; move 0102").refused("move 0101") == "4.6"


@pytest.mark.rule("freezing-inferno", "4.6")
def test_a_unit_that_starts_in_a_zone_leaves_freely_or_stops_in_the_next():
    units = ("soviet tank 5 at 0504", "finnish hq at 0505")

    assert position(*units).play("select st1; move 0405").legal == {"attack 0505", "done"}
    assert "0501" in position(*units).play("select st1; move 0503").choices("move")


@pytest.mark.rule("freezing-inferno", "4.6")
@pytest.mark.parametrize(
    ("friends", "stopped"),
    [
        ((), True),
        (("hq at 0405",), True),
        (("hq at 0405", "aa at 0605"), True),
        (("hq at 0405", "hq at 0605"), False),
    ],
)
def test_the_side_with_more_units_has_the_hex_and_the_mover_is_not_counted(friends, stopped):
    table = position("soviet tank 5 at 0503", "finnish hq at 0505", *(f"soviet {each}" for each in friends))

    assert bool(table.play("select st1; move 0504").choices("move")) != stopped


@pytest.mark.rule("freezing-inferno", "4.6")
def test_a_tie_binds_both_sides():
    table = position("soviet hq at 0503", "finnish hq at 0505")

    assert overlay(table, "Soviet zone of control") & overlay(table, "Finnish zone of control") == {"0504"}


@pytest.mark.rule("freezing-inferno", "4.6")
def test_a_hex_where_a_friend_stands_is_in_no_zone():
    units = ("soviet tank 5 at 0101", "finnish hq at 0203", "soviet aa at 0102", "soviet aa at 0103")

    assert position(*units, **LANE).play("select st1").cost("0105") == 12


def supplied(*others, at="0106", **keys):
    table = position(f"soviet tank 5 at {at}", "soviet hq at 0101", *others, traced=True, **keys)
    return "OOS" not in table.badges("st1")


@pytest.mark.rule("freezing-inferno", "4.7")
def test_supply_reaches_seven_hexes_from_any_hq():
    assert supplied(at="0108")
    assert not supplied(at="0109")
    assert supplied("soviet hq at 0112", at="0109")
    assert not supplied("finnish hq at 0112", at="0109")


@pytest.mark.rule("freezing-inferno", "4.7")
@pytest.mark.parametrize(
    ("others", "keys", "expected"),
    [
        ((), {"terrain": {"mountains": "0103"}}, True),
        ((), {"terrain": {"sea": "0103"}}, False),
        ((), {"terrain": {"lake": "0103"}}, True),
        ((), {"terrain": {"lake": "0103"}, "modules": "weather", "temperature": "cold"}, False),
        ((), {"terrain": {"frozen sea": "0103"}}, False),
        ((), {"terrain": {"frozen sea": "0103"}, "effects": "frozen sea"}, True),
        ((), {"countries": {"neutral": "0103"}}, False),
        (("finnish aa at 0103",), {}, False),
    ],
)
def test_what_cuts_the_line(others, keys, expected):
    assert supplied(*others, size=(1, 12), **keys) == expected


@pytest.mark.rule("freezing-inferno", "4.6", "4.7")
def test_a_zone_cuts_the_line_unless_friends_stand_in_it():
    assert not supplied("finnish hq at 0203", **LANE)
    assert supplied("finnish hq at 0203", "soviet aa at 0102", "soviet aa at 0103", **LANE)


@pytest.mark.rule("freezing-inferno", "4.7")
def test_the_line_may_be_longer_than_seven_hexes():
    assert supplied(terrain={"sea": " ".join(f"0{column}03" for column in range(1, 9))})


@pytest.mark.rule("freezing-inferno", "4.7")
def test_example_a_full_tank_out_of_supply_defends_with_five():
    table = position("soviet tank 5 at 0101 unsupplied", "soviet infantry 5 at 0303 unsupplied")

    assert [table.piece(id_).factors for id_ in ("st1", "si1")] == ["5-5-7", "4-4-6"]
    assert "halved, as it is out of supply" in table.play("select st1").refusal("move 0104")


@pytest.mark.rule("freezing-inferno", "4.7")
def test_the_move_is_halved_before_it_is_modified():
    table = position("soviet tank 5 at 0101 unsupplied", effects="soviet tank move -2")

    assert table.figure("st1", "Move") == 5


@pytest.mark.rule("freezing-inferno", "4.7")
def test_supply_is_fixed_for_the_turn_and_checked_for_both_sides_as_the_next_begins():
    table = position("soviet hq at 0101", "soviet tank 5 at 0108", "soviet tank 5 at 0309", traced=True)

    table.play("select st1; move 0110; done; select st2; move 0307")
    assert (table.badges("st1"), table.badges("st2")) == (set(), {"OOS"})

    table.play("end")
    assert (table.badges("st1"), table.badges("st2")) == ({"OOS"}, set())


@pytest.mark.rule("freezing-inferno", "4.7")
def test_aircraft_are_always_in_supply():
    assert (
        position("soviet bomber 5 at 0101", airports={"A": "soviet 0101"}, traced=True).badges("sb1") == set()
    )
