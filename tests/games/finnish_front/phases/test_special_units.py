"""Entrenching, engineers and recon."""

import pytest

from tests.games.finnish_front.table import during, on, rule

SPECIAL = on("special-units")


@rule("16.1", "16.2", "23.1", "23.3")
@pytest.mark.parametrize(
    ("kind", "options", "roll", "dug"),
    [
        ("armor", {}, 3, True),
        ("supply", {}, 4, False),
        ("engineer", {}, 4, False),
        ("engineer", SPECIAL, 5, True),
        ("engineer", SPECIAL, 6, False),
    ],
)
def test_a_hex_gets_one_roll_to_dig_in(kind, options, roll, dug):
    table = during(
        "movement", "a", f"f-x {kind} at 0505", "f-y at 0505", "f-z at 0101", options=options, dice=[roll]
    )
    table.play("done; dig 0505")

    assert (table.world.dug_in(505), table.refused("dig 0505")) == (dug, "16.2")


@rule("16.1", "16.2", "16.5")
def test_only_activated_supplied_units_that_stay_put_can_dig():
    units = "f-x at 0101", "f-y at 0102", "f-2-div at 0104", "f-1-fort at 0105", "f-z at 0909"
    table = during("movement", "a", *units, areas={"axis supply": "0101"}).play("select f-y; move 0103; done")

    assert (table.choices("dig"), table.refused("dig 0105")) == ({"all", "0101"}, "16.5")


@rule("16.3")
@pytest.mark.parametrize(("relief", "kept"), [("0505", True), ("0503", False)])
def test_an_entrenchment_lasts_if_a_friend_is_there_when_the_sub_phase_ends(relief, kept):
    table = during("movement", "a", "f-x at 0505", "f-y at 0504", entrenched="0505")
    table.play(f"select f-x; move 0506; select f-y; move {relief}")

    assert (table.used("f-x"), table.used("f-y")) == (1, 1)
    assert bool(table.play("done").state.entrenched) == kept


def engineers(engineer="f-e engineer at 0404", **keys):
    return during("movement", "a", "f-x at 0503", engineer, **{"options": SPECIAL} | keys)


@rule("23.4")
@pytest.mark.parametrize(
    ("keys", "cost"),
    [({"terrain": {"rough": "0504"}}, 1), ({}, 1), ({"hexsides": {"lake": ["0503 0504"]}}, 2)],
)
def test_an_engineer_that_stays_put_takes_a_point_off_dear_ground(keys, cost):
    table = engineers(**keys).play("work f-e; select f-x; move 0504")

    assert (table.used("f-x"), table.refused("select f-e")) == (cost, "23.4")


@rule("23.4")
def test_the_engineer_must_be_activated_supplied_and_unmoved():
    tables = [
        engineers(options={}),
        engineers(supplied=False),
        engineers("f-e engineer 2nd at 0404"),
        engineers().play("select f-e; move 0405"),
    ]

    assert [table.choices("work") for table in tables] == [set()] * 4
    assert engineers(terrain={"rough": "0504"}).play("select f-x; move 0504").used("f-x") == 2


@rule("23.5")
@pytest.mark.parametrize(("roll", "seen"), [(3, {"s-x"}), (4, set())])
def test_recon_looks_two_hexes_and_shows_the_scout(roll, seen):
    units = "f-x at 0503", "f-scout 1-3-4 ski at 0503", "s-x at 0505", "s-y at 0506"
    table = during("movement", "a", *units, entrenched="0505 0506", options=SPECIAL, dice=[roll])
    assert table.refused("scout f-x") == "23.5"
    table.play("scout f-scout")

    assert {piece.id for piece in table.view.scene.pieces} & {"s-x", "s-y"} == seen
    assert ("scout" in table.log("soviet"), table.step) == (True, "Movement")


@rule("23.5")
def test_who_can_scout():
    units = [f"f-{kind} {kind} at 0503" for kind in ("ski", "light", "commando", "cavalry")]

    assert during("movement", "a", *units, "s-x at 0505", options=SPECIAL).choices("scout") == {
        "f-ski",
        "f-light",
        "f-commando",
    }
    assert during("movement", "a", *units, "s-x at 0505").step == "Movement"
