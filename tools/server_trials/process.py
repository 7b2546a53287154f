"""`hexfront serve` in a process of its own."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from hexfront.server.storage.folder import host_key


@contextmanager
def server_on(folder: Path) -> Iterator[tuple["subprocess.Popen[str]", int, str]]:
    """The process, its port and the host's key."""
    command = [
        sys.executable,
        "-m",
        "hexfront",
        "serve",
        "--no-browser",
        "--port",
        "0",
        "--data",
        str(folder),
    ]
    with (
        (folder / "server.log").open("a", encoding="utf-8") as log,
        subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=log,
            encoding="utf-8",
        ) as process,
    ):
        try:
            assert process.stdout is not None
            if not (first := process.stdout.readline()):
                raise RuntimeError((folder / "server.log").read_text(encoding="utf-8"))
            yield process, urlsplit(first.split()[-1]).port or 0, host_key(folder)
        finally:
            process.kill()
