"""The computer at a table."""

import hexfront
from hexfront.record.rollout import Rollout
from tests.server.harness import sit_at


def test_its_actions_are_not_played_a_second_time_while_other_games_wait(club, monkeypatch):
    played_again, history = [], Rollout.history
    monkeypatch.setattr(Rollout, "history", lambda *given: played_again.append(given) or history(*given))

    seat = sit_at(club, hexfront.new_game("winter-war", seed=1), soviet="random")
    while seat.state["thinking"]:
        seat.poll()

    assert len(seat.game().history()) > 10
    assert not played_again
