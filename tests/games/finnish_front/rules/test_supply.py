"""Supply lines, and what hangs on them."""

import pytest

from hexfront.games.finnish_front.rules.supply import supplied_area
from tests.games.finnish_front.table import THAW, during, position, rule

TRUNK = ["0101 0102 0103 0104 0105 0106"]


def strip(**keys):
    return {"size": (1, 20), "areas": {"axis supply": "0101", "soviet supply": "0101"}} | keys


def rows(side, *units, **keys):
    """Those that are in supply, on a strip with a source at its top."""
    world = position(*units, cup=["a"], **strip(**keys)).world
    return [at % 100 for at in world.grid.members(supplied_area(world, side)) if at < 200]


@rule("14.2", "14.3", "14.4", "14.5", "14.14", "14.15", "21.41")
@pytest.mark.parametrize(
    ("keys", "axis", "soviet"),
    [
        ({}, 5, 4),
        ({"terrain": {"mountain": "0102 0103 0104"}}, 5, 4),
        ({"roads": TRUNK}, 10, 9),
        ({"roads": ["0101 0102 0103"], "rails": ["0103 0104 0105 0106"]}, 10, 9),
        ({"roads": ["0102 0103 0104 0105 0106"]}, 5, 4),
        ({"roads": TRUNK, "turn": THAW}, 5, 4),
        ({"rails": TRUNK, "turn": THAW}, 10, 9),
        ({"terrain": {"lake": "0102"}, "hexsides": {"river": ["0103 0104"]}}, 5, 4),
        ({"terrain": {"sea": "0103"}}, 2, 4),
        ({"hexsides": {"sea": ["0102 0103"]}}, 2, 4),
        ({"regions": {"sweden": "0103"}}, 2, 2),
        ({"regions": {"norway": "0103"}}, 5, 2),
    ],
)
def test_how_far_a_line_reaches(keys, axis, soviet):
    assert (max(rows("axis", **keys)), max(rows("soviet", **keys))) == (axis, soviet)


@rule("14.3", "14.4", "9.1")
def test_a_line_may_begin_in_an_enemy_zone_but_not_pass_one_even_with_a_friend_there():
    assert rows("axis", "s-x at 0204", "f-x at 0103", roads=TRUNK, size=(2, 20)) == [1, 2, 3]


@rule("14.2", "14.12")
def test_a_source_in_an_enemy_zone_feeds_only_its_own_hex_and_never_the_enemy():
    assert rows("axis", "s-x at 0102") == [1]
    assert rows("axis", "f-x at 0101", areas={"soviet supply": "0101"}) == []


@rule("14.6", "14.10", "14.11", "14.13", "14.14")
def test_a_supply_unit_with_a_line_is_a_source_for_its_whole_side():
    assert max(rows("axis", "f-a-log at 0105")) == 9
    assert max(rows("axis", "f-a-log at 0106")) == 5
    assert max(rows("axis", "f-a-log at 0105", "g-aokn-log at 0109")) == 13
    table = during("movement", "36th", "f-a-log at 0105", "g-169-div at 0109", **strip())
    assert not table.state.units["g-169-div"].halved
    assert table.play("done; done").where("f-a-log") == "0105"


@rule("14.1", "14.7")
def test_movement_is_halved_with_its_fraction_for_the_whole_sub_phase():
    road = ["0105 0106 0107 0108 0109 0110 0111"]
    table = during("movement", "a", "f-x 4-2-5 at 0110", **strip(roads=road)).play("select f-x")
    assert (min(table.choices("move")), table.refused("move 0104")) == ("0105", "14.7")

    table = during("movement", "a", "f-x at 0106", **strip()).play("select f-x; plot; via 0105")
    assert min(table.choices("via")) == "0104"


@rule("14.9")
def test_a_unit_may_march_out_of_supply():
    table = during("movement", "a", "f-x at 0105", **strip()).play("select f-x")

    assert "Out of supply" in table.offer("move 0109").detail
    assert table.play("move 0109").where("f-x") == "0109"


@rule("14.8")
@pytest.mark.parametrize(("source", "supplied"), [("axis supply", "s-x"), ("soviet supply", "f-x")])
def test_combat_supply_is_checked_for_both_sides(source, supplied):
    table = during("combat", "a", "f-x at 0505", "s-x at 0506", areas={source: "0505 0506"})

    assert table.state.battle.unsupplied == (supplied,)


@rule("14.1", "13.8", "21.16", "17.4")
@pytest.mark.parametrize(
    ("unit", "at", "box"),
    [
        ("s-x", "0104", "refit"),
        ("s-x", "0105", "dead"),
        ("s-3-arm", "0104", "dead"),
        ("s-1-part", "0115", "refit"),
    ],
)
def test_where_the_eliminated_go(unit, at, box):
    table = during(
        "reinforcement",
        "7th",
        *(f"{id_} at {at}" for id_ in (unit, "s-y", "s-z")),
        **strip(terrain={"swamp": at}),
    )

    assert table.play(f"lose {unit}").where(unit) == box


@rule("17.4")
def test_partisans_are_always_in_supply():
    table = during("movement", "n", "s-1-part at 0110", **strip()).play("select s-1-part")

    assert (max(table.choices("move")), table.offer("move 0115").detail) == ("0115", "")
