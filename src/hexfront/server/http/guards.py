"""What a request must satisfy before any route sees it."""

import re
from typing import Any, TypeVar

import msgspec
from litestar import Request

from hexfront.errors import quoted
from hexfront.server import limits
from hexfront.server.errors import Refused
from hexfront.server.http.site import Site
from hexfront.server.storage.seating import same_secret

SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; font-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
JSON_TEXT = re.compile(rb'"(?:[^"\\]|\\.)*+"?', re.DOTALL)

Message = TypeVar("Message")
AnyRequest = Request[Any, Any, Any]


def refuse_other_sites(request: AnyRequest, site: Site) -> None:
    headers = request.headers
    host = headers.get("host", "")
    if not site.answers_to(host):
        raise Refused(
            403,
            f"This server does not answer to the host name {quoted(host)}. "
            "Its host can allow a name with --url or --allow-host.",
        )
    origin = headers.get("origin")
    if origin is not None and host.lower() != origin.partition("://")[2].lower() and origin != site.origin:
        raise Refused(403, f"Requests from another site's page ({quoted(origin)}) are refused.")
    # A picture or a link sends no origin. A link may lead to the page, but not to the routes.
    if headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and request.scope["path"] != "/":
        raise Refused(403, "Requests from another site's page are refused.")


def is_host(request: AnyRequest, key: str) -> bool:
    """Only the key counts. A request from this machine may be another user's, or come through a tunnel."""
    return same_secret(request.headers.get("hexfront-key", ""), key)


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


async def read_message(
    request: AnyRequest, kind: type[Message], limit: int = limits.MESSAGE_BYTES
) -> Message:
    body = await read_body(request, limit)
    if _is_too_deep(body):
        raise Refused(400, f"The request is nested more deeply than the limit of {limits.NESTING} levels.")
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refused(400, f"The request could not be read: {error!s:.200}") from None


def _is_too_deep(body: bytes) -> bool:
    depth = 0
    for bracket in re.finditer(rb"[\[\]{}]", JSON_TEXT.sub(b"", body)):
        depth += 1 if bracket[0] in b"[{" else -1
        if not 0 <= depth <= limits.NESTING:
            break
    return depth > limits.NESTING
