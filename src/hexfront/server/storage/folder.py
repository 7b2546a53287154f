"""What a data folder holds beside the games: the host's key, and a lock against a second server."""

import sqlite3
from pathlib import Path

from hexfront import BadInput
from hexfront.decoding import decode
from hexfront.server.storage.seating import new_secret

KEY_FILE = "host.key"
LOCK_FILE = "server.lock"
SHORTEST_KEY = 16


def lock(folder: Path) -> sqlite3.Connection:
    """Held until it is closed or the process ends, however it ends. SQLite's locks work on every system."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        held = sqlite3.connect(folder / LOCK_FILE, timeout=1, check_same_thread=False)
        held.execute("PRAGMA journal_mode = OFF")  # so that a full disk does not keep the server down
        held.execute("BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise BadInput(
                f"Another hexfront is already serving the games in {folder}. "
                "Use that one, stop it, or name another folder with --data."
            ) from None
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"Cannot keep games in {folder}: {cause}. Name another folder with --data.") from None
    return held


def host_key(folder: Path) -> str:
    path = folder / KEY_FILE
    try:
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(new_secret() + "\n", encoding="utf-8")
        key = decode(path.read_bytes(), str(path)).text.strip()
    except OSError as error:
        raise BadInput(f"Cannot keep the host's key in {path}: {error.strerror}.") from None
    if len(key) < SHORTEST_KEY or not (key.isascii() and key.replace("-", "").replace("_", "").isalnum()):
        raise BadInput(
            f"The key in {path} must be {SHORTEST_KEY} or more letters, digits, hyphens or underscores. "
            "Delete the file to get a new one."
        )
    return key
