"""The factors of a unit (3)."""

import pytest

from hexfront.games.fighting_formations.rules import shots
from tests.games.fighting_formations.table import ordered, position, rule
from tests.games.fighting_formations.walks import moving


def aiming(*units, **keys):
    return ordered("american fire", *units, **keys).play("select a1")


@rule("3", "3.1", "3.2", "3.3")
def test_counters_are_of_three_types_and_two_sizes():
    types = position().world.types
    found = {id_: (each.kind, each.mobility, each.arc, each.squads) for id_, each in types.items()}

    assert found["rifles-platoon"] == ("infantry", "leg", "", 3)
    assert found["gun-57"] == ("gun", "leg", "strict", 1)
    assert found["greyhound"] == ("vehicle", "wheel", "loose", 1)
    assert (types["towed-57"].fire, list(types["sherman"].defence)) == ({}, ["ap"])


@rule("3.21", "3.25")
@pytest.mark.parametrize(("ammo", "hit"), [("he", "g1"), ("ap", "g2")])
def test_each_firepower_harms_only_its_own_defense(ammo, hit):
    table = aiming("sherman at 0505", "grenadiers at 0503", "stug at 0503", dice=[10, 10, 1, 1, 0])

    table.play(f"fire 0503 {ammo}")

    assert [id_ for id_ in table.units if table.hit(id_)] == [hit]


@rule("3.22")
def test_each_firepower_reaches_three_times_its_own_range():
    table = aiming("engineers at 0509", *(f"marder at 050{row}" for row in (6, 5, 3, 2)))

    assert table.choices("fire") == {"0506 ap", "0506 he", "0505 he", "0503 he"}


@rule("3.23")
@pytest.mark.parametrize(("die", "spent"), [(4, True), (5, False)])
def test_a_die_within_the_rate_of_fire_spends_a_reacting_unit(die, spent):
    table = moving("rifles at 0505", "grenadiers at 0501", dice=[die, 5, 10, 10])

    assert table.play("step 0504; select g1; fire 0504 he").unit("g1").spent == spent


@rule("3.25")
def test_fire_from_the_flank_meets_the_lower_defense():
    world = position("panther at 0505 n").world

    assert [next(shots.defenders(world, origin, 505, "ap", False))[1] for origin in (502, 508)] == [20, 13]


@rule("3.26")
@pytest.mark.parametrize(("unit", "can"), [("quad-50", True), ("gun-57", False)])
def test_only_a_loose_arc_fires_to_the_flank_without_a_pivot(unit, can):
    table = aiming(f"{unit} at 0505 n", "grenadiers at 0507")

    assert ("fire 0507 he" in table.legal, "fire 0507 he s" in table.legal) == (can, True)
