"""Every failure leaves the server as a `Problem`."""

import logging
import sqlite3
from typing import Any

from litestar import MediaType, Request, Response
from litestar.exceptions import HTTPException, InternalServerException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge

from hexfront import BadInput, IllegalAction
from hexfront.server.limits import Rate
from hexfront.server.messages import Consent, Problem

logger = logging.getLogger("hexfront")
_log_room = Rate(1 / 10, 10)  # so that refusals cannot flood the log


class Refused(Exception):
    """A request that the server turns down for a reason of its own, rather than of the rules."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.headers = headers


class ConsentWanted(Exception):
    def __init__(self, consent: Consent) -> None:
        super().__init__(consent.message)
        self.consent = consent


def explain(error: Exception) -> tuple[int, Problem]:
    match error:
        case Refused():
            return error.status, Problem(str(error))
        case ConsentWanted():
            return 428, error.consent
        case IllegalAction():
            return 400, Problem(error.reason, error.section)
        case BadInput():
            return 400, Problem(str(error))
        case HTTPException() if error.status_code < 500:
            details = error.extra if isinstance(error.extra, list) else []
            causes = [f"{each.get('key')}: {each.get('message')}" for each in details]
            return error.status_code, Problem("; ".join(causes) or error.detail)
        case InternalServerException() if "disconnected" in error.detail:
            return 400, Problem("The request was cut off.")
        case sqlite3.Error():
            logger.error("The database failed: %s", error)
            return 503, Problem(f"The stored games could not be read or written ({error}). Nothing changed.")
        case _:
            logger.error("A request failed", exc_info=error)
            return 500, Problem("hexfront has a bug here. The game is as it was last stored.")


def problem_response(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    if isinstance(error, RequestEntityTooLarge):
        limit = request.route_handler.resolve_request_max_body_size() or 0
        error = Refused(413, f"The request is larger than the limit of {limit // 1024:,} KiB.")
    status, problem = explain(error)
    if status in (403, 413, 429) and not _log_room.wait(status):
        address = request.client.host if request.client else "?"
        logger.warning("Refused %.45r with %d: %s", address, status, problem.message)
    headers = error.headers if isinstance(error, Refused) else None
    return Response(problem, status_code=status, media_type=MediaType.JSON, headers=headers)
