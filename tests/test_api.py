"""The public API's contract, for every installed game."""

import json
import pickle
from random import Random

import pytest

import hexfront
from hexfront import BadInput, IllegalAction
from hexfront.engine.registry import all_rules
from hexfront.record.saves import dumps
from tests import duel

POSITION = 'game = "duel"\ndice = [6]\nplaces = { red = 101, blue = 203 }\n'


@pytest.fixture(autouse=True)
def duel_installed():
    with duel.installed():
        yield


@pytest.fixture(params=[*all_rules(), "duel"])
def name(request):
    return request.param


def play(game, actions=100_000):
    random = Random(1)
    for _ in range(actions):
        if game.to_move is None:
            break
        assert game.result is None
        game.apply(str(random.choice(game.legal_actions())))
    return game


def test_a_whole_game_and_its_save(name, tmp_path):
    game = play(hexfront.new_game(name, seed=1))
    assert game.result.winner in (*game.sides, None)
    assert game.result.level
    assert not any(game.legal_actions(side) for side in (*game.sides, None))
    with pytest.raises(IllegalAction, match="over"):
        game.apply("end")
    game.save(str(tmp_path / "game.json"))
    resumed = hexfront.load(tmp_path / "game.json")
    assert resumed.result == game.result
    assert [json.loads(json.dumps(resumed.view(side))) for side in game.sides] == list(
        map(game.view, game.sides)
    )


def test_a_seed_repeats_and_no_seed_does_not(name):
    assert dumps(play(hexfront.new_game(name, seed=5), 300)) == dumps(
        play(hexfront.new_game(name, seed=5), 300)
    )
    assert hexfront.new_game(name).world.dice != hexfront.new_game(name).world.dice


def test_a_copy_goes_its_own_way(name):
    game = play(hexfront.new_game(name, seed=1), 3)
    before, twin = dumps(game), play(game.copy(), 200)
    assert dumps(game) == before != dumps(twin)
    assert dumps(play(game, 200)) == dumps(twin)


def test_undo(name):
    game = hexfront.new_game(name, seed=1)
    before = dumps(game)
    game.apply(game.legal_actions()[0])
    game.undo()
    assert dumps(game) == before
    with pytest.raises(IllegalAction, match="nothing to undo"):
        game.undo()


@pytest.mark.parametrize("action", ["", "fly me to the moon", None, 7, ["end"], b"end"])
def test_an_illegal_action_changes_nothing_and_says_what_to_try(name, action):
    game = hexfront.new_game(name, seed=1)
    before = dumps(game)
    with pytest.raises(IllegalAction, match=r"is not possible now.*Try"):
        game.apply(action)
    assert dumps(game) == before


@pytest.mark.parametrize("method", ["legal_actions", "view", "scene", "log", "seat"])
def test_an_unknown_side(method):
    with pytest.raises(BadInput, match=r"Unknown side 'reed'\. Did you mean 'red'"):
        getattr(hexfront.new_game("duel"), method)("reed")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "dual"}, "Unknown game 'dual'. Did you mean 'duel'"),
        ({"game": None}, "Unknown game None"),
        ({"scenario": "endless"}, "scenario 'endless'.*short, long"),
        ({"options": {"rain": "on"}}, "option 'rain'.*wind"),
        ({"options": {"wind": "gale"}}, "wind value 'gale'.*off, on"),
        ({"options": ["wind"]}, "must be a mapping"),
        ({"seed": 1.5}, "whole number, not 1.5"),
        ({"pack": 3}, "3 is not a path"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, message):
    with pytest.raises(BadInput, match=message):
        hexfront.new_game(**{"game": "duel"} | arguments)


def test_a_switch_takes_a_boolean():
    assert hexfront.new_game("duel", options={"wind": True}).setup.options == {"wind": "on"}


@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_a_position_forces_its_dice(mark, line_end):
    game = hexfront.from_position(mark + POSITION.replace("\n", line_end))
    game.apply("shoot")
    assert [(piece.hex, piece.strength) for piece in game.scene(None).pieces] == [("0203", 1), ("0101", 3)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "missing required field `game`"),
        (POSITION + "phase = ", "cannot be read.*end of document"),
        (POSITION + "seed = 'one'", r"\$\.seed"),
        (POSITION + "seed = " + "9" * 5000, "cannot be read"),
        (POSITION + "# \ud800", "cannot be read"),
        (POSITION + "x = " + "[" * 5000, "cannot be read"),
        (POSITION + "tables.hit = ''", "Unknown table 'hit'"),
        (POSITION.replace("101", "201"), "impossible: red is astray"),
        (POSITION + "#" * 200_000, "limit of 200,000 characters"),
        (POSITION.encode(), "TOML text"),
    ],
    ids=range(10),
)
def test_a_bad_position_names_the_cause(text, message):
    with pytest.raises(BadInput, match=message):
        hexfront.from_position(text)


@pytest.mark.parametrize("game_id", all_rules())
def test_a_game_can_be_pickled_for_another_process(game_id):
    game, random = hexfront.new_game(game_id, seed=1), Random(1)
    for _ in range(80):
        game.apply(random.choice(game.legal_actions()))
    twin = pickle.loads(pickle.dumps(game))
    assert twin.legal_actions() == game.legal_actions()
    assert twin.view(game.sides[0]) == game.view(game.sides[0])
