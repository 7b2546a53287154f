"""An owner's work on a pack is not lost: to a large change, to another window, or with the database."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from hexfront.server.backups import back_up, restore
from hexfront.server.routes import packs
from hexfront.server.storage import pack_store, pack_versions
from tests.packs.making import png
from tests.server.harness import serving

PLAYERS = {"soviet": "human", "finnish": "human"}


def combat(result):
    return {"combat": {"columns": ["roll", "0"], "rows": [[str(roll), result] for roll in range(1, 7)]}}


class Window:
    def __init__(self, http, **draft):
        self.http, self.draft = http, {"game": "winter-war", "title": "Mine", **draft}
        self.id, self.version = http.post("/api/packs", json=self.draft).json()["id"], 1
        self.path = f"/api/packs/{self.id}"

    def put(self, version, reason="", **changes):
        query = {"version": version, "reason": reason}
        return self.http.put(self.path, params=query, json=self.draft | changes)

    def save(self, reason="", **changes):
        self.draft |= changes
        self.version = self.put(self.version, reason).json()["version"]

    def earlier(self):
        """The newest first."""
        versions = self.http.get(f"{self.path}/versions").json()["versions"]
        return [
            (each["reason"], self.http.get(f"{self.path}/versions/{each['number']}").json())
            for each in versions
        ]


@pytest.fixture
def wait(monkeypatch):
    clock = [datetime.now(UTC)]
    monkeypatch.setattr(packs, "now", lambda: clock[0].isoformat(timespec="milliseconds"))
    return lambda minutes: clock.insert(0, clock[0] + timedelta(minutes=minutes))


def test_autosaves_never_push_out_the_version_before_a_large_change(http, wait):
    window = Window(http)
    for reason, changes in [("", {"tables": combat("DE")}), ("Before a reset", {"tables": {}})]:
        wait(1)
        window.save(reason, **changes)
    for number in range(100):
        wait(6 if number % 4 else 60)
        window.save(title=f"Mine {number}")
    earlier = window.earlier()
    assert len(earlier) == 2 + pack_versions.QUOTAS["sitting"] + pack_versions.QUOTAS["autosave"]
    assert (earlier[-2][0], earlier[-2][1]["tables"]) == ("Before a reset", combat("DE"))


def test_a_large_loss_is_noticed_without_being_announced_and_typing_is_not(http):
    window = Window(http)
    for result in ("DE", "AE", "NE"):
        window.save(tables=combat(result))
    window.save(tables={})
    assert [draft["tables"] for _, draft in window.earlier()] == [combat("NE"), {}]


def test_after_a_conflict_nothing_uses_the_other_windows_values_and_the_edits_are_kept(http, no_workers):
    window = Window(http)
    window.save(tables=combat("DE"))
    assert window.put(1, tables=combat("AE")).status_code == 409
    assert window.earlier()[0][1]["tables"] == combat("AE")
    for version, status in ((1, [409, 409, 409]), (2, [200, 200, 201])):
        match = {"game": "winter-war", "pack": window.id, "pack_version": version, "players": PLAYERS}
        replies = (
            http.post(f"{window.path}/check?version={version}"),
            http.get(f"{window.path}/file?version={version}"),
            http.post("/api/matches", json=match),
        )
        assert [reply.status_code for reply in replies] == status


def test_versions_and_their_images_outlast_tidying_and_come_through_a_backup(tmp_path):
    data, backup, image = tmp_path / "data", tmp_path / "backup.sqlite", png()
    with serving(data) as http:
        digest = http.post("/api/images", content=image).json()["digest"]
        deleted, edited = Window(http, image=digest), Window(http)
        deleted.save(image="")
        edited.save(title="Backed up")
        with closing(sqlite3.connect(data / "games.sqlite")) as db, db:
            db.execute("UPDATE images SET added = '2000-01-01'")
            pack_store.drop_unused_images(db)
        earlier = deleted.earlier()
        back_up(data, backup)
        http.delete(deleted.path)
        edited.save(title="Edited since")
        assert http.get(f"/api/images/{digest}").status_code == 404
        for _ in range(2):
            restore(data, backup)
            assert deleted.earlier() == earlier
            assert http.get(f"/api/images/{earlier[0][1]['image']}").content == image
            assert http.get(edited.path).json()["info"]["title"] == "Edited since"
            assert [draft["title"] for _, draft in edited.earlier()] == ["Backed up", "Mine"]
