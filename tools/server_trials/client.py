"""An HTTP client that costs little, since it shares the machine with the server that it measures."""

import asyncio
import re
import time

import msgspec
from msgspec import Struct

from hexfront.server.table_messages import CHANGES_HEADER

IDLE_SECONDS = 10  # well before the server closes an idle connection


class Offer(Struct):
    action: str
    kind: str = "choice"
    primary: bool = False


class View(Struct):
    to_move: str | None
    offers: list[Offer]


class State(Struct):
    """The parts of a state that a benchmark needs."""

    view: View
    prompt_number: int
    cursor: str


class Line:
    """One connection, kept open."""

    def __init__(self, port: int, header: str) -> None:
        self._port, self._header = port, header
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used = 0.0

    async def send(self, path: str, message: object = None, header: str = "") -> asyncio.StreamReader:
        if self._streams is None or time.monotonic() - self._used > IDLE_SECONDS:
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self._port, limit=2**20)
        reader, writer = self._streams
        method, body = ("GET", b"") if message is None else ("POST", msgspec.json.encode(message))
        length = f"Content-Length: {len(body)}"
        head = f"{method} {path} HTTP/1.1", "Host: localhost", self._header, header, length
        writer.write("\r\n".join(filter(None, head)).encode() + b"\r\n\r\n" + body)
        return reader

    async def ask(self, path: str, message: object = None, header: str = "") -> bytes:
        reader = await self.send(path, message, header)
        reply = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", reply)
        content = await reader.readexactly(int(length[1]) if length else 0)
        self._used = time.monotonic()
        if not reply.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{path}: {reply[:12]!r} {content[:300]!r}")
        return content

    def close(self) -> None:
        if self._streams is not None:
            self._streams[1].close()
        self._streams = None


class Seat:
    """It asks as the table does."""

    def __init__(self, port: int, token: str, secret: str) -> None:
        self.line = Line(port, f"Hexfront-Seat: {secret}")
        self._path = f"/api/matches/{token}"
        self.state = State(View(None, []), 0, "")
        self._is_idle = False

    async def poll(self) -> None:
        await self._take(f"{self._path}/state?after={self.state.cursor}")

    async def poll_idly(self) -> None:
        """Online, a player who is on move waits for chat. The next click drops that request's connection."""
        await self.line.send(f"{self._path}/state?after={self.state.cursor}", header=self._changes_header())
        self._is_idle = True

    async def act(self, action: str) -> None:
        if self._is_idle:
            self.line.close()
            self._is_idle = False
        if any(offer.kind == "move" for offer in self.state.view.offers):
            await self.line.ask(f"{self._path}/moves")  # the pointer crosses a hex that can be reached
        message = {"prompt_number": self.state.prompt_number, "action": action, "after": self.state.cursor}
        await self._take(f"{self._path}/action", message)

    async def _take(self, path: str, message: object = None) -> None:
        reply = await self.line.ask(path, message, self._changes_header())
        self.state = msgspec.json.decode(reply, type=State)

    def _changes_header(self) -> str:
        return f"{CHANGES_HEADER}: {self.state.cursor or 'nothing'}"
