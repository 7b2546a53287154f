"""Every failure leaves the server as a `Problem`."""

import logging
import sqlite3
from typing import Any

from litestar import MediaType, Request, Response
from litestar.exceptions import HTTPException

from hexfront import BadInput, IllegalAction
from hexfront.server.messages import Problem

logger = logging.getLogger("hexfront")


class Refused(Exception):
    """A request that the server turns down for a reason of its own, rather than of the rules."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def explain(error: Exception) -> tuple[int, Problem]:
    match error:
        case Refused():
            return error.status, Problem(str(error))
        case IllegalAction():
            return 400, Problem(error.reason, error.section)
        case BadInput():
            return 400, Problem(str(error))
        case HTTPException() if error.status_code < 500:
            details = error.extra if isinstance(error.extra, list) else []
            causes = [f"{each.get('key')}: {each.get('message')}" for each in details]
            return error.status_code, Problem("; ".join(causes) or error.detail)
        case sqlite3.Error():
            logger.error("The database failed: %s", error)
            return 503, Problem(f"The stored games could not be read or written ({error}). Nothing changed.")
        case _:
            logger.error("A request failed", exc_info=error)
            return 500, Problem("hexfront met a fault of its own. The game is as it was last stored.")


def problem_response(_: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    status, problem = explain(error)
    return Response(problem, status_code=status, media_type=MediaType.JSON)
