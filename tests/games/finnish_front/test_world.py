"""The world's indexes agree with its state, all through random games."""

from random import Random
from typing import get_args

import pytest

import hexfront
from hexfront.games.finnish_front.constants import SIDES, STRIKE
from hexfront.games.finnish_front.state import Box


def worlds(seed):
    game, random = hexfront.new_game("finnish-front", seed=seed), Random(seed)
    while actions := game.legal_actions():
        yield game.world
        game.apply(random.choice(actions))


@pytest.mark.parametrize("seed", range(2))
def test_the_indexes_agree_with_the_state(seed):
    # All are played first, so that a world which shares an index with a later one is caught too.
    for world in list(worlds(seed))[::5]:
        grid, limit, units = world.grid, world.terrain_costs.limit, world.state.units
        sizes = {int(at): len(ids) for at, ids in world.state.stacks.items()}

        assert world.overstacked == grid.set_of(at for at in sizes if sizes[at] > limit[at])
        for side in SIDES:
            own = [unit for unit in units.values() if world.counter(unit).side == side]
            land = [unit for unit in own if world.counter(unit).command]
            strikes = [unit.hex for unit in own if unit.hex and world.counter(unit).type == STRIKE]

            assert world.occupied[side] == grid.set_of(unit.hex for unit in land if unit.hex)
            assert world.hidden(side) == [unit for unit in land if unit.hex and not world.shown(unit)]
            assert set(grid.members(world.interdicted(side))) == {
                near for at in strikes for near in (at, *grid.neighbours[at])
            }
            for box in get_args(Box):
                assert world.boxed(side, box) == [unit for unit in land if unit.box == box]
