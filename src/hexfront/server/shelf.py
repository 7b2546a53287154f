"""The packs that the host has loaded or is editing, and their images."""

import sqlite3
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from msgspec.json import decode, encode

from hexfront.packs.drafts import PackDraft
from hexfront.packs.images import Image
from hexfront.server.database import Database, Write
from hexfront.server.errors import Refused
from hexfront.server.pack_messages import Kept, PackInfo

_INFO = "id, game, title, version, updated"


def listed(stored: Database) -> tuple[PackInfo, ...]:
    return tuple(
        PackInfo(*row) for row in stored.reader.execute(f"SELECT {_INFO} FROM drafts ORDER BY updated DESC")
    )


def kept(stored: Database, id_: str) -> Kept:
    row = stored.reader.execute(f"SELECT {_INFO}, draft FROM drafts WHERE id = ?", (id_,)).fetchone()
    if row is None:
        raise Refused(404, "There is no such pack here. It may have been deleted.")
    return Kept(PackInfo(*row[:-1]), decode(row[-1], type=PackDraft))


def image(stored: Database, digest: str) -> Image:
    row = stored.reader.execute(
        "SELECT kind, data, width, height FROM images WHERE digest = ?", (digest,)
    ).fetchone()
    if row is None:
        raise Refused(404, "The map's image is no longer here. Load it again.")
    return Image(row[0], row[1], (row[2], row[3]))


def keep(info: PackInfo, draft: PackDraft) -> Write:
    """`info` must be of the next version, or else of the first."""

    def write(db: sqlite3.Connection) -> None:
        (held,) = db.execute("SELECT version FROM drafts WHERE id = ?", (info.id,)).fetchone() or (0,)
        if held and held != info.version - 1:
            raise Refused(409, "This pack was changed in another window. Reload it there or here.")
        db.execute(
            "REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?, ?)",
            (info.id, info.game, info.title, info.version, info.updated, draft.image, encode(draft)),
        )

    return write


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def keep_image(image: Image) -> Write:
    row = digest_of(image.data), image.kind, *image.size, datetime.now(UTC).isoformat(), image.data
    return lambda db: db.execute(
        "INSERT INTO images VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET added = excluded.added", row
    )


def discard(id_: str) -> Write:
    def write(db: sqlite3.Connection) -> None:
        db.execute("DELETE FROM drafts WHERE id = ?", (id_,))
        drop_unused_images(db)

    return write


def drop_unused_images(db: sqlite3.Connection) -> None:
    """A new one is spared, since an open editor may be about to use it."""
    db.execute(
        "DELETE FROM images WHERE added < ? AND digest NOT IN (SELECT "
        "image FROM drafts UNION SELECT image FROM packs)",
        ((datetime.now(UTC) - timedelta(days=1)).isoformat(),),
    )
