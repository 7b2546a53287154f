"""The quick ways to answer a rule question agree with the slow ones, all through random games."""

from itertools import product
from random import Random

import pytest

import hexfront
from hexfront.games.fighting_formations import RULES
from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.games.fighting_formations.bots.staff import Staff
from hexfront.games.fighting_formations.phases.moving import Moving
from hexfront.games.fighting_formations.rules import groups, movement, shots


@pytest.fixture(scope="module", params=[each.id for each in RULES.scenarios])
def worlds(request):
    """All are kept, so that a copy which changed an earlier world's index would show."""
    game, random, found = hexfront.new_game(RULES.id, request.param, seed=2), Random(2), []
    while len(found) < 1500 and (actions := game.legal_actions()):
        game.apply("ready" if "ready" in actions else random.choice(actions))
        found.append(game.world)
    return found


def test_the_indexes_follow_the_state(worlds):
    for world in worlds:
        units, works = world.state.units.values(), world.state.works.values()
        assert world.stacks == {u.hex: tuple(each for each in units if each.hex == u.hex) for u in units}
        for at in {work.hex for work in (*works, *worlds[-1].state.works.values())}:
            assert world.works_at(at) == tuple(work for work in works if work.hex == at)


def test_a_group_is_offered_each_step_that_no_rule_refuses(worlds):
    moving = [world for world in worlds if world.steps and isinstance(world.steps[-1], Moving)]
    assert moving
    for world in moving:
        group = world.group()
        around = world.board.grid.neighbours[group[0].hex]
        allowed = [to for to in around if not movement.refuse_step(world, group, to)]
        assert list(groups.destinations(world, group)) == allowed


def test_a_unit_is_rated_the_same_with_its_army_as_alone(worlds):
    """The players rate like units and like shots only once."""
    fighting = [world for world in worlds if world.to_move and not world.state.placing][::40]
    assert fighting
    for world, order in product(fighting, ("fire", "advance", "move")):
        together = Staff(world, world.to_move, FormationsParameters())
        alone = {u.id: Staff(world, u.side, FormationsParameters())._gain(order, u) for u in together.units}
        assert together.gains(order) == alone


def test_defence_is_the_same_from_every_hex_unless_direction_matters(worlds):
    for world in worlds[::100]:
        for at, ammo in product(world.stacks, ("he", "ap")):
            around = world.board.grid.neighbours[at]
            ways = {tuple(shots.defenders(world, origin, at, ammo, op=False)) for origin in around}
            assert len(ways) == 1 or shots.direction_matters(world, at)
