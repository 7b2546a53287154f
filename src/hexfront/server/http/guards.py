"""What a request must satisfy before any route sees it."""

from typing import Any, TypeVar

import msgspec
from litestar import Request

from hexfront.errors import quoted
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


async def read_message(request: AnyRequest, kind: type[Message]) -> Message:
    """Its size is limited by the route's `request_max_body_size`."""
    try:
        return msgspec.json.decode(await request.body(), type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refused(400, f"The request could not be read: {error!s:.200}") from None
    except RecursionError:
        raise Refused(400, "The request is nested too deeply.") from None
