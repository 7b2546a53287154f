"""A game that nobody looks at is played in place. It must turn out just like one that is watched."""

import copy
import pickle
from random import Random

import pytest

import hexfront
from hexfront import BadInput
from hexfront.engine.registry import all_rules
from hexfront.engine.world import World
from hexfront.record import game as game_module
from hexfront.record import history
from hexfront.record.saves import dumps, loads


def play(game, count, look=lambda game: None):
    random = Random(count)
    for _ in range(count):
        if not (actions := game.legal_actions()):
            break
        game.apply(random.choice(actions))
        look(game)
    return game


def twins(name="freezing-inferno", count=60, options=None):
    """The same game twice: not looked at, and looked at after each action."""
    unwatched, watched = (hexfront.new_game(name, options=options, seed=5) for _ in range(2))
    return play(unwatched, count), play(watched, count, hexfront.Game.undo_depth)


@pytest.mark.parametrize("name", all_rules())
@pytest.mark.parametrize("value", [0, -1])
def test_the_game_is_the_same_whether_or_not_it_is_watched(name, value):
    options = {each.name: [*each.values][value] for each in all_rules()[name].options}
    unwatched, watched = twins(name, 5000, options)
    assert unwatched.result == watched.result is not None
    assert dumps(unwatched) == dumps(watched)


def test_few_entries_are_written_until_they_are_asked_for(monkeypatch):
    written, entry_for = [], history.entry_for
    monkeypatch.setattr(history, "entry_for", lambda *given: written.append(given) or entry_for(*given))
    game = play(hexfront.new_game("freezing-inferno", seed=5), 100)
    assert len(written) < 10
    assert len(game.history()) == len(written) == 100


@pytest.mark.parametrize("take", [hexfront.Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_left_alone_by_later_play(take):
    unwatched, watched = twins()
    kept = take(unwatched)
    play(unwatched, 50)
    assert (kept.legal_actions(), dumps(kept)) == (watched.legal_actions(), dumps(watched))


def test_a_long_game_can_be_pickled_with_all_that_undo_can_reach():
    game = hexfront.new_game("freezing-inferno", seed=1)
    lay_outs = [action for action in game.legal_actions() if action.startswith("suggest")]
    for number in range(700):
        game.apply(lay_outs[number % 2])
    assert game.undo_depth() == 700
    twin = pickle.loads(pickle.dumps(game))
    assert dumps(twin) == dumps(game)
    for each in (game, twin):
        each.undo(), each.undo(), each.undo()
    assert dumps(twin) == dumps(game)


def test_a_world_that_was_handed_out_never_changes():
    unwatched, watched = twins()
    world = unwatched.world
    play(unwatched, 50)
    assert (world.state, world.steps) == (watched.world.state, watched.world.steps)


def test_undo_goes_back_into_the_run():
    games = twins(count=12)
    for game in games:
        game.undo()
    assert dumps(games[0]) == dumps(games[1])


def test_an_action_that_fails_half_way_changes_nothing(monkeypatch):
    unwatched, watched = twins()
    settle = World.settle

    def interrupted(world):
        monkeypatch.setattr(World, "settle", settle)
        world.state.units.clear()
        raise KeyboardInterrupt

    monkeypatch.setattr(World, "settle", interrupted)
    with pytest.raises(KeyboardInterrupt):
        unwatched.apply(unwatched.legal_actions()[0])
    assert (unwatched.legal_actions(), dumps(unwatched)) == (watched.legal_actions(), dumps(watched))


def test_a_run_never_outgrows_its_save(monkeypatch):
    monkeypatch.setattr(game_module, "MAX_SAVE_BYTES", limit := 6 * 2**20)
    game = hexfront.new_game("freezing-inferno", seed=1)
    lay_outs = [action for action in game.legal_actions() if action.startswith("suggest")]
    with pytest.raises(BadInput, match="has grown"):
        for number in range(10_000):
            game.apply(lay_outs[number % 2])
    assert len(save := dumps(game)) < limit
    assert loads(save).legal_actions() == game.legal_actions()
