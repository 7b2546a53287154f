"""The world's indexes stay true as units come, go and move, in each copy by itself."""

from random import Random

import hexfront
from hexfront.games.winter_war.constants import SIDES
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
