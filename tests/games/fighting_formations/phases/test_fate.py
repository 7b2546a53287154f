import re

import pytest

from tests.games.fighting_formations.shooting import SHAKEN, aiming, asset_order
from tests.games.fighting_formations.table import ordered, position, rule

DUEL = ("rifles at 0505", "grenadiers at 0502")


@rule("9", "9.1")
def test_fate_cancels_a_roll_before_it_counts_and_changes_hands():
    table = aiming(*DUEL, ask_fate=True, dice=[9, 9, 1, 1, 10, 10]).play("fire 0502 he; keep")
    assert (table.to_move, table.hit("g1")) == ("german", "")
    table.play("reroll")
    assert table.to_move == table.state.fate == "american"
    assert (table.play("keep").hit("g1"), table.state.fate) == ("", "american")


@rule("9.1")
def test_fate_can_go_back_and_forth_on_one_roll():
    table = aiming(*DUEL, ask_fate=True, dice=[9, 9, 1, 1, 4, 5]).play("fire 0502 he; reroll; reroll")
    assert table.state.fate == "german"
    assert "Attack total 19," in table.view.prompt.text


@rule("9.1")
def test_drawing_a_marker_is_no_roll():
    table = aiming(*DUEL, ask_fate=True, dice=[9, 9, 1, 1, SHAKEN]).play("fire 0502 he; keep; keep")
    assert (table.hit("g1"), table.step) == ("shaken", "React")


@rule("9.1", "35.63")
def test_only_the_last_roll_can_spend_a_unit():
    table = ordered("american move", "rifles at 0506", DUEL[1], ask_fate=True, dice=[1, 1, 5, 5, 9, 9])
    assert (
        not table.play("select a1; step 0505; select g1; fire 0505 he; reroll; keep; keep").unit("g1").spent
    )


@rule("9.1")
def test_fate_rolls_one_die_of_the_reseeding_again():
    table = position(*DUEL, cubes=[1], initiative=5, ask_fate=True, dice=[3, 4, 9, *[5] * 8])
    table.play("cube 1; pass; keep; reroll; keep").play("; ".join(["keep"] * 8))
    assert table.state.cubes == (3, *[5] * 8, 9)


@rule("9.2")
@pytest.mark.parametrize("holder", ["american", "german"])
def test_the_holder_of_fate_wins_a_tie(holder):
    table = position(*DUEL, cubes=[1], initiative=5, fate=holder, turn=1, terms={"last_turn": 1})
    assert table.play("cube 1; pass").game.result.winner == holder


def marked(table, label):
    return [each.hex for each in table.view.scene.markers if each.label == label]


def rolling(table):
    return [each.id for each in table.view.scene.pieces if "ROLL" in [badge.text for badge in each.badges]]


@rule("9.1", "26.2")
@pytest.mark.parametrize("face", range(1, 21))
def test_the_spotting_round_is_shown_where_it_landed(face):
    table = asset_order("american", "mortars", "rifles at 0505", ask_fate=True, dice=[face])
    table.play("play mortars barrage; target 0502")
    shown = marked(table, "Spotting round")
    assert shown == re.findall(r"barrage falls on (\d{4})", table.play("keep").log())


@rule("9.1", "21.12/reseed")
def test_a_cube_is_shown_on_the_row_that_was_rolled():
    table = position("rifles at 0505", cubes=[1], initiative=5, ask_fate=True, dice=[7, 3]).play(
        "cube 1; pass"
    )
    rows = []
    for answer in ("reroll", "keep"):
        rows.append([rung.number for rung in table.view.scene.panels[0].ladder if rung.cubes])
        table.play(answer)
    assert rows == [[7], [3]]


@rule("9.1")
def test_the_piece_that_rolled_is_marked():
    stack = ("grenadiers at 0502", "grenadiers at 0502")
    table = aiming("rifles at 0505", *stack, ask_fate=True, dice=[5, 5, 9, 9, 9, 9]).play("fire 0502 he")
    assert [rolling(table.play("keep")) for _ in range(3)] == [["g1"], ["g2"], []]
    table = asset_order("american", "mortars", "rifles at 0505", *stack, ask_fate=True, dice=[20])
    table.play("play mortars barrage; target 0503; keep; strike g2")
    assert (rolling(table), marked(table, "Under fire")) == (["g2"], ["0502"])
