"""The world's indexes stay true as units come, go and move, in each copy by itself."""

from random import Random

import hexfront
from hexfront.games.winter_war.constants import SIDES
from hexfront.games.winter_war.phases.movement import Movement
from hexfront.games.winter_war.rules.movement import refuse_moving
from hexfront.hexmap.paths_by_sets import union


def test_the_indexes_match_the_units_at_every_moment_and_after_later_play():
    game, random, worlds = hexfront.new_game("winter-war", seed=4), Random(4), []
    while actions := game.legal_actions():
        game.apply(random.choice(actions))
        worlds.append(game.world)
    assert worlds[-1].state.frozen
    for world in worlds[::7]:
        for side in SIDES:
            units = [unit for unit in world.units_of(side) if not unit.afloat]
            assert world.zone(side) == union([world.zone_from(unit) for unit in units])
            assert world.occupied[side] == world.grid.set_of(unit.hex for unit in units)
            assert all(unit in world.stack(unit.hex) for unit in units)


def test_the_selectable_units_follow_each_change_of_a_world_that_is_played_in_place():
    world, random, checked = hexfront.new_game("winter-war", seed=5).world.copy(), Random(5), 0
    while side := world.to_move:
        if isinstance(world.steps[-1], Movement) and world.state.phase == "movement":
            checked += 1
            assert world.legal_values(side, "select") == [
                unit.id
                for unit in world.state.units.values()
                if unit.side == side
                and not unit.afloat
                and (
                    not refuse_moving(world, unit)
                    or world.counter(unit).parts
                    or len(world.stack(unit.hex)) > 1
                )
            ]
        world.act(side, random.choice(world.legal(side)))
    assert checked > 100
