"""What a data folder holds beside the games: the host's key, and a lock against a second server."""

from contextlib import AbstractContextManager
from pathlib import Path

from filelock import FileLock, Timeout

from hexfront import BadInput
from hexfront.decoding import decode
from hexfront.server.storage.seating import new_secret

KEY_FILE = "host.key"
LOCK_FILE = "server.lock"
SHORTEST_KEY = 16


def lock(folder: Path) -> AbstractContextManager[object]:
    """Held until the end of a `with` block, or of the process, however it ends."""
    held = FileLock(folder / LOCK_FILE, mode=0o600, thread_local=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return held.acquire(timeout=1)
    except Timeout:
        raise BadInput(
            f"Another hexfront is already serving the games in {folder}. "
            "Use that one, stop it, or name another folder with --data."
        ) from None
    except OSError as error:
        cause = error.strerror or error
        raise BadInput(f"Cannot keep games in {folder}: {cause}. Name another folder with --data.") from None


def host_key(folder: Path) -> str:
    path = folder / KEY_FILE
    try:
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(new_secret() + "\n", encoding="utf-8")
        key = decode(path.read_bytes(), str(path)).strip()
    except OSError as error:
        raise BadInput(f"Cannot keep the host's key in {path}: {error.strerror}.") from None
    if len(key) < SHORTEST_KEY or not (key.isascii() and key.replace("-", "").replace("_", "").isalnum()):
        raise BadInput(
            f"The key in {path} must be {SHORTEST_KEY} or more letters, digits, hyphens or underscores. "
            "Delete the file to get a new one."
        )
    return key
