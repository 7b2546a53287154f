"""Opening a port and running the server on it."""

import contextlib
import errno
import logging
import os
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn

from hexfront import BadInput
from hexfront.server.app import make_app
from hexfront.server.lobby import Lobby
from hexfront.server.store import Store

USUAL_PORT = 8739


def open_port(host: str, port: int | None) -> socket.socket:
    """Listen on the port given; with none, on the usual one or else any that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with contextlib.suppress(OSError):
            return socket.create_server((host, USUAL_PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "Name another with --port, or leave --port out to get a free one."
            raise BadInput(f"Port {port} is already in use. {advice}") from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise BadInput(f"Cannot listen on {host}, port {port or USUAL_PORT}: {cause}.") from None


class Server(uvicorn.Server):
    """`run()` serves until Ctrl-C, or until another thread sets `should_exit`."""

    def __init__(
        self,
        data: Path,
        host: str,
        port: int | None,
        on_ready: Callable[[str], object] = print,
        seed: int | None = None,
    ) -> None:
        self._lobby = Lobby(Store(data), seed)
        self._socket = open_port(host, port)
        self._on_ready = on_ready
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        self.url = f"http://{shown}:{self._socket.getsockname()[1]}/"
        # No access log: the addresses hold the tokens of games.
        app = make_app(self._lobby, host)
        config = uvicorn.Config(
            app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=2
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([self._socket])
        self._on_ready(self.url)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # asyncio warns, harmlessly, when a worker is killed just as it exits.
        logging.getLogger("asyncio").setLevel(logging.ERROR)
        self._lobby.stop()  # first, so that no waiting request holds up the exit
        await super().shutdown([self._socket])
        self._lobby.store.close()
