"""The indexes and quick listings give what the plain way gives, all through random games."""

from random import Random

import pytest

import hexfront
from hexfront.games.freezing_inferno.constants import KINDS, SIDES
from hexfront.games.freezing_inferno.phases.activation import Activation
from hexfront.games.freezing_inferno.rules.activation import refuse_activation, selectable
from hexfront.games.freezing_inferno.rules.airports import flight_distance, free_airfields, refuse_airfield
from hexfront.games.freezing_inferno.rules.flight import way_home
from hexfront.games.freezing_inferno.rules.regroup import refuse_share
from hexfront.games.freezing_inferno.rules.reinforcements import refuse_replenishment, replenishable


def worlds(seed):
    game = hexfront.new_game("freezing-inferno", options={"weather": True}, seed=seed)
    random = Random(seed)
    while actions := game.legal_actions():
        game.apply(random.choice(actions))
        if game.result is None:
            yield game.world


@pytest.mark.parametrize("seed", range(3))
def test_it_lists_just_the_shares_that_can_get_somewhere(seed):
    listed = 0
    for world in worlds(seed):
        step = world.steps[-1]
        if isinstance(step, Activation) and not step.sending and getattr(step, "plotted", None) is None:
            unit = step.active(world)
            sendings = (
                type(step)(step.side, unit.id, False, part)
                for part in range(1, unit.strength + 1)
                if not refuse_share(unit, part)
            )
            useful = [each.sending for each in sendings if each.join_hexes(world) or each.split_hexes(world)]

            assert world.legal_values(step.side, "send") == useful
            listed += len(useful)
    assert listed


@pytest.mark.parametrize("side", SIDES)
def test_the_indexes_follow_the_units(side):
    for world in list(worlds(0))[::7]:
        units = [unit for unit in world.state.units.values() if unit.side == side]
        fields = [at for at in world.board.airport_at if not refuse_airfield(world, side, at)]

        assert world.units_of(side) == units
        for kind in KINDS:
            assert world.units_of(side, kind) == [unit for unit in units if unit.kind == kind]
        assert selectable(world, side) == [unit for unit in units if not refuse_activation(world, unit)]
        assert replenishable(world, side) == [
            unit.id for unit in units if not refuse_replenishment(world, unit)
        ]
        assert free_airfields(world, side) == tuple(fields)
        for plane in world.units_of(side, "fighter")[:1]:
            at, fields = units[-1].hex, free_airfields(world, side, plane)
            if fields:
                assert way_home(world, plane, at) == min(flight_distance(world, at, to) for to in fields)
