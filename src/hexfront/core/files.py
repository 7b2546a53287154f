"""Writing a file so that a failure leaves no half of it."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hexfront.core.errors import BadInput


def write_whole(data: bytes, path: Path) -> None:
    """Write the whole file, or leave it as it was."""
    with _draft_of(path) as draft:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot make the folder {folder}: {error.strerror}.") from None


def check_writable(path: Path) -> None:
    """To learn of a wrong path before hours of play, and not after."""
    with _draft_of(path):
        if path.exists() and not path.is_file():
            raise BadInput(f"Cannot write {path}: it is a folder or a device, not a file.")


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as folder:
            yield Path(folder) / "draft"
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
