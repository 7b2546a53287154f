"""The High Command Table, withdrawals and full commitment."""

import pytest

import hexfront
from tests.games.finnish_front.table import Table, position, rule

KEMI = {"regions": {"finland": "0101"}, "places": ["0101 town Kemi"]}
MOBILE = "s-1-arm at 0101", "s-198-mot at 0102", "s-5-abn at 0103", "s-14-div at 0104", "s-kar-arm at 0105"


def event(total, *units, dice=(), **keys):
    dice = [0, total // 2, total - total // 2, *dice]
    return position(*units, cup=["high-command", "tfo"], dice=dice, **keys).play("draw")


@rule("6.1", "6.2", "6.1/quiet")
def test_a_quiet_result_ends_the_phase():
    table = event(7)

    assert "High Command: all is quiet." in table.log()
    assert (table.to_move, table.step) == ("soviet", "Draw")


@rule("6.1/other-fronts", "6.2", "13.6")
def test_other_fronts_take_a_small_mobile_unit_of_the_side_that_the_roll_names():
    table = event(12, "s-gr-bde at 0101", "s-4-mar at 0102", "s-14-div at 0103", "s-x 1-1-0 brigade at 0104")
    assert (table.to_move, table.choices("withdraw")) == ("soviet", {"s-gr-bde", "s-4-mar"})
    assert table.refused("withdraw s-14-div") == "13.6"

    assert (table.play("withdraw s-4-mar").where("s-4-mar"), table.step) == ("withdrawn", "Draw")


@rule("6.1/intelligence", "15.2")
def test_intelligence_examines_up_to_three_stacks():
    units = [f"s-{name}{row} at 010{row}" for row in range(1, 5) for name in "xy"]
    table = event(3, *units, "s-14-div at 0105")
    assert table.refused("examine 0105") == "6.1/intelligence"
    table.play("examine 0101; examine 0102; examine 0103")

    assert ("y3" in table.log("axis"), "y4" in table.log("axis"), table.step) == (True, False, "Draw")
    assert not table.world.shown(table.state.units["s-y1"])


@rule("6.1/replacements")
def test_replacements_refit_a_unit_of_any_command_at_once():
    table = event(4, boxes={"refit": ["f-2-div"]}, refit_points={"finnish": 1}, **KEMI)
    table.play("refit f-2-div; place 0101")

    assert (table.where("f-2-div"), table.state.purses["axis"], table.step) == ("0101", 0, "Draw")


@rule("6.1/offensive", "6.2")
def test_an_offensive_is_an_extra_phase_with_a_shift():
    table = event(5, "f-cav-jg at 0505")
    assert table.refused("with luftflotte") == table.refused("with 18th") == "6.1/offensive"
    table.play("with tfo")
    assert (table.choices("select"), table.state.offensive) == ({"f-cav-jg"}, 1)

    assert (table.play("done; done").state.offensive, table.state.cup) == (0, ("tfo",))
    assert event(9).play("decline").step == "Draw"


@rule("6.1/contingency", "13.1", "13.5", "13.7", "21.23")
def test_a_contingency_unit_is_drawn_blind_and_placed_at_once():
    pool = {"contingency": ["g-opnk-navy", "f-200-rgt", "s-ogk-arm"]}
    table = event(6, boxes=pool, dice=[1], **KEMI).play("take f-200-rgt; place 0101")

    assert (table.where("f-200-rgt"), table.step) == ("0101", "Draw")
    assert event(6, boxes=pool, dice=[0]).where("g-opnk-navy") == "ready"
    assert event(6, boxes=pool, dice=[1]).where("f-200-rgt") == "due"
    assert "pool is empty" in event(8).log()


@rule("21.12", "13.6")
def test_the_july_withdrawal_takes_a_die_roll_of_mobile_divisions():
    table = position(*MOBILE, phase="turn", turn=2, dice=[2])
    assert table.choices("withdraw") == {"s-1-arm", "s-198-mot", "s-5-abn"}
    table.play("withdraw s-5-abn; withdraw s-1-arm")

    assert (table.where("s-1-arm"), table.where("s-198-mot"), table.step) == ("withdrawn", "0102", "Draw")


@rule("21.22", "13.6", "21.4")
def test_finns_withdraw_from_the_map_before_the_refit_box_and_do_not_count_as_dead():
    units = "f-2-div at 0101", "f-6-div at 0102", "g-163-div at 0103", "f-2-bde at 0104"
    table = position(*units, phase="turn", turn=7, boxes={"refit": ["f-4-div", "f-8-div"]})

    assert (table.where("f-2-div"), table.where("f-6-div")) == ("withdrawn", "withdrawn")
    assert table.choices("withdraw") == {"f-4-div", "f-8-div"}
    assert (table.play("withdraw f-4-div").step, table.state.fallen) == ("Draw", ())
    assert position(*units, phase="turn", turn=7).step == "Draw"


@rule("28.1")
def test_full_commitment_draws_every_turn_from_july_and_pools_the_withdrawn():
    keys = {"phase": "turn", "options": {"commitment": "both"}, "boxes": {"contingency": ["g-opnk-navy"]}}
    assert position(**keys).where("g-opnk-navy") == "contingency"
    table = position(*MOBILE, turn=2, dice=[6, 0, 0], areas={"east edge": "0909"}, **keys)

    assert (table.where("g-opnk-navy"), table.where("s-5-abn")) == ("ready", "contingency")
    assert table.legal == {"take s-1-arm"}


@rule("28.1")
def test_under_full_commitment_the_contingency_event_gives_refit_points():
    table = event(8, committed=["soviet"], boxes={"contingency": ["s-ogk-arm"]}, dice=[4])

    assert (table.state.purses["soviet"], table.where("s-ogk-arm")) == (9, "contingency")


@rule("28.2")
@pytest.mark.parametrize(
    ("answers", "sides"), [("commit; decline", ("axis",)), ("decline; commit", ("soviet",))]
)
def test_each_side_chooses_unseen(answers, sides):
    table = Table(hexfront.new_game("finnish-front", options={"commitment": "choice"}, seed=1))
    first, second = answers.split("; ")

    assert "commitment" not in table.play(first).log("soviet")
    assert table.play(second).state.committed == sides
