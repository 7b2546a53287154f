"""Zones of control and infiltration."""

import pytest

from tests.games.finnish_front.table import WINTER, during, rule

RING = {504, 605, 606, 506, 406, 405}


def zone(*units, side="soviet", **keys):
    world = during("movement", "a", "f-z at 0101", *units, **keys).world
    return set(world.grid.members(world.zone(side))) - {102, 201, 202}


@rule("9.1", "9.2", "9.3")
def test_a_zone_is_the_six_hexes_around_whoever_stands_there():
    assert zone("s-21-fort at 0505", "f-x at 0504") == RING
    assert zone("s-21-fort at 0505", "f-x at 0504", side="axis") >= {505, 405, 605}


@rule("9.2", "21.32")
def test_ground_stops_a_zone_and_national_bans_do_not():
    keys = {
        "terrain": {"lake": "0504", "sea": "0605"},
        "regions": {"sweden": "0606", "norway": "0506"},
        "hexsides": {"sea": ["0505 0406"], "river": ["0505 0405"]},
    }

    assert zone("s-x at 0505", **keys) == {506, 405}
    assert zone("s-x at 0505", turn=WINTER, **keys) == {504, 506, 405}


@rule("7.7", "9.4", "9.2")
def test_a_unit_stops_in_an_enemy_zone_even_with_a_friend_there():
    table = during("movement", "a", "f-x at 0103", "f-y at 0104", "s-x at 0205", size=(2, 9)).play(
        "select f-x"
    )

    assert ("0104" in table.choices("move"), table.refused("move 0106")) == (True, "9.4")
    assert table.play("plot").refused("via 0104") == "9.4"
    assert table.play("move 0104").step == "Movement"


@rule("9.4")
def test_leaving_a_zone_is_free_and_another_is_entered_the_long_way():
    table = during("movement", "a", "f-x at 0504", "s-x at 0505").play("select f-x; move 0605")

    assert table.used("f-x") == 2


def slipping(*enemies):
    return during("movement", "a", "f-x 4-3-4 at 0504", *enemies).play("select f-x; infiltrate 0605")


@rule("9.5", "7.6")
def test_a_higher_rating_slips_one_hex_as_its_whole_move():
    table = slipping("s-x 4-2-4 at 0505")
    assert (table.to_move, table.legal, table.refused("block")) == ("soviet", {"allow"}, "9.5")

    assert (table.play("allow").where("f-x"), table.refused("select f-x")) == ("0605", "7.5")


@rule("9.5", "15.3")
@pytest.mark.parametrize("guard", ["0505", "0503", "0705"])
def test_an_equal_rating_at_either_hex_may_block_and_shows_no_more(guard):
    table = slipping("s-x at 0505", f"s-y at {guard}", f"s-secret 4-3-4 at {guard}")
    assert table.legal == {"allow", "block"}
    table.play("block; select f-x")

    assert ("rating of 3" in table.log("axis"), "secret" in table.log("axis")) == (True, False)
    assert table.refused("infiltrate 0605") == "9.5"
    assert not table.state.units["f-x"].moved


@rule("9.5")
def test_there_is_no_infiltration_after_a_step_or_in_company():
    table = during("movement", "a", "f-x at 0504", "f-y at 0504", "s-x at 0505").play("select f-x")

    assert table.choices("infiltrate") == {"0405", "0605"}
    assert table.play("add f-y").choices("infiltrate") == set()
    assert table.play("plot; via 0503").choices("infiltrate") == set()


@rule("9.1")
def test_a_stack_that_is_left_next_to_the_enemy_is_warned_of_its_attack():
    table = during("movement", "a", "f-x at 0504", "f-y at 0508", "s-x at 0505").play("select f-y; move 0506")

    assert table.offer("done").confirm.startswith("Your units at 0504 are still next to the enemy")
    assert table.play("select f-x; move 0503").offer("done").confirm == ""
