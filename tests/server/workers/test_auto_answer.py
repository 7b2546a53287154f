"""Standing orders and routes, in a duel in which a scout can have its turns played for it."""

import asyncio
import json

import pytest

from hexfront.engine.setup import Option
from hexfront.record.journal import plain
from hexfront.record.verify import verify
from hexfront.server.workers import auto_answer, pool
from tests import duel
from tests.server.harness import Sitting, serving, sit_at

VALUES = {"ask": "Ask", "end": "End", "shoot": "Shoot", "fly": "What is never legal"}
FRESH, MOVED = (Option(name, name.title(), "", VALUES) for name in ("fresh", "moved"))


@pytest.fixture
def trips(monkeypatch):
    """Installs the duel, which a worker process would not find, and counts the jobs given to workers."""
    jobs = []

    async def in_thread(job, *_):
        done = await asyncio.to_thread(job)
        jobs.extend([job] * (done is not None))  # or else it only asked for the pack
        return done

    def standing_answer(seat, orders):
        value = orders["moved" if len(seat.legal_actions()) == 2 else "fresh"]
        return None if value == "ask" else value

    monkeypatch.setattr(pool, "_in_worker", in_thread)
    monkeypatch.setattr(duel.RULES, "standing_orders", (FRESH, MOVED))
    monkeypatch.setattr(duel.RULES, "standing_answer", standing_answer)
    with duel.installed():
        yield jobs


@pytest.fixture
def sitting(http, trips):
    return sit_at(http, duel.played())


def order(sitting, side=None, **values):
    body = {"side": side or sitting.view["side"], "values": values, "after": sitting.state["cursor"]}
    return sitting.http.post(f"{sitting.path}/orders", json=body)


def actions(sitting):
    return [entry.action for entry in sitting.game().history()[4:]]


def test_a_standing_order_answers_the_open_prompt_as_a_click_would(sitting):
    assert sitting.state["standing"]["values"] == {"fresh": "ask", "moved": "ask"}

    sitting.take(order(sitting, fresh="shoot"))

    assert plain(sitting.game().history()) == plain(duel.played("shoot").history())
    assert verify(sitting.game()).ok


def test_a_click_meant_for_a_prompt_that_an_order_has_answered_is_refused(http, trips):
    sitting = sit_at(http, duel.played(), blue="passive")
    sitting.act("move 0102")
    assert order(sitting, moved="end").status_code == 200

    assert sitting.post("action", action="shoot").status_code == 409


def test_orders_are_kept_through_a_restart_and_told_only_to_their_side(tmp_path, trips):
    with serving(tmp_path) as http:
        before = sit_at(http, duel.played())
        before.take(order(before, moved="end"))
    with serving(tmp_path) as http:
        sitting = Sitting(http, before.token)
        assert sitting.state["standing"]["given"]

        sitting.act("move 0102")

        assert sitting.view["side"] == "blue"
        assert sitting.state["standing"]["values"] == {"fresh": "ask", "moved": "ask"}
        assert not sitting.state["standing"]["given"]
        assert order(sitting, side="red", moved="ask").status_code == 409
        assert '"moved": "end"' not in json.dumps(
            [http.get("/api/matches").json(), json.loads(sitting.save())]
        )


@pytest.mark.parametrize(("values", "named"), [({"mood": "ask"}, "'mood'"), ({"fresh": "nap"}, "'nap'")])
def test_an_unknown_order_is_refused_by_name(sitting, values, named):
    reply = order(sitting, **values)

    assert reply.status_code == 400
    assert named in reply.json()["message"]


def test_an_answer_that_is_not_legal_leaves_the_prompt_to_the_player(sitting):
    sitting.take(order(sitting, fresh="fly"))

    assert actions(sitting) == []


def test_orders_that_would_answer_each_other_for_ever_come_to_a_stop(sitting):
    sitting.take(order(sitting, fresh="end"))
    sitting.take(order(sitting, fresh="end"))

    assert len(actions(sitting)) == auto_answer.MAX_ANSWERS_IN_A_ROW
    assert sitting.view["offers"]


def test_the_computer_and_a_standing_order_play_on_in_one_job(http, trips):
    sitting = sit_at(http, duel.played(), blue="passive")
    trips.clear()

    sitting.take(order(sitting, fresh="end"))
    sitting.wait_for_computer()

    assert sitting.view["result"]["winner"] == "blue"
    assert actions(sitting).count("end") >= 3
    assert len(trips) == 1


def test_a_route_goes_on_whenever_its_side_is_asked(sitting):
    sitting.take(sitting.post("action", action="move 0102", onward=["end", "move 0103"]))
    assert "0103" not in json.dumps([sitting.state, sitting.log])

    sitting.act("end")

    assert actions(sitting) == ["move 0102", "end", "end", "move 0103"]


def test_a_roll_ends_a_route_in_the_worker_too(http, trips):
    sitting = sit_at(http, duel.played(), blue="passive")

    sitting.take(sitting.post("action", action="end", onward=["move 0103"]))
    sitting.wait_for_computer()

    assert actions(sitting) == ["end", "shoot"]


def test_a_roll_on_the_first_step_ends_a_route(sitting):
    sitting.take(sitting.post("action", action="shoot", onward=["move 0103"]))
    sitting.act("end")

    assert actions(sitting) == ["shoot", "end"]


def test_a_route_is_dropped_whole_at_a_step_that_is_not_legal(sitting):
    sitting.take(sitting.post("action", action="move 0102", onward=["move 0103", "end"]))
    sitting.act("end")
    sitting.act("end")

    assert actions(sitting) == ["move 0102", "end", "end"]


@pytest.fixture
def slow_computer(monkeypatch):
    monkeypatch.setattr("hexfront.server.matches.computer.think", lambda *_: asyncio.sleep(600))


def test_undo_takes_back_a_route_as_one(http, trips, slow_computer):
    sitting = sit_at(http, duel.played(), blue="passive")
    sitting.take(sitting.post("action", action="move 0102", onward=["end"]))

    sitting.undo()

    assert actions(sitting) == []


def test_undo_goes_back_to_the_players_own_prompt(http, trips, slow_computer):
    sitting = sit_at(http, duel.played(), blue="passive")
    sitting.take(order(sitting, moved="end"))
    sitting.act("move 0102")
    assert actions(sitting) == ["move 0102", "end"]

    sitting.undo()

    assert actions(sitting) == []


def test_what_only_a_standing_order_did_cannot_be_undone(http, trips, slow_computer):
    sitting = sit_at(http, duel.played(), blue="passive")
    sitting.take(order(sitting, fresh="end"))

    assert not sitting.view["can_undo"]
    assert sitting.post("undo").status_code == 400
    assert actions(sitting) == ["end"]


def test_sight_is_refused_from_a_hex_off_the_map(sitting):
    def ask(hex_):
        return sitting.http.get(f"{sitting.path}/sight", params={"hex": hex_})

    assert ask("0101").json() == {"lines": []}
    for stray in ("0909", "north"):
        assert ask(stray).status_code == 400
        assert stray in ask(stray).json()["message"]
