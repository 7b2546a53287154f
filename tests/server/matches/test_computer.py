"""The computer at a table."""

import pytest

import hexfront
from hexfront.record.rollout import Rollout
from hexfront.server.matches import seats
from hexfront.server.workers import thinking
from tests.server.harness import Sitting, create, serving, sit_at


def test_its_actions_are_not_played_a_second_time_while_other_games_wait(club, monkeypatch):
    played_again, history = [], Rollout.history
    monkeypatch.setattr(Rollout, "history", lambda *given: played_again.append(given) or history(*given))

    seat = sit_at(club, hexfront.new_game("winter-war", seed=1), soviet="random")
    while seat.state["thinking"]:
        seat.poll()

    assert len(seat.game().history()) > 10
    assert not played_again


@pytest.mark.usefixtures("no_workers")
def test_a_temperament_left_to_chance_survives_a_restart_and_is_shown_only_at_the_end(tmp_path, monkeypatch):
    players, make_player = set(), thinking.make_player
    draws = iter(["bold", "cautious"])
    monkeypatch.setattr(seats, "drawn_temperament", lambda _: next(draws))
    monkeypatch.setattr(
        thinking, "make_player", lambda name, *given: players.add(name) or make_player("basic", *given)
    )
    with serving(tmp_path) as http:
        against = {"american": "human", "german": "strong-chance"}
        seat = create(http, "fighting-formations", mode="screen", players=against)
        seat.wait_for_computer()
        players.clear()
    with serving(tmp_path) as http:
        seat = Sitting(http, seat.token, seat.secret)
        seat.act("suggest; ready")
        while not players:
            seat.act(seat.view["offers"][0]["action"])
            seat.wait_for_computer()

        assert players == {"strong-bold"}
        assert "bold" not in seat.get("state").text + http.get("/api/matches").text
        assert seat.take(seat.post("deal", deal="resign"))["temperaments"] == {"german": "bold"}
