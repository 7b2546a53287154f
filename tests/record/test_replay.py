"""`game.replay()`."""

from itertools import islice

import pytest

import hexfront
from hexfront.ai.autoplay import bots_for, play_actions, play_until
from hexfront.record import interventions
from hexfront.record.saves import dumps, loads

QUICK = "fighting-formations"


@pytest.mark.parametrize("name", ["freezing-inferno", "winter-war", "finnish-front", QUICK])
def test_each_moment_is_the_game_as_it_stood_also_after_a_save(name):
    game = hexfront.new_game(name, seed=1)
    lived = [game.copy(), *(each.copy() for each in islice(play_actions(game, bots_for(game, "basic")), 60))]

    moments = list(loads(dumps(game)).replay())

    assert len(moments) == len(lived)
    for moment, then in islice(zip(moments, lived, strict=True), 0, None, 6):
        assert moment.world.dice == then.world.dice
        assert moment.undo_depth() == then.undo_depth()
        for side in game.sides:
            assert (moment.view(side), moment.log(side)) == (then.view(side), then.log(side))


def test_playing_on_from_a_moment_changes_no_other():
    game = hexfront.new_game(QUICK, seed=1)
    play_until(game, bots_for(game, "random"), max_actions=30)
    entries, states = game.history(), [dumps(moment) for moment in game.replay()]

    for number, moment in enumerate(game.replay()):
        assert dumps(moment) == states[number]
        if number < len(entries):
            moment.apply(entries[number].action, entries[number].side)
            assert moment.history() == entries[: number + 1]
        game.apply(game.legal_actions()[0])

    assert number == len(entries)


def test_a_finished_games_moments_hide_what_was_hidden_then_and_keep_a_take_back():
    game = hexfront.new_game("freezing-inferno", seed=1)
    play_until(game, bots_for(game, "basic"), max_actions=1)
    hidden = game.view("finnish"), game.log("finnish")
    interventions.take_back(game, "soviet", 0)
    interventions.resign(game, "soviet")

    start, set_up, taken_back, over = game.replay()

    assert set_up.view("soviet")["scene"]["pieces"] != hidden[0]["scene"]["pieces"]
    assert (set_up.view("finnish"), set_up.log("finnish")) == hidden
    assert taken_back.view("soviet") == start.view("soviet")
    assert over.result == game.result


def test_a_seat_gets_no_past_and_no_true_dice_from_a_sample():
    game = hexfront.new_game(QUICK, seed=1)
    play_until(game, bots_for(game, "basic"), max_actions=30)
    sample = game.seat(game.to_move).sample(0)

    [only] = sample.replay()

    assert dumps(only) == dumps(sample)
    assert only.world.dice.key != game.world.dice.key
