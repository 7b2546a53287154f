"""One game of scripts whose parameters are changed at random, and what can be learned from it."""

from functools import partial
from random import Random
from typing import Any

from msgspec import Struct

from hexfront.ai.autoplay import MAX_ACTIONS
from hexfront.ai.evaluator import features_of
from hexfront.ai.parameters import random_steps, shifted
from hexfront.ai.players import make_player
from hexfront.ai.weights import Weights, strategy_of
from hexfront.engine.scripted_player import ScriptedPlayer
from hexfront.lab.batch import BatchSpec


class TrainingGame(Struct, frozen=True):
    steps: dict[str, dict[str, float]]  # by side: how each parameter was changed
    margin: float
    score: float  # of the first side: 1, ½ or 0
    luck: float  # of the first side, over the other's
    positions: list[tuple[float, dict[str, float]]]  # as each stage began: the progress, and the features
    opponent: str = ""  # the player of a side whose parameters were not changed


def play_training_game(spec: BatchSpec, weights: Weights, number: int) -> TrainingGame:
    """Two games in three are against `basic` or an exploit, so that the sides don't only learn each other."""
    random = Random(f"tune/{spec.seed}/{number}")
    game = spec.new_game(random.getrandbits(63))
    rules, world, sides = game.rules, game.world.copy(), game.sides
    strategy, steps, scripts = strategy_of(rules), {}, dict[str, Any]()
    opponent = ("basic", random.choice(list(strategy.exploits) or ["basic"]), "")[number // 2 % 3]
    for place, side in enumerate(sides):
        if opponent and number % 2 == place:
            scripts[side] = make_player(opponent, rules, random.getrandbits(63))
            assert isinstance(scripts[side], ScriptedPlayer)
        else:
            parameters = weights.parameters_for(strategy, side)
            steps[side] = random_steps(parameters, random)
            scripts[side] = strategy.script(random.getrandbits(63), shifted(parameters, steps[side]))
    stage, luck, positions = strategy.stage(world), 0.0, list[tuple[float, dict[str, float]]]()
    for _ in range(MAX_ACTIONS):
        if (mover := world.to_move) is None:
            winner = world.state.result.winner
            score = 0.5 if winner is None else float(winner == sides[0])
            return TrainingGame(steps, strategy.margin(world), score, luck, positions, opponent)
        if (now := strategy.stage(world)) != stage:
            stage = now
            positions.append((strategy.progress(world), features_of(strategy, world)))
        sample = partial(rules.guess, world, mover, 0)
        world.act(mover, scripts[mover].next_action(sample, mover, world.legal(mover)))
        for line in world.lines:
            if line.luck:
                luck += line.luck.edge if line.luck.side == sides[0] else -line.luck.edge
    raise RuntimeError(f"Game {number} is not over after {MAX_ACTIONS:,} actions")
