"""Finds the installed games."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

from hexfront.engine.rules import Rules
from hexfront.errors import BadInput, unknown


@cache
def all_rules() -> dict[str, Rules[Any]]:
    points = sorted(entry_points(group="hexfront.games"), key=lambda point: point.name)
    return {point.name: point.load() for point in points}


def rules_for(game: object) -> Rules[Any]:
    if not isinstance(game, str) or game not in all_rules():
        raise BadInput(unknown("game", game, all_rules()))
    return all_rules()[game]
