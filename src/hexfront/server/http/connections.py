"""Drops connections that are too many, that stall, or that send headers without end.

Uvicorn has no setting for these. Its `limit_concurrency` counts a connection only once it has sent a whole
request, and its only timeout is for a connection that is idle after a reply.
"""

import asyncio
import contextlib
import json
import socket
import sys
from collections import Counter
from http import HTTPStatus
from typing import cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from hexfront.server import limits
from hexfront.server.http.site import is_loopback

LEAST_PROGRESS = 16 * 1024  # bytes of an unfinished request or reply, in each `STALL_SECONDS`


def allow_enough_files() -> None:
    """Each connection is an open file, and macOS allows 256 until it is asked for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.CONNECTIONS * 2
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


class _JoinedWrites:
    """A transport that sends a reply's head and body together. Uvicorn writes each, at twice the cost."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._head = transport, b""

    def __getattr__(self, name: str) -> object:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._head and data.startswith(b"HTTP/1.1 200 "):
            self._head = data
            asyncio.get_running_loop().call_soon(self._send_head)  # in case no body follows at once
        else:
            self._transport.write(self._head + data)
            self._head = b""

    def close(self) -> None:
        self._send_head()
        self._transport.close()

    def _send_head(self) -> None:
        if self._head:
            self.write(b"")


class Connection(HttpToolsProtocol):
    _from_address: Counter[str] = Counter()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(cast(asyncio.Transport, _JoinedWrites(transport)))
        # asyncio does this only for sockets that it made. Without it a reply's body can lag by 40 ms.
        with contextlib.suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._address = self.client[0] if self.client else ""
        self._from_address[self._address] += 1
        self._unanswered = 0  # requests that have arrived whole
        self._header_bytes = 0
        self._start_timer()
        # A proxy on this machine connects for everyone.
        too_many = self._from_address[self._address] > limits.CONNECTIONS_FROM_AN_ADDRESS
        if len(self.connections) > limits.CONNECTIONS or (too_many and not is_loopback(self._address)):
            self._refuse(503, "The server has too many connections. Try again soon.")

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._from_address[self._address] -= 1
        if not self._from_address[self._address]:
            del self._from_address[self._address]
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        self._header_bytes += len(data)  # until the parser says that they were something else
        super().data_received(data)
        if self._header_bytes > limits.HEADER_BYTES:
            self._refuse(431, f"The headers are larger than the limit of {limits.HEADER_BYTES // 1024} KiB.")
        elif self._unanswered > limits.REQUESTS_QUEUED:
            self.transport.abort()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._header_bytes = 0
        self._unanswered += 1
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._unanswered -= 1
        self._timer.cancel()
        self._start_timer()
        super().on_response_complete()

    def _refuse(self, status: int, message: str) -> None:
        body = json.dumps({"message": message, "section": ""})
        head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
        reply = f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        self.transport.write(reply.encode())
        self.transport.close()

    def _start_timer(self) -> None:
        self._received, self._unsent = 0, self.transport.get_write_buffer_size()
        self._timer = self.loop.call_later(limits.STALL_SECONDS, self._check_progress)

    def _check_progress(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        not_reading = unsent > 0 and self._unsent - unsent < LEAST_PROGRESS
        not_sending = self._unanswered <= 0 and not unsent and self._received < LEAST_PROGRESS
        if not_reading or not_sending:
            self.transport.abort()
        else:
            self._start_timer()
