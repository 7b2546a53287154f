"""An HTTP client that costs little, since it shares the machine with the server that it measures."""

import asyncio
import re
import secrets
import time

import msgspec
from msgspec import Struct

from hexfront.server.table_messages import CHANGES_HEADER, POLL_HEADER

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

    async def ask(self, path: str, message: object = None, header: str = "") -> bytes:
        if self._streams is None or time.monotonic() - self._used > IDLE_SECONDS:
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self._port, limit=2**20)
        reader, writer = self._streams
        method, body = ("GET", b"") if message is None else ("POST", msgspec.json.encode(message))
        size = f"Content-Length: {len(body)}"
        head = f"{method} {path} HTTP/1.1", "Host: localhost", self._header, header, size
        writer.write("\r\n".join(filter(None, head)).encode() + b"\r\n\r\n" + body)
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
        self._line, self._poll_line = (Line(port, f"Hexfront-Seat: {secret}") for _ in range(2))
        self._path = f"/api/matches/{token}"
        self.state = State(View(None, []), 0, "")
        self._poll_name = ""
        self._acting = asyncio.Lock()
        self._idling: asyncio.Task[None] | None = None

    async def poll(self) -> None:
        """Wait for the other side. The poll of the player's own turn is dropped, with its connection."""
        self._stop_idling()
        self.state = msgspec.json.decode(await self._poll(), type=State)

    def poll_idly(self) -> None:
        """Online, a player who is on move waits for chat. That request stays open through their clicks."""
        if self._idling is None:
            self._idling = asyncio.create_task(self._keep_polling())

    async def act(self, action: str) -> None:
        if any(offer.kind == "move" for offer in self.state.view.offers):
            await self._line.ask(f"{self._path}/moves")  # the pointer crosses a hex that can be reached
        message = {"prompt_number": self.state.prompt_number, "action": action, "after": self.state.cursor}
        async with self._acting:
            reply = await self._line.ask(f"{self._path}/action", message, self._headers())
            self.state = msgspec.json.decode(reply, type=State)

    def close(self) -> None:
        self._stop_idling()
        self._line.close()
        self._poll_line.close()

    async def _keep_polling(self) -> None:
        while True:
            await self._poll()
            async with self._acting:  # the next poll waits for the reply to a click
                pass

    def _stop_idling(self) -> None:
        if self._idling is not None:
            self._idling.cancel()
            self._idling = None
            self._poll_line.close()

    async def _poll(self) -> bytes:
        self._poll_name = secrets.token_hex(8)
        return await self._poll_line.ask(
            f"{self._path}/state?after={self.state.cursor}", None, self._headers()
        )

    def _headers(self) -> str:
        return f"{CHANGES_HEADER}: {self.state.cursor or 'nothing'}\r\n{POLL_HEADER}: {self._poll_name}"
