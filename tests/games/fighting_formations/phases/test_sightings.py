"""Sighting markers and what they hide (6)."""

import pytest

from tests.games.fighting_formations.table import ordered, position, rule


def works(table):
    return [(work.kind, f"{work.hex:04}") for work in table.state.works.values()]


@rule("6.2", "6.3")
@pytest.mark.parametrize(("defence", "left"), [([4, 3], ["s1"]), ([3, 3], [])])
def test_a_marker_has_a_morale_of_13_and_a_hit_reveals_it(defence, left):
    table = ordered(
        "american fire", "rifles at 0505", sightings=["german dummy at 0502"], dice=[5, 5, *defence]
    )

    assert list(table.play("select a1; fire 0502 he").state.sightings) == left


@rule("6.52", "6.3")
def test_revealed_units_are_fresh_and_spared_by_the_attack():
    hidden = ["german hidden at 0502 grenadiers"]
    table = ordered("american fire", "rifles at 0505", sightings=hidden, dice=[10, 10, 1, 1])

    table.play("select a1; fire 0502 he")

    assert (table.at("0502"), table.hit("g1"), table.game.world.dice.cast) == (["grenadiers"], "", 4)


@rule("6.3", "6.4")
@pytest.mark.parametrize("order", ["move", "advance"])
def test_an_adjacent_enemy_reveals_and_that_cannot_be_undone(order):
    markers = [
        "german dummy at 0503",
        "german wire at 0604",
        "german dummy at 0502",
        "american dummy at 0404",
    ]
    table = ordered(f"american {order}", "rifles at 0505", sightings=markers).play("select a1; step 0504")

    assert (list(table.state.sightings), works(table)) == (["s3", "s4"], [("wire", "0604")])
    assert table.game.undo_depth() == 0


@rule("6.3", "30.1")
def test_the_owner_reveals_a_unit_and_activates_it():
    table = position(
        order="german move", sightings=["german hidden at 0505 grenadiers", "american dummy at 0101"]
    )
    assert table.legal == {"begin", "reveal s1"}

    assert table.play("reveal s1; activate g1; begin; select g1; step 0504").units == {"g1": "0504"}


@rule("6.3", "4.2")
def test_an_ambush_is_sprung_in_the_window_for_op_fire():
    table = ordered("american move", "rifles at 0506", sightings=["german hidden at 0502 mg-42"])

    table.play("select a1; step 0505; reveal s1; select g1")

    assert "fire 0505 he" in table.legal


@rule("6.4", "6.5", "6.51", "6.52")
def test_a_hidden_group_appears_facing_as_its_owner_likes():
    table = position(sightings=["german hidden at 0505 pak-40 stug bunker mg-42-platoon"]).play("reveal s1")
    assert len(table.choices("face")) == 6

    table.play("face ne; face sw")

    found = {unit.type: (unit.inside, unit.facing) for unit in table.state.units.values()}
    assert found == {"pak-40": ("w1", 1), "stug": ("", 4), "mg-42-platoon": ("", None)}
    assert (table.state.sightings, table.state.works["w1"].facing) == ({}, 1)


@rule("6.3")
def test_a_revealed_unit_uncovers_the_enemys_markers_beside_it():
    markers = ["german hidden at 0505 grenadiers", "american hidden at 0504 rifles", "german dummy at 0503"]

    assert position(sightings=markers).play("reveal s1").state.sightings == {}


@rule("6.4", "7")
@pytest.mark.parametrize("kind", ["wire", "roadblock"])
def test_a_revealed_barrier_eliminates_wheels_in_its_hex(kind):
    units = "scout-car-platoon at 0505", "stug at 0505", "grenadiers at 0505"
    table = position(*units, sightings=[f"german {kind} at 0505"]).play("reveal s1")

    assert (table.at("0505"), table.state.points, works(table)) == (
        ["grenadiers", "stug"],
        6,
        [(kind, "0505")],
    )


@rule("6.4")
def test_wheels_that_are_revealed_in_wire_are_eliminated_too():
    table = position(sightings=["german hidden at 0505 scout-car"], fortifications=["wire at 0505"])

    assert (table.play("reveal s1").units, table.step) == ({}, "TakeCube")


@rule("aid/mines", "6.4")
def test_revealed_mines_go_in_or_next_to_the_hex_and_spare_a_unit_until_it_leaves():
    table = ordered("american move", "rifles at 0505", sightings=["german mines at 0503"], dice=[1, 1])
    table.play("select a1; step 0504")
    assert (table.to_move, len(table.choices("lay"))) == ("german", 7)

    table.play("lay 0504")
    assert (works(table), table.world.dice.cast) == ([("mines", "0504")], 0)

    assert table.play("step 0505").world.dice.cast == 2
