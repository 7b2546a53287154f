from collections import Counter

import pytest

from hexfront.games.fighting_formations.rules.losses import hit
from hexfront.lab.conformance.probe import loaded_dice
from tests.games.fighting_formations.shooting import PANICKED, PINNED, aiming, cited
from tests.games.fighting_formations.table import ordered, position, rule

SURE_HIT = [10, 10, 1, 1]


def cup(table, id_):
    """How many markers of each row the unit could draw."""
    sizes = []

    def drawn(place):
        world = table.world.copy()
        world.dice = loaded_dice(lambda faces: sizes.append(len(faces)) or place)
        hit(world, world.state.units[id_])
        return world.state.units[id_].hit

    drawn(0)
    return Counter(map(drawn, range(sizes[0])))


def full_set(table):
    return Counter({row: marker.count for row, marker in enumerate(table.world.components.hits)})


@rule("5", "5.1")
@pytest.mark.parametrize(
    ("target", "face"), [("grenadiers", "panicked"), ("pak-40", "panicked"), ("scout-car", "stunned")]
)
def test_vehicles_read_the_tank_face(target, face):
    table = aiming("rifles at 0505", f"{target} at 0502", dice=[*SURE_HIT, PANICKED])
    assert table.play("fire 0502 he").hit("g1") == face


@rule("5", "5.3")
def test_the_cup_holds_the_markers_that_are_not_on_the_map():
    units = ("rifles at 0505 shattered active", "grenadiers at 0502 shattered", "grenadiers at 0503")
    table = position(*units, order="american rally", dice=[9, 9])
    assert cup(table, "g2") == full_set(table) - Counter({5: 2})
    assert cup(table.play("rally a1"), "g2") == full_set(table) - Counter({5: 1})


@rule("5")
def test_an_empty_cup_gets_another_set():
    hits = position().world.components.hits
    marked = [f"rifles at 0505 {each.soldier.name}" for each in hits for _ in range(each.count)]
    table = position(*marked, "grenadiers at 0502")
    assert cup(table, "g1") == full_set(table)


@rule("5.2")
@pytest.mark.parametrize(
    ("marker", "moves", "fires"),
    [
        ("shaken", True, True),
        ("pinned", False, True),
        ("suppressed", True, False),
        ("panicked", False, False),
    ],
)
def test_what_a_marker_bars_in_an_assault(marker, moves, fires):
    table = ordered("american assault", f"rifles at 0505 {marker}", "rifles at 0909", "grenadiers at 0502")
    table.play("select a1")
    assert (bool(table.choices("step")), "aim a1" in table.legal) == (moves, fires)


@rule("3.31", "5.2", "5.3", "34.16")
def test_a_squad_that_is_hit_again_is_gone_and_its_marker_is_free():
    table = aiming("rifles at 0505", "grenadiers at 0502 pinned", dice=SURE_HIT).play("fire 0502 he")
    assert (table.at("0502"), table.state.points) == ([], 1)
    assert cup(table, "a1") == full_set(table)


@rule("3.31", "34.16", "22.1")
def test_a_platoon_that_is_hit_again_leaves_two_squads_that_do_not_roll():
    units = ("rifles at 0505 active", "rifles at 0909 active", "pak-40-platoon at 0502 se pinned spent")
    table = position(*units, order="american fire", dice=SURE_HIT).play("select a1; fire 0502 he")
    squads = [(each.type, each.facing, each.spent, table.hit(each.id)) for each in table.world.stack(502)]
    assert squads == [("pak-40", 2, True, "pinned"), ("pak-40", 2, True, "")]
    assert (len(cited(table, "34.15")), table.state.points) == (1, 2)


@rule("3.31", "35.62")
def test_the_squads_of_a_moving_platoon_go_on_with_its_movement_points():
    units = ("rifles-platoon at 0506 shaken", "mg-42 at 0502", "mg-42 at 0602")
    table = ordered("american move", *units, dice=SURE_HIT)
    table.play("select a1; step 0505; select g1; fire 0505 he")
    assert table.choices("select") == {"g2"}
    table.play("decline; step 0504")
    assert (table.at("0504"), table.used("a1"), table.used("a2")) == (["rifles", "rifles"], 2, 2)


@rule("3.31")
@pytest.mark.parametrize(("firer", "still_to_fire"), [("a1", {"a2"}), ("a2", {"a1", "a3"})])
def test_the_squads_have_a_shot_only_if_the_platoon_had(firer, still_to_fire):
    units = ("rifles-platoon at 0505 shaken", "rifles at 0505", "mg-42 at 0502")
    table = ordered("american fire", *units, dice=[1, 1, 5, 5, 1, 1, 10, 10, PINNED])
    table.play(f"select {firer}; fire 0502 he; select g1; fire 0505 he")
    assert table.choices("select") == still_to_fire
