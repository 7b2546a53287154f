"""Changing the parameters that steer a game's scripts."""

from collections.abc import Mapping
from functools import cache
from math import exp
from random import Random
from typing import TypeVar, get_type_hints

from msgspec.structs import replace

from hexfront.engine.strategy import Parameter, Parameters

P = TypeVar("P", bound=Parameters)
_LOG_STEP = 0.45  # one step of a scale multiplies it by about 1.6


@cache
def tunable_parameters(kind: type[Parameters]) -> dict[str, Parameter]:
    hints = get_type_hints(kind, include_extras=True)
    return {
        name: mark
        for name, hint in hints.items()
        for mark in getattr(hint, "__metadata__", ())
        if isinstance(mark, Parameter)
    }


def shifted(parameters: P, steps: Mapping[str, float]) -> P:
    tunable, values = tunable_parameters(type(parameters)), {}
    for name, count in steps.items():
        value, step = getattr(parameters, name), tunable[name].step
        values[name] = float(f"{value + step * count if step else value * exp(_LOG_STEP * count):.4g}")
    return replace(parameters, **values)


def random_steps(parameters: Parameters, random: Random) -> dict[str, float]:
    return {name: random.choice((-1.0, 1.0)) for name in tunable_parameters(type(parameters))}
