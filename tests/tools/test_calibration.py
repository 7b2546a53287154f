import pytest

import hexfront
from hexfront.ai.autoplay import bots_for, play_until
from hexfront.ai.review import reviewed
from tools.calibration import Rated, rated_positions, report


def test_it_rates_the_reviews_positions_for_the_side_to_move():
    game, running = (hexfront.new_game("fighting-formations", seed=1) for _ in range(2))
    play_until(game, bots_for(game, "basic"))

    positions, stages = list(rated_positions([running, game])), reviewed(game).stages

    assert {each.side: each.score for each in positions} == {
        side: float(side == game.result.winner) for side in game.sides
    }
    american = [each.next_chance if each.side == "american" else 1 - each.next_chance for each in positions]
    assert american == pytest.approx([each.chance for each in stages])


def test_each_side_has_its_own_bins():
    red = [Rated(game, "red", 0.7, 0.8, score) for game, score in enumerate([1, 1, 0.5, 0])]

    lines = list(report([*red, Rated(0, "blue", 1.0, 1.0, 0)]))

    assert lines[2].split() == ["80-100%", "100%", "0%", "1", "1"]
    assert "+10.0 points" in lines[3]
    assert lines[5].split() == ["60-80%", "70%", "62%", "4", "4"]
