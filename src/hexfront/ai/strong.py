"""The player `strong`: it searches for a plan at the start of each stage, and follows that script."""

from collections.abc import Callable, Hashable
from random import Random
from typing import Any

from msgspec import Struct

from hexfront.ai.search import Search
from hexfront.ai.weights import Weights, shipped_weights, strategy_of
from hexfront.engine.rules import Rules
from hexfront.engine.scripted_player import ScriptedPlayer
from hexfront.engine.seat import Seat
from hexfront.engine.world import World


class ChosenPlan(Struct, frozen=True):
    """The plan that was chosen for a stage. Another `Strong` can take it over in mid-stage."""

    stage: Hashable
    aim: str
    parameters: Any


def _never() -> bool:
    return False


class Strong:
    def __init__(
        self, rules: Rules[Any], seed: int, effort: float = 1.0, weights: Weights | None = None
    ) -> None:
        self._rules, self._effort, self._weights = rules, effort, weights
        self._strategy = strategy_of(rules)
        self._random = Random(seed)
        self.script: ScriptedPlayer[Any, Any] = self._strategy.script(seed, self._strategy.start)
        self.plan: ChosenPlan | None = None
        self.hurry: Callable[[], bool] = _never  # asked often; once true, the search ends with what it has

    def choose(self, seat: Seat) -> str:
        legal = seat.legal_actions()
        world = None if self.script.has_next(legal) else self._choose_plan(seat)
        action = self.script.next_action(lambda: world, seat.side, legal)
        seat.reason = self.script.reason if self.script.logs_reasons else ""
        return action

    def _choose_plan(self, seat: Seat) -> World[Any]:
        """Give the script its plan, and return the sample on which it must decide."""
        strategy, sample = self._strategy, seat.sample(0)
        world: World[Any] = sample.world
        weights = self._weights or shipped_weights(self._rules, sample.setup.scenario)
        parameters, stage = weights.parameters_for(strategy, seat.side), strategy.stage(world)
        if self.plan is not None and self.plan.stage != stage:
            self.plan = None
        if (
            self._effort
            and self.plan is None
            and (plans := strategy.plans(world.copy(), seat.side, parameters))
        ):
            search = Search(
                strategy, weights, [side.id for side in self._rules.sides], seat, self._random, self.hurry
            )
            best = search.best(world, plans, self._effort)
            self.plan = ChosenPlan(stage, best.aim, best.parameters)
            self.script.intend(best.opening)
        self.script.parameters = self.plan.parameters if self.plan else parameters
        return world
