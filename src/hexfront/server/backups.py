"""Copying the games out of a data folder and back into it. Both work while a server is running on it."""

import os
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from hexfront import BadInput, Game
from hexfront.core.errors import quoted
from hexfront.core.interventions import mark_restored
from hexfront.core.journal import plain
from hexfront.server import schema, shelf, store
from hexfront.server.database import connect, copy_database
from hexfront.server.draft import brought_up_to, notice
from hexfront.server.errors import Refused
from hexfront.server.store import FILE_NAME, Standing, Store

SQLITE_HEADER = b"SQLite format 3\0"


@dataclass
class Restored:
    safety_copy: Path | None = None
    restored: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)


def back_up(folder: Path, target: Path) -> int:
    """Write the whole backup, or leave the file as it was. Gives the number of games."""
    source = folder / FILE_NAME
    if not source.is_file():
        raise BadInput(f"There are no games in {folder}. Name the server's folder with --data.")
    try:
        if target.exists() and (target.samefile(source) or not _is_ours(target)):
            raise BadInput(f"{target} exists and is not a backup, so it was left alone.")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
            draft = Path(scratch) / FILE_NAME
            with closing(connect(source)) as db:
                copy_database(db, draft)
            games = _check(draft)
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"Cannot back up {source} to {target}: {_cause(error)}.") from None
    return games


def restore(folder: Path, backup: Path, tokens: Sequence[str] = ()) -> Restored:
    """Put back each game of the backup, or those named. Games that it does not hold stay as they are."""
    done = Restored()
    try:
        with tempfile.TemporaryDirectory() as scratch, closing(_open(backup, Path(scratch))) as old:
            held = old.tokens()
            if missing := set(tokens) - set(held):
                raise BadInput(f"{backup} holds no game {quoted(min(missing))}.")
            if (folder / FILE_NAME).exists():
                done.safety_copy = _safety_copy(folder)
            with closing(Store(folder)) as live:
                if live.settings() is None and (settings := old.settings()) and not tokens:
                    live.write_now(store.configure(settings))
                if not tokens:
                    _put_packs_back(old, live)
                for token in tokens or held:
                    try:
                        (done.restored if _put_back(old, live, token) else done.unchanged).append(token)
                    except BadInput as error:
                        done.failed[token] = str(error)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"Cannot restore from {backup}: {_cause(error)}.") from None
    return done


def _safety_copy(folder: Path) -> Path:
    target = folder / f"before-restore-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite"
    try:
        back_up(folder, target)
    except BadInput as error:
        raise BadInput(f"{error} Nothing was restored. Restore into a new folder with --data.") from None
    return target


def _open(backup: Path, scratch: Path) -> Store:
    """A copy of the backup, which may need migrating."""
    if not _is_ours(backup):
        raise BadInput(f"{backup} is not a hexfront backup.")
    with closing(connect(backup)) as db:
        copy_database(db, scratch / FILE_NAME)
    _check(scratch / FILE_NAME)
    return Store(scratch)


def _put_packs_back(old: Store, live: Store) -> None:
    """Only those that are missing: one that is here may have been edited since."""
    for id_ in {each.id for each in shelf.listed(old)} - {each.id for each in shelf.listed(live)}:
        kept = shelf.kept(old, id_)
        with suppress(Refused):  # it names no image, or one that was gone by then
            live.write_now(shelf.keep_image(shelf.image(old, kept.draft.image)))
        live.write_now(shelf.keep(kept.info, kept.draft))


def _put_back(old: Store, live: Store, token: str) -> bool:
    standing, game, talk = old.load(token)
    if _is_as(live, token, game):
        return False
    when = standing.match.updated[:16].replace("T", " ")
    length = len(game.history())
    mark_restored(game)

    def write(db: sqlite3.Connection) -> None:
        # Links, names and talk stay as they are now: a link that was replaced must not work again.
        now = live.standing(token) or standing
        seating = now.seating.copy()
        seating.proposal = None
        for side, seat in seating.seats.items():
            then = standing.seating.seats[side]
            seat.answered = max(seat.answered, then.answered) + 1
            seat.choices, seat.mark = then.choices, min(then.mark, length)
        told = notice(f"The host restored this game from a backup, as it stood at {when} UTC.")
        restored = Standing(brought_up_to(now.match, game), seating, now.version + 1)
        store.add(restored, game, [*(live.talk(token) or talk), told])(db)

    live.write_now(write)
    return True


def _is_as(live: Store, token: str, game: Game) -> bool:
    if live.version(token) is None:
        return False
    try:
        return bool(plain(live.load(token)[1].history()) == plain(game.history()))
    except BadInput:  # damaged, which is what a backup is for
        return False


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        if file.read(len(SQLITE_HEADER)) != SQLITE_HEADER:
            return False
    with closing(connect(path)) as db:
        return bool(schema.version_of(db) and db.execute("PRAGMA table_info(openings)").fetchall())


def _check(path: Path) -> int:
    with closing(connect(path)) as db:
        if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the database is damaged")
        games: int = db.execute("SELECT count(*) FROM matches").fetchone()[0]
    return games


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)
