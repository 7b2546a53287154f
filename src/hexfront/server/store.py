"""Stored games, in one SQLite file. A call that returns has been committed."""

import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.json import decode, encode

from hexfront import BadInput, Game
from hexfront.core.journal import Entry, Snapshot, snapshot_of
from hexfront.core.pack import Pack
from hexfront.core.saves import Record, from_record, to_record
from hexfront.server.errors import Refused
from hexfront.server.messages import Match

SCHEMA_VERSION = 2
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS packs (digest TEXT PRIMARY KEY, pack BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS matches (
    id INTEGER PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL,  -- goes up with each write
    updated TEXT NOT NULL,
    summary BLOB NOT NULL,
    answered BLOB NOT NULL,    -- how many prompts each side has answered
    undo_depth INTEGER NOT NULL,
    snapshot BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS matches_by_time ON matches (updated);
CREATE TABLE IF NOT EXISTS openings (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    pack TEXT NOT NULL REFERENCES packs,
    record BLOB NOT NULL       -- less its pack and journal
);
CREATE TABLE IF NOT EXISTS journal (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    entry BLOB NOT NULL,
    PRIMARY KEY (match, number)
);
CREATE TABLE IF NOT EXISTS standing_orders (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    orders BLOB NOT NULL       -- by side
);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class Standing(Struct, frozen=True):
    """What is kept about a match, apart from its game."""

    match: Match
    answered: Mapping[str, int]
    version: int
    orders: Mapping[str, Mapping[str, str]] = {}  # each side's standing orders, which are its secret


class Store:
    def __init__(self, folder: Path) -> None:
        path = folder / "games.sqlite"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # One thread uses it at a time, though not always the one that opened it.
            self._db = sqlite3.connect(path, check_same_thread=False)
            (found,) = self._db.execute("PRAGMA user_version").fetchone()
            if found > SCHEMA_VERSION:
                raise BadInput(
                    f"{path} has schema {found}, from a newer hexfront; this one reads up to schema "
                    f"{SCHEMA_VERSION}. Update hexfront, or name another folder with --data."
                )
            for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                self._db.execute(f"PRAGMA {setting}")
            if found < SCHEMA_VERSION:
                self._db.executescript(SCHEMA)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise BadInput(
                f"Cannot keep games in {path}: {cause}. Name another folder with --data."
            ) from None

    def close(self) -> None:
        self._db.close()

    def matches(self) -> tuple[Match, ...]:
        rows = self._db.execute("SELECT summary FROM matches ORDER BY updated DESC, id DESC")
        return tuple(decode(summary, type=Match) for (summary,) in rows)

    def version(self, token: str) -> int | None:
        row = self._db.execute("SELECT version FROM matches WHERE token = ?", (token,)).fetchone()
        return row[0] if row else None

    def add(self, standing: Standing, game: Game) -> None:
        match, pack, record = standing.match, game.pack, to_record(game)
        opening = msgspec.structs.replace(record, pack=Pack({}, {}), journal=[], snapshot=record.start)
        with self._db as db:
            db.execute("INSERT OR IGNORE INTO packs VALUES (?, ?)", (pack.digest, encode(pack)))
            [(key,)] = db.execute(
                "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                (match.token, *_columns(standing, game)),
            )
            db.execute("INSERT INTO openings VALUES (?, ?, ?)", (key, pack.digest, encode(opening)))
            self._append(key, 0, record.journal)

    def update(self, standing: Standing, game: Game, kept: int) -> None:
        """Rewrite the journal after its first `kept` entries. `standing` must be the next version."""
        with self._db as db:
            rows = db.execute(
                "UPDATE matches SET version = ?, updated = ?, summary = ?, answered = ?, undo_depth = ?, "
                "snapshot = ? WHERE token = ? AND version = ? RETURNING id",
                (*_columns(standing, game), standing.match.token, standing.version - 1),
            ).fetchall()
            if not rows:
                raise Refused(409, "The game was changed elsewhere meanwhile, so nothing was done.")
            db.execute("DELETE FROM journal WHERE match = ? AND number >= ?", (rows[0][0], kept))
            self._append(rows[0][0], kept, game.history()[kept:])
            if standing.orders:
                db.execute(
                    "REPLACE INTO standing_orders VALUES (?, ?)", (rows[0][0], encode(standing.orders))
                )

    def load(self, token: str) -> tuple[Standing, Game]:
        with self._db as db:
            db.execute("BEGIN")  # so that the snapshot and the journal are of one moment
            key, version, summary, answered, undo_depth, snapshot, opening, pack = db.execute(
                "SELECT id, version, summary, answered, undo_depth, snapshot, record, packs.pack "
                "FROM matches JOIN openings ON match = id JOIN packs ON digest = openings.pack "
                "WHERE token = ?",
                (token,),
            ).fetchone()
            rows = db.execute("SELECT entry FROM journal WHERE match = ? ORDER BY number", (key,)).fetchall()
            given = db.execute("SELECT orders FROM standing_orders WHERE match = ?", (key,)).fetchone()
        try:
            record = msgspec.structs.replace(
                decode(opening, type=Record),
                pack=decode(pack, type=Pack),
                journal=[decode(entry, type=Entry) for (entry,) in rows],
                snapshot=decode(snapshot, type=Snapshot),
                undo_depth=undo_depth,
            )
            orders = decode(given[0], type=dict[str, dict[str, str]]) if given else {}
            return Standing(decode(summary, type=Match), decode(answered), version, orders), from_record(
                record
            )
        except msgspec.DecodeError as error:
            raise BadInput(f"The stored game is damaged: {error}.") from None

    def delete(self, token: str) -> None:
        with self._db as db:
            db.execute("DELETE FROM matches WHERE token = ?", (token,))
            db.execute("DELETE FROM packs WHERE digest NOT IN (SELECT pack FROM openings)")

    def _append(self, key: int, first: int, entries: Sequence[Entry]) -> None:
        rows = ((key, number, encode(entry)) for number, entry in enumerate(entries, first))
        self._db.executemany("INSERT INTO journal VALUES (?, ?, ?)", rows)


def _columns(standing: Standing, game: Game) -> tuple[object, ...]:
    about = standing.version, standing.match.updated, encode(standing.match), encode(standing.answered)
    return *about, game.undo_depth(), encode(snapshot_of(game.world))
