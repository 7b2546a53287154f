"""The database's layout. Step n leads from schema n - 1 to schema n; a step is never edited once released."""

import json
import secrets
import sqlite3
from collections.abc import Callable


def _games(db: sqlite3.Connection) -> None:
    for statement in (
        "CREATE TABLE packs (digest TEXT PRIMARY KEY, pack BLOB NOT NULL)",
        """CREATE TABLE matches (
            id INTEGER PRIMARY KEY,
            token TEXT NOT NULL UNIQUE,
            version INTEGER NOT NULL,  -- goes up with each write
            updated TEXT NOT NULL,
            summary BLOB NOT NULL,
            answered BLOB NOT NULL,
            undo_depth INTEGER NOT NULL,
            snapshot BLOB NOT NULL)""",
        "CREATE INDEX matches_by_time ON matches (updated)",
        """CREATE TABLE openings (
            match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
            pack TEXT NOT NULL REFERENCES packs,
            record BLOB NOT NULL)      -- less its pack and journal""",
        """CREATE TABLE journal (
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            number INTEGER NOT NULL,
            entry BLOB NOT NULL,
            PRIMARY KEY (match, number))""",
    ):
        db.execute(statement)


def _standing_orders(db: sqlite3.Connection) -> None:
    db.execute("CREATE TABLE standing_orders (match INTEGER PRIMARY KEY, orders BLOB NOT NULL)")


def _seats(db: sqlite3.Connection) -> None:
    """Each game becomes one at a single screen, whose seats take over prompt numbers and standing orders."""
    db.execute("ALTER TABLE matches RENAME COLUMN answered TO seating")
    rows = db.execute(
        "SELECT id, summary, seating, orders FROM matches LEFT JOIN standing_orders ON match = id"
    ).fetchall()
    for key, summary, answered, orders in rows:
        match, secret = json.loads(summary), secrets.token_urlsafe(24)
        awaited = [match["to_move"]] if match["to_move"] else []
        match |= {"mode": "screen", "awaited": awaited, "names": {}, "vacant": []}
        seats = {
            side: {
                "secret": secret if player == "human" else "",
                "answered": json.loads(answered).get(side, 0),
                "orders": json.loads(orders or "{}").get(side),
            }
            for side, player in match["players"].items()
        }
        seating = {"seats": seats, "watch": secrets.token_urlsafe(24)}
        db.execute(
            "UPDATE matches SET summary = ?, seating = ? WHERE id = ?",
            (json.dumps(match).encode(), json.dumps(seating).encode(), key),
        )
    db.execute("DROP TABLE standing_orders")
    db.execute(
        """CREATE TABLE talk (
            match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
            remark BLOB NOT NULL)"""
    )
    db.execute("CREATE INDEX talk_by_match ON talk (match)")
    db.execute("CREATE TABLE settings (one INTEGER PRIMARY KEY CHECK (one = 1), settings BLOB NOT NULL)")


def _shelf(db: sqlite3.Connection) -> None:
    for statement in (
        "ALTER TABLE packs ADD COLUMN image TEXT NOT NULL DEFAULT ''",
        """CREATE TABLE images (
            digest TEXT PRIMARY KEY,
            kind TEXT NOT NULL,
            width INTEGER NOT NULL,
            height INTEGER NOT NULL,
            added TEXT NOT NULL,
            data BLOB NOT NULL)""",
        """CREATE TABLE drafts (
            id TEXT PRIMARY KEY,
            game TEXT NOT NULL,
            title TEXT NOT NULL,
            version INTEGER NOT NULL,
            updated TEXT NOT NULL,
            image TEXT NOT NULL,
            draft BLOB NOT NULL)""",
    ):
        db.execute(statement)


STEPS: list[Callable[[sqlite3.Connection], None]] = [_games, _standing_orders, _seats, _shelf]


def version_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate(db: sqlite3.Connection) -> None:
    """Take all the missing steps, or none."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in STEPS[version_of(db) :]:
            step(db)
        db.execute(f"PRAGMA user_version = {len(STEPS)}")
