"""How a position stands: the margin that the first side can expect, and its chance of winning."""

from math import tanh
from typing import Any

from hexfront.ai.weights import Weights
from hexfront.engine.strategy import Strategy
from hexfront.engine.world import World

CONSTANT = "constant"


def features_of(strategy: Strategy[Any, Any], world: World[Any]) -> dict[str, float]:
    return {CONSTANT: 1.0, **strategy.features(world)}


class Evaluator:
    def __init__(self, strategy: Strategy[Any, Any], weights: Weights, first_side: str) -> None:
        self._strategy, self._weights, self._first_side = strategy, weights, first_side

    def margin(self, world: World[Any]) -> float:
        if world.state.result is not None:
            return self._strategy.margin(world)
        late, total = self._strategy.progress(world), 0.0
        for name, value in features_of(self._strategy, world).items():
            first, last = self._weights.features.get(name, (0.0, 0.0) if name == CONSTANT else (1.0, 1.0))
            total += value * (first + (last - first) * late)
        return total

    def chance(self, world: World[Any]) -> float:
        """Of the first side. A draw counts as half a win."""
        if (result := world.state.result) is not None:
            return 0.5 if result.winner is None else float(result.winner == self._first_side)
        first, last = self._weights.confidence
        return (
            0.5 + tanh(self.margin(world) * (first + (last - first) * self._strategy.progress(world)) / 2) / 2
        )
