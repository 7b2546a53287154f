"""Connections that are too many, or that neither send nor read, are dropped."""

import asyncio
import contextlib
import json
import socket
import sys
from collections import Counter

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from hexfront.server import limits
from hexfront.server.http.site import is_loopback

LEAST_PROGRESS = 16 * 1024  # bytes of an unfinished request or reply, in each `STALL_SECONDS`

_BUSY = json.dumps({"message": "The server has too many connections. Try again soon.", "section": ""})
BUSY_REPLY = (
    "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: application/json\r\n"
    f"Content-Length: {len(_BUSY)}\r\n\r\n{_BUSY}"
).encode()


def allow_enough_files() -> None:
    """Each connection is an open file, and macOS allows 256 until it is asked for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.CONNECTIONS * 2
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


class Connection(H11Protocol):
    _from_address: Counter[str] = Counter()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # asyncio does this only for sockets that it made. Without it a reply's body can lag by 40 ms.
        with contextlib.suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._address = self.client[0] if self.client else ""
        self._from_address[self._address] += 1
        self._received = self._unsent = 0
        self._timer = self.loop.call_later(limits.STALL_SECONDS, self._check_progress)
        # A proxy on this machine speaks for everyone.
        greedy = self._from_address[self._address] > limits.CONNECTIONS_FROM_AN_ADDRESS
        if len(self.connections) > limits.CONNECTIONS or (greedy and not is_loopback(self._address)):
            transport.write(BUSY_REPLY)
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._from_address[self._address] -= 1
        if not self._from_address[self._address]:
            del self._from_address[self._address]
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._timer.cancel()
        self._watch()
        super().on_response_complete()

    def _watch(self) -> None:
        self._received, self._unsent = 0, self.transport.get_write_buffer_size()
        self._timer = self.loop.call_later(limits.STALL_SECONDS, self._check_progress)

    def _check_progress(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        not_reading = unsent > 0 and self._unsent - unsent < LEAST_PROGRESS
        asking = self.conn.their_state in (h11.IDLE, h11.SEND_BODY) and not unsent
        if not_reading or (asking and self._received < LEAST_PROGRESS):
            self.transport.abort()
        else:
            self._watch()
