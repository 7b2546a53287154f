import pytest
from msgspec.structs import replace

from hexfront.ai.search import Candidate
from hexfront.ai.shared_search import best_rated, is_search_due, proposal, ratings
from hexfront.engine.plans import Budget
from tests.ai.test_strong import GAMES, planning


@pytest.mark.parametrize("name", GAMES)
def test_a_search_is_due_until_there_is_a_plan_for_this_stage(name):
    game = planning(name)
    plan = proposal(game, game.to_move, 1, 0.02, 1.0, bool)

    plans = None, plan, replace(plan, stage="an earlier one")
    assert [is_search_due(game.rules, game.world, game.to_move, each) for each in plans] == [
        True,
        False,
        True,
    ]


@pytest.mark.parametrize("name", ["freezing-inferno", "fighting-formations"])
@pytest.mark.parametrize("patience", [0, 3])
def test_all_plans_get_the_same_playouts_even_when_it_is_hurried(name, patience, monkeypatch):
    game, asked = planning(name), []
    monkeypatch.setattr(type(game.rules.strategy), "budget", lambda *_: Budget(50, 0, 20), raising=False)
    plan = proposal(game, game.to_move, 1, 0.02, 1.0, bool)

    def hurry():
        asked.append(True)
        return len(asked) > patience

    first, second = ratings(game, game.to_move, [plan, plan], 1, 10, 1.0, hurry)

    assert first == second
    assert len(first.values) == patience // 2


def test_the_playouts_of_all_processes_outweigh_the_scores():
    def rated(gap):
        return [Candidate("usual", 0.1, [0.0] * 10), Candidate("rival", 0.0, [gap] * 10)]

    assert best_rated([rated(-0.1), rated(0.5)]) == "rival"
    assert best_rated([rated(0.1), rated(-0.5)]) == "usual"
    assert best_rated([[Candidate("poor", 0.0), Candidate("good", 0.1)]]) == "good"
