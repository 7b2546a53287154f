"""Restarts, a failing database and a failing computer lose nothing."""

import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from itertools import cycle

import pytest

from hexfront import BadInput
from hexfront.record.verify import verify
from hexfront.server import limits
from hexfront.server.matches import computer
from hexfront.server.storage import database
from hexfront.server.storage.store import Store
from hexfront.server.workers.thinking import Played
from tests.server.harness import (
    FIRST,
    SECOND,
    Sitting,
    actions_of,
    duel_under_way,
    in_the_open,
    seeded_game,
    serving,
    sit_at,
)

pytestmark = pytest.mark.usefixtures("no_workers")


def query(folder, sql):
    with closing(sqlite3.connect(folder / "games.sqlite")) as db, db:
        return db.execute(sql).fetchall()


@pytest.mark.parametrize("name", ["games.sqlite", "links.sqlite"])
def test_another_programs_write_lock_holds_up_only_the_write(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "LOCK_SECONDS", 600)  # so that a server that froze would never answer
    with serving(tmp_path) as http, closing(sqlite3.connect(tmp_path / name)) as other:
        red, blue = duel_under_way(http)
        with ThreadPoolExecutor() as threads:
            other.execute("BEGIN IMMEDIATE")
            try:
                write = threads.submit(red.send, "links", replace="spectators")
                assert not wait([write], timeout=0.3).done
                assert blue.get("state").is_success
                assert http.get("/health").is_success
            finally:
                other.rollback()
        assert write.result().json()["secret"] == blue.reload()["watch"]


def test_a_write_lock_that_stays_refuses_the_action_and_loses_nothing(tmp_path, monkeypatch):
    with serving(tmp_path) as http, closing(sqlite3.connect(tmp_path / "games.sqlite")) as other:
        red, _ = duel_under_way(http)
        monkeypatch.setattr(limits, "LOCK_SECONDS", 0.1)
        other.execute("BEGIN IMMEDIATE")
        assert red.post("action", action="end").status_code == 503
        other.rollback()

        red.act("end")
        assert actions_of(red) == ["end"]


def test_a_game_resumes_after_a_restart(tmp_path):
    with serving(tmp_path) as http:
        before = sit_at(http, seeded_game(in_the_open))
        for _ in range(8):
            before.act(before.view["offers"][0]["action"])
        save = before.save()

    with serving(tmp_path) as http:
        after = Sitting(http, before.token)
        assert (after.view, after.log, after.save()) == (before.view, before.log, save)
        before.http = http
        before.act(before.view["offers"][0]["action"])  # a page left open plays on
        assert before.log == Sitting(http, before.token).log


def test_the_computer_moves_after_a_restart_that_cut_it_short(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, serving(tmp_path) as http:
        patch.setattr(computer, "think", lambda *_: asyncio.sleep(600))
        token = sit_at(http, seeded_game(in_the_open), **{FIRST: "basic"}).token

    with serving(tmp_path) as http:
        sitting = Sitting(http, token)
        assert sitting.wait_for_computer()
        assert sitting.view["to_move"] == SECOND


def test_a_late_answer_is_dropped_after_an_undo(http, monkeypatch):
    game = seeded_game(lambda game: game.to_move == SECOND and game.table_view(FIRST).can_undo)
    asked, release, answered = threading.Event(), threading.Event(), threading.Event()

    async def think(game, task, answerer):
        asked.set()
        await asyncio.to_thread(release.wait, 30)
        answered.set()
        return Played([(None, game.legal_actions()[0], "")], answerer, None)

    monkeypatch.setattr(computer, "think", think)
    sitting = sit_at(http, game, **{SECOND: "random"})
    assert asked.wait(30)
    sitting.undo()
    release.set()
    assert answered.wait(30)

    assert len(sitting.game().history()) == len(game.history()) - 1


def test_a_computer_that_fails_says_so_and_is_tried_again(http, monkeypatch):
    async def think(game, task, answerer):
        await asyncio.sleep(0.1)
        raise KeyError("a secret")

    with monkeypatch.context() as patch:
        patch.setattr(computer, "think", think)
        sitting = sit_at(http, seeded_game(in_the_open), **{FIRST: "random"})
        state = sitting.take(http.get(f"{sitting.path}/state", params={"after": sitting.state["cursor"]}))

    assert "could not move" in state["trouble"]
    assert "a secret" not in state["trouble"]
    assert not state["thinking"]
    assert Sitting(http, sitting.token).wait_for_computer()


def test_an_action_that_cannot_be_stored_is_not_played(tmp_path):
    with serving(tmp_path) as http:
        sitting = sit_at(http, seeded_game(in_the_open))
        save, action = sitting.save(), sitting.view["offers"][0]["action"]
        query(tmp_path, "CREATE TRIGGER no BEFORE INSERT ON journal BEGIN SELECT RAISE(FAIL, 'no room'); END")

        reply = sitting.post("action", action=action)

        assert reply.status_code == 503
        assert "no room" in reply.json()["message"]
        assert sitting.save() == save
        query(tmp_path, "DROP TRIGGER no")
        sitting.act(action)
        assert verify(sitting.game()).ok


def test_a_pack_is_stored_once_and_goes_with_its_last_game(tmp_path):
    with serving(tmp_path) as http:
        sittings = [sit_at(http, seeded_game(in_the_open)) for _ in range(2)]
        counts = []
        for sitting in sittings:
            counts += query(tmp_path, "SELECT count(*) FROM packs")
            http.delete(sitting.path)

    assert counts == [(1,), (1,)]
    assert query(tmp_path, "SELECT digest FROM packs") == query(tmp_path, "SELECT entry FROM journal") == []


def test_a_database_from_a_newer_version_is_refused(tmp_path):
    query(tmp_path, "PRAGMA user_version = 99")

    with pytest.raises(BadInput, match="schema 99, from a newer hexfront"):
        Store(tmp_path)


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    path = tmp_path / "games.sqlite"
    path.write_bytes(b"my notes" * 200)

    with pytest.raises(BadInput, match="not a database"):
        Store(tmp_path)
    assert path.read_bytes() == b"my notes" * 200


def test_a_full_disk_refuses_the_action_and_damages_nothing(tmp_path, no_workers, monkeypatch):
    """SQLite meets its page limit as it meets the end of a disk."""
    opened = []
    monkeypatch.setattr(
        database, "connect", lambda path, real=database.connect: opened.append(real(path)) or opened[-1]
    )
    with serving(tmp_path) as http:
        red, blue = duel_under_way(http)
        opened[0].execute("PRAGMA max_page_count = 1")
        played = 0
        for seat in cycle((red, blue)):
            reply = seat.post("action", action="end")
            if not reply.is_success:
                break
            played += 1
            seat.take(reply)
            (blue if seat is red else red).poll()

        assert (reply.status_code, http.get("/health").status_code) == (503, 503)
        assert "disk is full" in reply.json()["message"]
        assert seat.view == Sitting(http, seat.token, seat.secret).view
        opened[0].execute("PRAGMA max_page_count = 100000")
        seat.act("end")
        assert http.get("/health").is_success
    with serving(tmp_path) as http:
        assert actions_of(Sitting(http, red.token)) == ["end"] * (played + 1)
    assert query(tmp_path, "PRAGMA integrity_check") == [("ok",)]
