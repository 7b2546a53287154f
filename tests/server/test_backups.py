"""Backups, restores and migrations."""

import sqlite3
from contextlib import closing

import pytest

from hexfront import BadInput
from hexfront.record.verify import verify
from hexfront.server.backups import back_up, restore
from hexfront.server.storage.store import Store
from tests.server.harness import CLUB, Sitting, actions_of, claim, create, duel_under_way, serving
from tests.server.routes.test_study import battle

pytestmark = pytest.mark.usefixtures("no_workers")


def test_a_restore_under_a_running_server_rewinds_tells_and_rekeys(tmp_path):
    with serving(tmp_path, **CLUB) as http:
        (red, blue), (idle, _) = duel_under_way(http), duel_under_way(http)
        view, dice = red.view, red.game().world.dice
        assert back_up(tmp_path, tmp_path / "backup") == 2
        red.act("shoot")
        newer = create(http)
        link = http.post(f"{red.path}/links", json={"replace": "blue"}, headers=http.as_host).json()
        red.reload()

        done = restore(tmp_path, tmp_path / "backup")

        assert (done.restored, done.unchanged) == ([red.token], [idle.token])
        assert red.post("action", action="end").status_code == 409
        assert red.poll()["view"] == view
        assert blue.get("state").status_code == 403
        blue = Sitting(http, red.token, claim(red, link["secret"]).json()["secret"])
        assert all("restored" in each.notices() and "exported" in each.notices() for each in (red, blue))
        assert "restored" not in idle.notices() + newer.notices()
        assert red.game().world.dice != dice
        red.act("shoot")
        assert verify(red.game(), red.state["commitment"]).ok

        restore(tmp_path, done.safety_copy, [red.token])
        assert actions_of(red) == ["shoot", "restore"]


def test_a_restore_drops_what_belonged_to_the_lost_moment(tmp_path):
    with serving(tmp_path) as http:
        seat = battle(http)
        seat.take(seat.post("dice", typed=True))
        players, fog = {"soviet": "human", "finnish": "human"}, {"fog-of-war": "on"}
        opened = create(http, "winter-war", mode="screen", players=players, options=fog, set_up=True)
        back_up(tmp_path, tmp_path / "backup")
        opened.take(opened.post("deal", deal="adjustment", adjustment="set turn 2"))
        seat.act("select st1")
        assert seat.act("attack 0102")["roll_wanted"]
        assert not opened.reload()["looks"]["save"]

        restore(tmp_path, tmp_path / "backup")

        assert seat.reload()["roll_wanted"] is None
        assert seat.state["typed_dice"]
        assert opened.reload()["looks"]["save"]
        assert seat.post("dice", face=3).status_code == 409


def test_a_backup_moves_games_links_and_settings_to_a_new_folder(tmp_path):
    with serving(tmp_path / "old", **CLUB) as http:
        red, _ = duel_under_way(http)
        http.put("/api/host", json={"anyone_creates": True}, headers=http.as_host)
        back_up(tmp_path / "old", tmp_path / "backup")

    restore(tmp_path / "new", tmp_path / "backup")

    with serving(tmp_path / "new", **CLUB) as http:
        assert Sitting(http, red.token, red.secret).view == red.view
        assert http.get("/api/host").json()["may_create"]


def test_bad_files_are_refused_and_left_alone(tmp_path):
    data, good, notes, cut = (tmp_path / name for name in ("data", "good", "notes", "cut"))
    with pytest.raises(BadInput, match="no games in"):
        back_up(data, good)
    Store(data).close()
    back_up(data, good)
    notes.write_text("my notes")
    cut.write_bytes(good.read_bytes()[:6000])
    with closing(sqlite3.connect(tmp_path / "foreign")) as db:
        db.execute("CREATE TABLE recipes (name)")

    for target in (notes, data / "games.sqlite", tmp_path / "foreign"):
        with pytest.raises(BadInput, match="not a backup"):
            back_up(data, target)
    for name, cause in (
        ("notes", "not a hexfront"),
        ("foreign", "not a hexfront"),
        ("cut", "malformed"),
        ("x", "No such"),
    ):
        with pytest.raises(BadInput, match=cause):
            restore(data, tmp_path / name)
    with pytest.raises(BadInput, match="holds no game 'abc'"):
        restore(data, good, ["abc"])
    assert notes.read_text() == "my notes"


def test_a_restore_never_writes_over_a_database_that_it_could_not_copy(tmp_path):
    Store(tmp_path / "old").close()
    back_up(tmp_path / "old", tmp_path / "backup")
    (tmp_path / "games.sqlite").write_bytes(b"ruined" * 999)

    with pytest.raises(BadInput, match="into a new folder"):
        restore(tmp_path, tmp_path / "backup")
    assert (tmp_path / "games.sqlite").read_bytes() == b"ruined" * 999
