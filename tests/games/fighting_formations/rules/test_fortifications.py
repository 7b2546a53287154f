"""Wire, roadblocks, mines, and the fortifications that shelter (7, player aid)."""

import pytest

from tests.games.fighting_formations.table import ordered, rule
from tests.games.fighting_formations.walks import MOVERS, cost, moving

SHAKEN, PINNED = 0, 8  # draws from the cup


@rule("7", "aid/wire", "aid/roadblock")
@pytest.mark.parametrize(
    ("kind", "entering", "leaving"),
    [
        ("wire", ["aid/wire", 2, "aid/wire"], ["aid/wire", 1]),
        ("roadblock", [2, "aid/roadblock", "aid/roadblock"], [1, "aid/roadblock"]),
    ],
)
def test_barriers_halt_one_kind_slow_another_and_bar_wheels(kind, entering, leaving):
    assert [cost(unit, fortifications=[f"{kind} at 0504"]) for unit in MOVERS] == entering
    here = [f"{kind} at 0505", "entrenchments at 0505"]
    assert [cost(unit, fortifications=here) for unit in MOVERS[:2]] == leaving


@rule("aid/wire", "aid/roadblock", "31.1")
@pytest.mark.parametrize("kind", ["wire", "roadblock"])
def test_an_advance_passes_a_barrier_but_not_on_wheels(kind):
    tables = [
        moving(f"{unit} at 0505", order="advance", fortifications=[f"{kind} at 0504"]) for unit in MOVERS
    ]

    assert ["step 0504" in table.legal for table in tables] == [True, True, False]


@rule("aid/mines")
@pytest.mark.parametrize("order", ["move", "advance"])
def test_each_mines_marker_attacks_each_unit_that_enters_and_nothing_hinders_it(order):
    dice = [6, 6, 1, 10, 3, 10, SHAKEN, 1, 1]
    keys = {"fortifications": ["mines at 0504"] * 2, "smoke": "0504", "dice": dice}
    table = moving("rifles at 0505", "rifles at 0505", order=order, **keys).play("add a2; step 0504")

    assert (table.hit("a1"), table.hit("a2"), table.world.dice.cast) == ("shaken", "", len(dice))
    assert len(table.state.works) == 2


@rule("aid/mines", "35")
@pytest.mark.parametrize(("draw", "at"), [(SHAKEN, "0504"), (PINNED, "0505")])
def test_mines_attack_on_the_way_out_and_can_stop_the_unit_there(draw, at):
    table = moving("rifles at 0505", fortifications=["mines at 0505"], dice=[9, 9, draw])
    assert table.offer("step 0504").detail == "Mines will attack."

    assert table.play("step 0504").units["a1"] == at


@rule("aid/mines", "35", "4.34")
def test_a_unit_that_mines_eliminate_captures_nothing():
    keys = {"fortifications": ["mines at 0504"], "command": ["german at 0504"], "dice": [9, 9]}
    table = moving("rifles at 0505 shaken", **keys).play("step 0504")

    assert (table.units, list(table.state.commands), table.step) == ({}, ["c1"], "TakeCube")


@rule("aid/shelters", "7")
@pytest.mark.parametrize("order", ["advance", "assault", "move"])
def test_a_unit_enters_for_nothing_and_is_out_when_it_moves_on(order):
    table = moving("rifles at 0505", "grenadiers at 0501", order=order, fortifications=["bunker at 0505"])

    table.play("enter a1")
    assert (table.unit("a1").inside, table.used("a1"), table.to_move) == ("w1", 0, "american")

    assert table.play("step 0506").unit("a1").inside == ""


@rule("aid/shelters")
@pytest.mark.parametrize(
    "units",
    [
        ["stuart at 0505"],
        ["rifles-platoon at 0505", "bazooka at 0505 inside"],
        ["bazooka at 0505", "rifles-platoon at 0505 inside"],
        ["rifles at 0505", "grenadiers at 0505 inside"],
        ["gun-57 at 0505 s"],
    ],
)
def test_who_cannot_enter(units):
    table = moving(*units, order="advance", fortifications=["pillbox at 0505 n"])

    assert table.refused("enter a1") == "aid/shelters"


@rule("aid/shelters")
def test_a_gun_turns_to_enter_a_pillbox_and_cannot_turn_inside():
    table = moving("gun-57 at 0505 s", fortifications=["pillbox at 0505 ne"]).play("pivot ne; enter a1")
    assert table.refused("pivot n") == "aid/shelters"

    assert table.play("leave a1; pivot n").used("a1") == 2


@rule("aid/shelters", "4.2")
def test_a_unit_leaves_at_any_time_but_enters_only_in_an_order_to_move():
    units = "rifles at 0505", "grenadiers at 0101 inside"
    table = ordered("american fire", *units, fortifications=["entrenchments at 0505", "bunker at 0101"])

    table.game.apply("leave g1", "german")

    assert table.unit("g1").inside == ""
    assert not table.play("select a1").choices("enter")
