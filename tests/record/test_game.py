import copy

import pytest

import hexfront
from hexfront import IllegalAction
from hexfront.record.saves import dumps, loads
from tests.duel import Shot, played


def test_undo_goes_back_through_a_run_of_own_actions():
    game = played()
    start = game.view("red")
    game.apply_all("move 0102; end")
    game.undo()
    game.undo()
    assert game.view("red") == start


@pytest.mark.parametrize("actions", [(), ("shoot",)], ids=["reveal", "roll"])
def test_undo_stops_at_what_was_learned_even_after_a_reload(actions):
    game = played(*actions)
    for each in (game, loads(dumps(game))):
        with pytest.raises(IllegalAction, match="a roll, a draw, a reveal"):
            each.undo()


def test_a_reload_does_not_open_the_way_past_a_choice_that_was_taken_back():
    game = played("end", "move 0202")
    with pytest.raises(IllegalAction, match="other side"):
        game.undo("red")
    game.undo("blue")
    for each in (game, loads(dumps(game))):
        with pytest.raises(IllegalAction, match="other side's choice"):
            each.undo("red")


def test_an_offer_of_several_parts_is_played_whole_or_not_at_all():
    game = played()
    before = dumps(game)
    with pytest.raises(IllegalAction, match=r"moves once.*\(2\)"):
        game.apply_all("move 0102; move 0103")
    assert dumps(game) == before


def test_a_crash_in_the_rules_changes_nothing(monkeypatch):
    game = played()
    before = dumps(game)
    monkeypatch.setattr(Shot, "run", lambda step, world: world.roll(range(6)) / 0)
    with pytest.raises(ZeroDivisionError):
        game.apply("shoot")
    assert dumps(game) == before


def test_notation_may_be_typed_loosely_and_is_recorded_exactly():
    assert played("  MOVE   102 ").history()[-1].action == "move 0102"


def test_a_secret_line_is_for_its_side_until_the_end():
    game = played()
    assert [line.text for line in game.log("red")] == ["You hide at 0101."]
    assert game.log(None) == []
    while game.result is None:
        game.apply("shoot")
    assert [line.text for line in game.log(None)[:2]] == ["You hide at 0101.", "You hide at 0201."]


def test_a_side_may_act_out_of_turn_only_where_the_step_allows():
    game = hexfront.new_game("duel")
    game.apply("hide 0202", "blue")
    assert (game.to_move, game.history()[-1].side) == ("red", "blue")
    with pytest.raises(IllegalAction, match="waiting for Red"):
        played().apply("shoot", "blue")


def test_a_long_game_can_be_deep_copied():
    game = played(*["end"] * 3000)
    twin = copy.deepcopy(game)
    twin.apply("end")
    assert (len(game.history()), len(twin.history())) == (3004, 3005)
