"""Indexes and short cuts in the rule code, against the plain way, through random games."""

from random import Random

import hexfront
from hexfront.games.winter_war.rules.supply import finnish_area, served_from


def worlds(name, seed):
    game, random = hexfront.new_game(name, seed=seed), Random(seed)
    while actions := game.legal_actions():
        game.apply(random.choice(actions))
        if game.result is None:
            yield game.world


def test_the_finnish_front_knows_which_hexes_are_full():
    for front in worlds("finnish-front", 0):
        stacks = {int(at): len(ids) for at, ids in front.state.stacks.items()}

        assert front.full == front.grid.set_of(
            at for at in stacks if stacks[at] >= front.terrain_costs.limit[at]
        )


def test_winter_war_supplies_the_finns_from_the_places_that_they_control():
    for number, war in enumerate(worlds("winter-war", 0)):
        if number % 20 == 0:
            places = war.grid.members(war.board.finnish_places)
            sources = war.grid.set_of(at for at in places if war.controls("finnish", at))

            assert finnish_area(war) == served_from(war, "finnish", sources)
