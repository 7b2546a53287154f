"""Two browsers at one game: acting at once, hearing of moves, coming back, and talking."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from hexfront import Game
from hexfront.engine.setup import Option
from hexfront.record.journal import plain
from hexfront.server import limits
from hexfront.server.http import request_context
from hexfront.server.matches import feed
from hexfront.server.table_messages import POLL_HEADER
from tests import duel
from tests.server.harness import ATTEMPT, CLUB, Sitting, duel_under_way, online, serving, spectator


def places(state):
    return [[piece["hex"] for piece in frame["scene"]["pieces"]] for frame in state["frames"]]


def test_both_set_up_at_once_and_each_request_counts_once(club):
    red, blue = online(club)

    with ThreadPoolExecutor() as pool:
        sent = [(red, "hide 0101"), (blue, "hide 0201")] * 4
        replies = list(pool.map(lambda each: each[0].post("action", action=each[1]), sent))

    assert sorted(reply.status_code for reply in replies) == [200] * 2 + [409] * 6
    assert sorted(entry.action for entry in red.game().history()) == ["hide 0101", "hide 0201"]


def test_a_hidden_action_wakes_nobody_and_leaves_no_trace(club, monkeypatch):
    monkeypatch.setattr(request_context, "WAIT_SECONDS", 0.3)
    red, blue = online(club)
    for listener in (blue, spectator(red)):
        before = listener.reload()
        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(listener.poll)
            red.act("hide 0101; hide 0102")
            red.undo()
            red.undo()
        after = waiting.result()

        for part in ("cursor", "view", "prompt_number", "frames", "log_from", "log"):
            assert after[part] == before[part]


def test_a_named_poll_outlasts_its_own_page_s_moves_but_not_another_s(club):
    red, blue = duel_under_way(club)
    other_page = Sitting(club, red.token, red.secret)
    red.headers[POLL_HEADER], other_page.headers[POLL_HEADER] = "first", "second"

    with ThreadPoolExecutor() as pool:
        own, other = (pool.submit(each.get, "state", after=red.state["cursor"]) for each in (red, other_page))
        assert not wait([own, other], timeout=1).done
        red.act("move 0102")
        assert places(other.result().json()) == [["0201", "0102"]]
        blue.send("talk", text="Well played", attempt=ATTEMPT)

    state = own.result().json()
    assert state["frames"] == []
    assert state["talk"][-1]["text"] == "Well played"


def test_a_move_reaches_the_opponent_and_the_spectators_as_frames(club):
    red, blue = duel_under_way(club)
    watcher = spectator(red)

    red.act("move 0102; shoot")

    for each in (blue, watcher):
        assert places(each.poll()) == [["0201", "0102"]] * 2
        assert each.log == plain(red.game().log(each.view["side"]))


def test_a_page_that_falls_behind_others_on_its_link_misses_nothing(club):
    red, _ = duel_under_way(club)
    slow, quick, frames = spectator(red), spectator(red), []
    red.act("move 0102")
    frames += quick.poll()["frames"]
    for number in range(feed.GAMES_KEPT):
        red.send("seat", side="red", name=f"Name {number}")
        frames += quick.poll()["frames"]
    red.act("shoot")
    frames += quick.poll()["frames"]

    assert slow.poll()["frames"] == frames != []
    assert slow.log == quick.log == plain(red.game().log(None))


def test_an_answer_to_a_prompt_that_was_withdrawn_is_refused(club):
    red, blue = duel_under_way(club)
    red.act("end")
    blue.poll()

    red.undo()
    red.act("move 0102; end")

    assert blue.post("action", action="shoot").status_code == 409
    assert places(blue.poll()) == [["0201", "0102"]]


def test_what_a_seat_has_not_seen_waits_for_it_through_restarts(tmp_path, no_workers):
    with serving(tmp_path, **CLUB) as http:
        red, blue = duel_under_way(http)
        red.act("end")
        blue.poll()
        blue.act("move 0202; end")
        blue.take(blue.send("orders", side="blue", values={}, after=blue.state["cursor"]))
        red.poll()
        red.act("move 0103; shoot")
    with serving(tmp_path, **CLUB) as http:
        blue.http = http
        healed = blue.poll()
        phone = Sitting(http, blue.token, blue.secret)

        assert healed["away"]
        assert places(healed) == places(phone.state) == [["0202", "0103"]] * 2
        assert blue.log == phone.log
        with ThreadPoolExecutor() as pool:  # having played them, the page polls
            waiting = pool.submit(phone.poll)
            blue.send("talk", attempt=ATTEMPT, text="Back again")
            waiting.result()
    with serving(tmp_path, **CLUB) as http:
        later = Sitting(http, blue.token, blue.secret).state
        assert (later["away"], later["frames"]) == (False, [])


def test_live_play_never_walks_the_whole_journal(club, monkeypatch):
    red, blue = duel_under_way(club)
    monkeypatch.setattr(Game, "history", lambda game: pytest.fail("The journal was walked"))

    red.act("move 0102; shoot")

    assert len(blue.poll()["frames"]) == 2


def test_chat_and_pointing_reach_the_other_seat_once_and_as_text(club):
    red, blue = duel_under_way(club)

    for _ in range(2):
        assert red.send("talk", attempt=ATTEMPT, text="<i>Hyvää\x1b päivää</i>").status_code == 204
    red.send("talk", attempt=ATTEMPT + "2", hex="0203")

    said = [(each["side"], each["text"], each["hex"]) for each in blue.poll()["talk"]]
    assert said == [("red", "<i>Hyvää päivää</i>", None), ("red", "", "0203")]
    assert Sitting(club, blue.token, blue.secret).talk == blue.talk


@pytest.mark.parametrize(
    ("remark", "cause"),
    [
        ({"hex": "0909"}, "0909"),
        ({"text": " "}, "needs"),
        ({"text": "x" * (limits.CHAT_CHARACTERS + 1)}, "1000"),
    ],
)
def test_a_bad_remark_names_its_cause(club, remark, cause):
    reply = online(club)[0].send("talk", attempt=ATTEMPT, **remark)

    assert reply.status_code == 400
    assert cause in reply.json()["message"]


def test_each_seat_has_its_own_standing_orders(club, monkeypatch):
    monkeypatch.setattr(duel.RULES, "standing_orders", (Option("turn", "", "", {"ask": "", "end": ""}),))
    monkeypatch.setattr(duel.RULES, "standing_answer", lambda seat, orders: orders["turn"])
    red, blue = duel_under_way(club)

    blue.take(blue.send("orders", side="blue", values={"turn": "end"}))
    red.act("shoot")

    assert (red.view["to_move"], red.state["standing"]["values"]) == ("red", {"turn": "ask"})
