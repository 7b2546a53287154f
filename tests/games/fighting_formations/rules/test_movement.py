"""Advance, Assault and Move (31, 32, 35)."""

import pytest

from hexfront.games.fighting_formations.rules.cover import cover
from tests.games.fighting_formations.table import ordered, rule
from tests.games.fighting_formations.walks import moving


def steps(table):
    return {words.split()[0] for words in table.choices("step")}


@rule("35", "35.1", "3.24")
def test_a_unit_spends_its_speed_and_has_no_minimum_move():
    table = moving("rifles at 0509", terrain={"rough": "0503"})
    table.play("step 0508; step 0507; step 0506; step 0505; step 0504")

    assert table.refused("step 0503") == "35.1"
    assert table.play("step 0604").step == "TakeCube"
    assert (
        moving("howitzer-105 at 0505", terrain={"rough": "0504"}, levels={"1": "0504"}).why_not("0504")
        == "35.1"
    )


@rule("35")
def test_a_far_hex_is_refused_with_its_reason():
    table = moving("stuart at 0509", terrain={"woods": "0507"}, size=(9, 40))

    assert [table.why_not(at) for at in ("0506", "0507", "0540")] == [None, "aid/woods", "35.1"]
    assert table.refused("step 0506") == "35"


@rule("35", "31.1", "5.2")
@pytest.mark.parametrize("order", ["move", "advance"])
def test_a_unit_whose_marker_bars_moving_neither_steps_nor_pivots(order):
    table = moving("rifles at 0505", "sherman at 0505 stalled", order=order).play("add a2")

    assert table.refused("step 0504") == table.refused("pivot s") == "5.2"


@rule("35.2", "35.21", "3.1", "3.4")
def test_guns_and_vehicles_go_only_ahead_or_back_and_infantry_anywhere():
    assert len(steps(moving("rifles at 0505"))) == 6
    assert steps(moving("gun-57 at 0505 ne")) == steps(moving("sherman at 0505 sw")) == {"0605", "0406"}
    assert moving("sherman at 0505").refused("step 0605") == "35.21"
    assert moving("rifles at 0505").refused("pivot n") == "3.4"


@rule("35.21", "35.22")
@pytest.mark.parametrize(("to", "used"), [("0504", 1), ("0506", 3)])
@pytest.mark.parametrize(("turn", "facing"), [("", 0), (" left", 5), (" right", 1)])
def test_each_step_brings_a_free_turn_before_op_fire_and_reverse_costs_triple(to, used, turn, facing):
    table = moving("sherman at 0505", "pak-40 at 0501").play(f"step {to}{turn}")

    assert (table.used("a1"), table.unit("a1").facing, table.step) == (used, facing, "React")


@rule("35.23")
def test_a_pivot_to_any_side_costs_one_and_draws_op_fire():
    table = moving("sherman at 0505", "pak-40 at 0501")
    assert table.choices("pivot") == {"ne", "se", "s", "sw", "nw"}

    table.play("pivot s")

    assert (table.used("a1"), table.unit("a1").facing, table.step) == (1, 3, "React")


@rule("35", "35.1")
def test_the_members_of_a_group_pay_their_own_costs():
    table = moving("rifles at 0505", "greyhound at 0505", "stuart at 0505 s", terrain={"field": "0504"})

    table.play("add a2; add a3; step 0504 each; face ne; face se")

    assert [table.used(id_) for id_ in table.units] == [1.5, 2.5, 3]
    assert [table.unit(id_).facing for id_ in table.units] == [None, 1, 2]


@rule("35")
def test_a_group_starts_together_and_all_of_it_finishes_first():
    table = moving("rifles at 0505", "rifles at 0505", "rifles at 0504", "rifles at 0505")
    assert table.choices("add") == {"a2", "a4"}
    table.play("add a2; step 0504")
    assert table.refused("add a3") == "35"

    table.play("drop a2; step 0503; stop")
    assert (table.choices("select"), table.refused("select a3")) == ({"a2"}, "35")

    assert table.play("select a2; step 0604").used("a2") == 2
    assert table.play("stop").choices("select") == {"a3", "a4"}


@rule("35", "30.3")
def test_a_group_with_nothing_left_to_do_is_finished():
    table = moving("rifles at 0505", "rifles at 0505", order="advance").play("add a2; step 0504")

    assert table.step == "TakeCube"


@rule("35")
def test_op_fire_that_pins_a_unit_stops_it_at_once():
    table = moving("rifles at 0505", "grenadiers at 0501", dice=[10, 10, 1, 1, 8])

    table.play("step 0504; select g1; fire 0504 he")

    assert (table.hit("a1"), table.units["a1"], table.step) == ("pinned", "0504", "TakeCube")


@rule("31.2", "32.2", "35.4")
@pytest.mark.parametrize("enemy", ["0504", "0505"])
@pytest.mark.parametrize("order", ["advance", "assault", "move"])
@pytest.mark.parametrize(
    ("unit", "allowed", "section"),
    [("rifles", "advance", "31.2"), ("sherman", "assault", "32.2"), ("gun-57", "move", "35.4")],
)
def test_each_type_enters_and_leaves_melee_in_one_order_only(unit, allowed, section, order, enemy):
    table = moving(
        f"{unit} at 0505", f"grenadiers at {enemy}", order=order, fortifications=["entrenchments at 0505"]
    )

    assert ("step 0504" in table.legal) if order == allowed else (table.refused("step 0504") == section)


@rule("31", "31.1", "24.2")
def test_an_advance_is_one_hex_whatever_it_costs_and_draws_no_fire():
    keys = {"levels": {"4": "0504"}, "hexsides": {"stream": ["0505 0504"]}}
    table = moving("howitzer-105 at 0505", "grenadiers at 0503", order="advance", **keys)
    assert table.choices("step") == {"0504", "0506"}
    assert table.refused("step 0605") == table.refused("step 0503") == "31.1"

    table.play("step 0504")

    assert (table.to_move, table.choices("step"), len(table.choices("pivot"))) == ("american", set(), 5)


@rule("31.1")
def test_an_advance_turns_before_or_after_but_not_both_and_respects_impassable_ground():
    table = moving("sherman at 0505", order="advance", terrain={"woods": "0504"})
    assert table.refused("step 0504") == "aid/woods"
    assert table.play("pivot se").refused("pivot n") == "31.1"

    table.play("step 0606")

    assert (table.step, table.unit("a1").facing) == ("TakeCube", 2)


SHOT = "aim a1; area; fire 0101 he"


@rule("32", "32.1")
@pytest.mark.parametrize(
    ("actions", "at"),
    [
        ("step 0504; step 0503; step 0502", "0502"),
        (f"{SHOT}; step 0504; step 0503", "0503"),
        (f"step 0504; {SHOT}; step 0503", "0503"),
        (f"step 0504; step 0503; {SHOT}", "0503"),
    ],
)
def test_speed_six_assaults_three_hexes_or_two_and_a_shot(actions, at):
    table = moving("rifles at 0505", order="assault").play(actions)

    assert (table.units["a1"], table.step) == (at, "TakeCube")


@rule("32.1")
def test_half_speed_is_not_rounded_and_there_is_one_shot():
    crew = moving("us-crew at 0505", order="assault", terrain={"field": "0503"}).play("step 0504")

    assert "step 0503" in crew.legal
    assert moving("rifles at 0505", order="assault").play(SHOT).refused("aim a1") == "32.1"
    assert moving("rifles at 0505").refused("aim a1") == "32.1"


@rule("32.1", "5.2", "3.21")
def test_a_pinned_unit_can_still_fire_in_an_assault_but_not_a_suppressed_or_unarmed_one():
    assert moving("rifles at 0505 pinned", order="assault").legal == {"aim a1", "stop"}
    assert moving("rifles at 0505 suppressed", order="assault").refused("aim a1") == "5.2"
    assert moving("towed-57 at 0505", order="assault").refused("aim a1") == "3.21"


@rule("32.1", "32.3")
def test_the_assault_shot_is_at_minus_one_die_and_draws_op_fire_from_all():
    table = moving(
        "rifles at 0505", "grenadiers at 0502", "grenadiers at 0502", order="assault", dice=[1] * 4
    )

    table.play("aim a1; fire 0502 he; select g1; fire 0505 he")

    assert "2d8" in table.log()
    assert table.choices("select") == {"g2"}


@rule("24.6", "30.3")
def test_open_ground_exposes_a_unit_from_its_activation_until_it_has_finished():
    table = ordered("american move", "rifles at 0505", "rifles at 0505").play("select a1; step 0504; stop")

    assert [cover(table.world, table.unit(id_), 501)[0] for id_ in ("a1", "a2")] == [0, -1]


@rule("aid/unhook", "3.27")
def test_unhooking_costs_six_and_leaves_a_gun_that_draws_op_fire():
    table = moving("towed-57-platoon at 0505 se", "grenadiers at 0501").play("unhook a1")
    assert (table.at("0505"), table.unit("a1").facing, table.step) == (["gun-57-platoon"], 2, "React")

    assert table.play("decline").step == "TakeCube"


@rule("aid/unhook", "3.27")
def test_who_cannot_unhook():
    assert moving("towed-57 at 0505 rattled").refused("unhook a1") == "3.27"
    assert moving("towed-57 at 0505", order="advance").refused("unhook a1") == "aid/unhook"
    assert moving("sherman at 0505").refused("unhook a1") == "aid/unhook"
    assert moving("towed-57 at 0505", order="assault").play("pivot s").refused("unhook a1") == "35.1"


@rule("35.3")
def test_only_infantry_that_the_armor_could_cover_is_offered_its_shelter():
    table = moving("sherman at 0505", "rifles at 0505", "bazooka at 0505", "rifles-platoon at 0505")

    assert table.play("add a2; add a3; add a4").choices("shield") == {"a3"}
    assert table.play("shield a3").choices("shield") == {"a2"}


def test_a_group_is_named_with_its_numbers():
    table = moving("rifles at 0505", "rifles at 0505", "sherman at 0505").play("add a2; add a3; step 0504")

    assert "American group of 2 Rifles squads and Sherman squad: 0505 to 0504." in table.log()
