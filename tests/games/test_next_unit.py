"""The table's "Next unit" plays any offer that says that it only selects, so none of them may spend."""

from random import Random

import pytest
from msgspec.structs import asdict

import hexfront
from hexfront.engine.registry import all_rules

SELECTION = {"group"}  # the fields of a state that only say what is in hand


def lasting(game):
    return {name: value for name, value in asdict(game.world.state).items() if name not in SELECTION}


@pytest.mark.parametrize("name", all_rules())
def test_an_offer_that_only_selects_changes_nothing_else(name):
    game, random, tried = hexfront.new_game(name, seed=1), Random(1), 0
    for _ in range(600):
        if (side := game.to_move) is None:
            break
        legal = game.legal_actions()
        offers = [offer for offer in game.table_view(side).offers if offer.only_selects]
        for offer in random.sample(offers, min(2, len(offers))):
            after = game.copy()
            after.apply_all(offer.action, side)
            assert (after.to_move, lasting(after), after.log(side)) == (side, lasting(game), game.log(side))
            assert after.undo_depth()
            tried += 1
        game.apply(next((each for each in ("ready", "suggest") if each in legal), random.choice(legal)))
    assert tried > 20
