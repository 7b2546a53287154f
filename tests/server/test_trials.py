"""Short runs of the trials in tools/server_trials."""

import pytest

from hexfront import Game
from hexfront.engine.registry import all_rules
from hexfront.server.matches import client_state
from tools.server_trials import kills, leaks


def test_kills_lose_nothing_and_double_nothing(tmp_path):
    tally = kills.run(tmp_path, kills=2, seed=1, computer=False)

    assert tally["acknowledged"] > 0
    assert tally["stored, but not acknowledged"] + tally["neither stored nor acknowledged"] > 0


@pytest.mark.parametrize("title", all_rules())
def test_seats_and_spectators_are_sent_no_hidden_fact(club, title):
    assert leaks.record(club, club.as_host["Hexfront-Key"], title, 40)["views with secrets"]


def test_nor_what_lies_under_a_sighting_marker(club):
    tally = leaks.record(club, club.as_host["Hexfront-Key"], "fighting-formations:hedge-and-wire", 40)

    assert tally["views with secrets"] > tally["actions"]


@pytest.mark.parametrize("fault", ["scene", "key"])
def test_the_trial_finds_a_leak(club, monkeypatch, fault):
    if fault == "scene":
        monkeypatch.setattr(
            Game, "_scene", lambda game, world, side: game.rules.scene(world, side, reveal=True)
        )
    else:
        monkeypatch.setattr(client_state, "revealed_key", lambda game: game.world.dice.key.hex())

    with pytest.raises(leaks.Leak):
        leaks.record(club, club.as_host["Hexfront-Key"], "freezing-inferno", 40)
