"""The database's migrations. `tests/test_promises.py` opens the released databases."""

import lzma
import sqlite3
from contextlib import closing

import pytest

from hexfront import BadInput
from hexfront.server.backups import restore
from hexfront.server.storage import schema
from hexfront.server.storage.store import Store
from tools.keep_release import RELEASED


@pytest.fixture
def released(tmp_path):
    path = tmp_path / "games.sqlite"
    path.write_bytes(lzma.decompress((RELEASED / "0.1.0" / "games.sqlite.xz").read_bytes()))
    return path


def layout(path):
    with closing(sqlite3.connect(path)) as db:
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_master")]
        return schema.version_of(db), {n: db.execute(f"PRAGMA table_info({n})").fetchall() for n in names}


def test_a_migrated_database_has_the_layout_of_a_new_one_and_a_copy_is_kept(released, tmp_path):
    before = layout(released)
    Store(tmp_path).close()
    Store(tmp_path / "new").close()

    assert layout(released) == layout(tmp_path / "new" / "games.sqlite")
    assert layout(tmp_path / f"before-schema-{schema.newest()}.sqlite") == before


def test_a_released_backup_is_restored(released, tmp_path):
    assert len(restore(tmp_path / "new", released).restored) == 1


def test_a_migration_that_fails_changes_nothing(released, tmp_path, monkeypatch):
    before = layout(released)
    monkeypatch.setitem(schema.STEPS, schema.newest() + 1, ("DROP TABLE talk", "DROP TABLE missing"))

    with pytest.raises(BadInput, match="no such table"):
        Store(tmp_path)

    assert layout(released) == before


def test_a_schema_that_was_never_released_is_refused(released, tmp_path):
    with closing(sqlite3.connect(released)) as db:
        db.execute("PRAGMA user_version = 3")

    with pytest.raises(BadInput, match="schema 3, which no release wrote"):
        Store(tmp_path)
