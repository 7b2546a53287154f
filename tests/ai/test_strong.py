from collections import Counter
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

import hexfront
from hexfront import BadInput
from hexfront.ai.autoplay import bots_for, play_actions
from hexfront.ai.evaluator import Evaluator, features_of
from hexfront.ai.parameters import shifted, tunable_parameters
from hexfront.ai.players import make_player
from hexfront.ai.playouts import mirrored
from hexfront.ai.search import Search
from hexfront.ai.strong import Strong
from hexfront.ai.weights import shipped_weights
from hexfront.engine.dice import D6, Dice
from hexfront.engine.registry import all_rules
from hexfront.engine.strategy import Plan
from hexfront.lab.simulation import play_out

GAMES = [name for name, rules in all_rules().items() if rules.strategy]
WITH_SECRETS = {
    "freezing-inferno": {"options": {"technology": "on", "weather": "on"}},
    "winter-war": {"options": {"fog-of-war": "on"}},
    "fighting-formations": {"scenario": "run-for-the-ford"},
    "finnish-front": {},
}


def is_planning(game):
    strategy, side = game.rules.strategy, game.to_move
    return game.rules.turn(game.world) and strategy.plans(game.world.copy(), side, strategy.start)


@cache
def planning(name, secrets=False, skip=0):
    """A game at the start of a stage, after so many others."""
    game = hexfront.new_game(name, seed=4, **(WITH_SECRETS[name] if secrets else {}))
    stages = set()
    for _ in play_actions(game, bots_for(game, "basic")):
        if is_planning(game):
            stages.add(game.rules.strategy.stage(game.world))
            if len(stages) > skip:
                return game
    raise AssertionError("The game ended too soon.")


def search_for(game, hurry=lambda: False):
    weights = shipped_weights(game.rules, game.setup.scenario)
    seat = game.seat(game.to_move)
    return Search(game.rules.strategy, weights, game.sides, seat, Random(1), hurry)


def plan_of(game, effort=0.01):
    bot = Strong(game.rules, 7, effort)
    return bot.choose(game.seat(game.to_move)), bot.script.sequel(), bot.plan


@pytest.mark.parametrize("skip", [0, 1])
@pytest.mark.parametrize("name", GAMES)
def test_neither_secrets_nor_the_dice_to_come_change_its_plan(name, skip):
    game = planning(name, True, skip)
    twin = game.copy()
    twin.world = game.guess(game.to_move, 99).world
    assert twin.world.dice != game.world.dice
    assert name == "freezing-inferno" or twin.world.state != game.world.state

    assert plan_of(twin) == plan_of(game)
    assert plan_of(game)[2] is not None


def test_the_search_finds_the_one_plan_that_is_far_better():
    game = planning("freezing-inferno", skip=2)
    strategy = game.rules.strategy
    suicidal = replace(strategy.start, least_attack=-99, hunger=-30, exposure=-3, hq_exposure=-3)
    plans = [Plan("charge", suicidal), Plan("fight well", strategy.start)]

    assert search_for(game).best(game.world, plans, 0.5).aim == "fight well"


def test_its_work_grows_with_the_effort_and_ends_when_it_is_told_to_move():
    game = planning("fighting-formations")
    strategy, work = game.rules.strategy, {}
    plans = strategy.plans(game.world.copy(), game.to_move, strategy.start)
    for effort, hurried in (1, False), (4, False), (4, True):
        search = search_for(game, lambda hurried=hurried: hurried)
        best = search.best(game.world, plans, effort)
        work[effort, hurried] = search.work

    assert 3 * work[1, False] < work[4, False] < 4 * strategy.work(game.world)
    assert work[4, True] == 0
    assert best == plans[0]


@pytest.mark.parametrize("name", GAMES)
def test_its_scripts_play_a_whole_game_under_every_option_and_the_evaluator_follows(name):
    rules = all_rules()[name]
    options = {option.name: list(option.values)[-1] for option in rules.options}
    game = hexfront.new_game(name, options=options, seed=3)
    evaluator = Evaluator(rules.strategy, shipped_weights(rules, game.setup.scenario), game.sides[0])
    names, stages = set(features_of(rules.strategy, game.world)), set()

    def watch(game):
        if (stage := rules.strategy.stage(game.world)) not in stages:
            stages.add(stage)
            assert set(features_of(rules.strategy, game.world)) == names
            assert 0 <= evaluator.chance(game.world) <= 1
            assert 0 <= rules.strategy.progress(game.world) <= 1

    play_out(game, bots_for(game, "strong:0"), watch)

    sign = {game.sides[0]: 1, game.sides[1]: -1, None: 0}[game.result.winner]
    assert (rules.strategy.margin(game.world) > 0) == (sign > 0) or not sign
    assert evaluator.chance(game.world) == (1 + sign) / 2


@pytest.mark.parametrize("name", GAMES)
def test_the_shipped_weights_fit_the_features_and_parameters_of_today(name):
    rules = all_rules()[name]
    for scenario in rules.scenarios:
        game, weights = hexfront.new_game(name, scenario.id), shipped_weights(rules, scenario.id)
        assert set(weights.features) <= set(features_of(rules.strategy, game.world))
        assert all(
            type(weights.parameters_for(rules.strategy, side)) is type(rules.strategy.start)
            for side in game.sides
        )
    assert shipped_weights(rules, rules.scenarios[0].id).features


@pytest.mark.parametrize("name", GAMES)
def test_each_game_has_an_easy_player_and_three_exploits_with_a_legal_first_move(name):
    game = planning(name)
    assert list(game.rules.strategy.exploits) == ["rush", "raid", "turtle"]
    for player in ("easy", *game.rules.strategy.exploits):
        assert make_player(player, game.rules, 1).choose(game.seat(game.to_move)) in game.legal_actions()


@pytest.mark.parametrize("effort", ["", "ten", "-1", "1e3", "nan", "1001", "١"])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(BadInput, match="from 0 to 1,000"):
        make_player(f"strong:{effort}", all_rules()[GAMES[0]], 0)


def test_mirrored_dice_are_high_where_the_others_are_low():
    dice, totals = Dice.seeded(1), Counter()
    twin = mirrored(dice)
    for _ in range(60):
        (face, dice), (other, twin) = dice.roll(D6), twin.roll(D6)
        totals[face + other] += 1
    assert totals == {7: 60}


def test_a_scale_is_multiplied_and_any_other_parameter_is_added_to():
    parameters = all_rules()["freezing-inferno"].strategy.start
    after = shifted(parameters, {"cover": -2, "least_attack": -2})

    assert 0 < after.cover < parameters.cover / 2
    assert after.least_attack == parameters.least_attack - 3
    assert "focus" not in tunable_parameters(type(parameters))
