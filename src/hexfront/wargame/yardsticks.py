"""The players that others are measured against. Each is a script whose parameters never change."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib.resources import files
from typing import Any, Generic, TypeVar

import msgspec

from hexfront.engine.scripted_player import Parameters, ParametricScript, ScriptedPlayer
from hexfront.engine.seat import Bot, Seat

P = TypeVar("P", bound=Parameters)
Script = type[ParametricScript[Any, P]]


@cache
def _tuned(package: str) -> dict[str, dict[str, Any]]:
    return msgspec.json.decode((files(package) / "veteran.json").read_bytes(), type=dict[str, dict[str, Any]])


def veteran_parameters(package: str, kind: type[P], scenario: str, side: str) -> P:
    """A scenario that has none of its own uses those of the first."""
    tuned = _tuned(package)
    return msgspec.convert(tuned.get(scenario, next(iter(tuned.values())))[side], kind)


class Veteran(Generic[P]):
    """It has its own parameters for each scenario and side."""

    def __init__(self, package: str, script: Script[P], seed: int) -> None:
        self._package, self._script, self._scenario = package, script(seed), ""

    def choose(self, seat: Seat) -> str:
        self._scenario = self._scenario or seat.sample(0).setup.scenario
        kind = type(self._script.defaults)
        self._script.parameters = veteran_parameters(self._package, kind, self._scenario, seat.side)
        return self._script.choose(seat)


def yardsticks(
    package: str, basic: type[ScriptedPlayer[Any]], script: Script[P], easy: P, crude: Mapping[str, P]
) -> dict[str, Callable[[int], Bot]]:
    """`package` holds the file veteran.json. `crude` are players of one idea each, by name."""
    return {
        "easy": partial(script, parameters=easy),
        "basic": basic,
        **{name: partial(script, parameters=parameters) for name, parameters in crude.items()},
        "veteran": partial(Veteran, package, script),
    }
