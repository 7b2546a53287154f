"""Stacking limits, and the order of a stack."""

from tests.games.finnish_front.table import always, during, rule

SWAMP = {"swamp": "0505"}  # holds two
THREE = "f-2-div at 0505", "g-169-div at 0505", "f-x battalion at 0504"


@rule("8.1", "8.2", "8.7", "5.6", "21.33")
def test_the_owner_loses_the_excess_when_the_sub_phase_ends():
    table = during("movement", "a", *THREE, terrain=SWAMP).play("select f-x; move 0505")
    assert "0505" in table.offer("done").confirm
    assert table.play("done").choices("lose") == {"f-2-div", "g-169-div", "f-x"}

    assert (table.play("lose f-2-div").where("f-2-div"), table.at("0505")) == ("refit", ["g-169-div", "f-x"])


@rule("8.2")
def test_a_full_hex_can_be_passed_through_at_no_extra_cost():
    table = during("movement", "a", *THREE, terrain=SWAMP).play(
        "select f-x; plot; via 0505; via 0506; cancel"
    )

    assert (table.used("f-x"), table.play("done").where("f-x")) == (3, "0506")


@rule("8.2")
def test_the_other_sides_stacks_are_checked_too():
    table = during("reinforcement", "7th", *THREE[:2], "f-x at 0505", terrain=SWAMP)

    assert (table.to_move, table.step) == ("axis", "Overstack")


@rule("8.3", "8.4", "18.8")
def test_enemy_units_close_a_hex_and_markers_do_not():
    table = during(
        "movement", "n", "s-x at 0503", "f-x at 0502", "f-1-air at 0505", "s-y at 0505", terrain=SWAMP
    )
    assert table.play("select s-x").refused("move 0502") == "8.3"

    assert table.play("plot; via 0504; cancel").where("s-x") == "0504"
    full = during(
        "movement", "n", "s-x at 0504", "f-1-air at 0505", "s-y at 0505", terrain=SWAMP, entrenched="0505"
    )
    assert full.play("select s-x; move 0505; done").at("0505") == ["s-y", "s-x"]
    assert "overstacking" not in full.log()


@rule("8.5")
def test_units_that_go_together_each_pay_their_own_way():
    table = during("movement", "a", "f-x at 0504", "f-y armor at 0504", "f-z at 0101", terrain=SWAMP)
    assert table.play("select f-x").refused("add f-z") == "8.5"
    table.play("add f-y; move 0505")

    assert (table.used("f-x"), table.used("f-y")) == (2, 4)


@rule("8.6")
def test_the_owner_chooses_the_top_unit_and_an_entrenchment_hides_all():
    def seen(table):
        return {piece.id for piece in table.game.scene("soviet").pieces} & {"f-x", "f-y"}

    table = during("movement", "a", "f-x at 0505", "f-y at 0505", "f-2-div at 0101", "f-4-div at 0101")
    assert (seen(table), table.play("arrange").choices("top")) == ({"f-x"}, {"f-y"})
    assert seen(table.play("top f-y")) == {"f-y"}
    assert seen(during("movement", "a", "f-x at 0505", entrenched="0505")) == set()


@rule("8.6")
def test_the_log_does_not_name_a_unit_that_goes_from_under_one_stack_to_another():
    table = during("movement", "a", "f-x at 0505", "f-y 9-2-4 at 0505", "f-z at 0506").play(
        "select f-y; move 0506"
    )

    assert "An Axis unit moves from 0505 to 0506." in table.log("soviet")
    assert ("9-2-4" in table.log("soviet"), "9-2-4" in table.log("axis")) == (False, True)


@rule("7.8")
def test_a_retreat_costs_no_movement_points():
    table = during(
        "combat",
        "n",
        "s-x at 0102",
        "f-x 4-2-1 at 0103",
        size=(1, 9),
        terrain={"mountain": "0104"},
        tables=always("DW"),
    )
    while table.where("f-x") == "0103":
        table.play(min(table.legal))

    assert (table.where("f-x"), table.used("f-x")) == ("0104", 0)
