"""What a request must satisfy before any route sees it."""

import ipaddress
import socket
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec
from litestar import Request

from hexfront.server.errors import Refused

MAX_MESSAGE_BYTES = 64 * 1024

SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Message = TypeVar("Message")
AnyRequest = Request[Any, Any, Any]


def own_names(host: str) -> frozenset[str]:
    """The host names that mean this server, when it listens on `host`."""
    machine = socket.gethostname().lower()
    return frozenset({"localhost", host.lower(), machine, f"{machine}.local"})


def is_own_host(header: str, names: frozenset[str]) -> bool:
    """A foreign name that leads here is another site's DNS trick. A bare address cannot be one."""
    try:
        name = urlsplit(f"//{header}").hostname or ""
        return name in names or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def refuse_strangers(request: AnyRequest, names: frozenset[str]) -> None:
    host = request.headers.get("host", "")
    if not is_own_host(host, names):
        raise Refused(403, f"This server does not answer to the host name {host!r}.")
    origin = request.headers.get("origin")
    if origin is not None and origin.partition("://")[2].lower() != host.lower():
        raise Refused(403, f"Requests from another site's page ({origin}) are refused.")


async def read_body(request: AnyRequest, limit: int) -> bytes:
    too_large = Refused(413, f"The request is larger than the limit of {limit // 1024:,} KiB.")
    if (request.content_length or 0) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


async def read_message(request: AnyRequest, kind: type[Message]) -> Message:
    body = await read_body(request, MAX_MESSAGE_BYTES)
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(400, f"The request could not be read: {error}") from None
