"""What the bot remembers of the enemy's position never changes its plans."""

import pytest

import hexfront
from hexfront.ai.autoplay import bots_for, play_actions
from hexfront.games.freezing_inferno.bots.basic import Basic
from hexfront.games.freezing_inferno.phases.actions import Actions


@pytest.mark.parametrize("modules", [False, True])
def test_it_plans_as_a_bot_with_no_memory_would(modules):
    options = {"weather": modules, "technology": modules}
    game = hexfront.new_game("freezing-inferno", options=options, seed=2)
    remembering, compared = Basic(0), 0
    for _ in play_actions(game, bots_for(game, "basic")):
        world, side = game.world, game.to_move
        if side is None or world.state.round > 3:
            break
        if isinstance(world.steps[-1], Actions):
            assert remembering.best_task(world, side) == Basic(0).best_task(world, side)
            compared += 1
    assert compared > 50
