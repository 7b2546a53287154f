"""What `hexfront tune` learns of a scenario: each side's parameters, and the weights of the evaluator."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import msgspec
from msgspec import Struct

from hexfront.engine.rules import Rules
from hexfront.engine.strategy import Strategy
from hexfront.errors import BadInput


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    games: int = 0  # of self-play that went into them
    parameters: dict[str, dict[str, Any]] = {}  # by side: those that differ from the strategy's start
    features: dict[str, tuple[float, float]] = {}  # each one's weight at the start of a game, and at its end
    # The log-odds of a win for each point of margin, at the start and at the end.
    confidence: tuple[float, float] = (2.0, 4.0)

    def parameters_for(self, strategy: Strategy[Any, Any], side: str) -> Any:
        values = msgspec.structs.asdict(strategy.start) | self.parameters.get(side, {})
        return msgspec.convert(values, type(strategy.start))

    def as_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


def strategy_of(rules: Rules[Any]) -> Strategy[Any, Any]:
    if rules.strategy is None:
        raise BadInput(f"{rules.title} has no searching player, so it has no hints, reviews or tuning.")
    return rules.strategy


def weights_file(rules: Rules[Any], scenario: str) -> Traversable:
    return files(rules.package) / "bots" / "weights" / f"{scenario}.json"


@cache
def shipped_weights(rules: Rules[Any], scenario: str) -> Weights:
    """A scenario that has none of its own uses those of the game's first."""
    for name in scenario, rules.scenarios[0].id:
        if (file := weights_file(rules, name)).is_file():
            return msgspec.json.decode(file.read_bytes(), type=Weights)
    return Weights()
