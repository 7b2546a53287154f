"""`strong` in a game with no planner: it chooses parameters for a script as each stage begins."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from msgspec import Struct

from hexfront.ai.portfolio_search import PortfolioSearch
from hexfront.ai.weights import shipped_weights
from hexfront.engine.portfolio import Portfolio
from hexfront.engine.rules import Rules
from hexfront.engine.scripted_player import ActionList, ScriptedPlayer
from hexfront.engine.seat import Seat
from hexfront.engine.strategy import Weights
from hexfront.engine.world import World


class ChosenPlan(Struct, frozen=True):
    """Another player can take it over in mid-stage."""

    stage: Hashable
    aim: str
    parameters: Any
    opening: ActionList


class PortfolioPlayer(ScriptedPlayer[Any]):
    def __init__(
        self,
        rules: Rules[Any],
        portfolio: Portfolio[Any, Any],
        seed: int,
        effort: float,
        weights: Weights | None,
        caution: float,
    ) -> None:
        super().__init__(seed)
        self._rules, self._portfolio, self._effort, self._weights = rules, portfolio, effort, weights
        self._script, self._scenario, self._caution = portfolio.script(seed), "", caution
        self.plan: ChosenPlan | None = None
        self.hurry: Callable[[], bool] = bool  # asked often; once true, the search ends with what it has

    def choose(self, seat: Seat) -> str:
        self._scenario = self._scenario or seat.sample(0).setup.scenario
        return super().choose(seat)

    def decide(self, world: World[Any], side: str, legal: Sequence[str]) -> ActionList:
        portfolio, scenario = self._portfolio, self._scenario
        parameters = portfolio.with_caution(portfolio.parameters(scenario, side), self._caution)
        stage = portfolio.stage(world)
        if self.plan is not None and self.plan.stage != stage:
            self.plan = None
        if self.plan is not None and (rest := portfolio.rest_of_opening(world, side, self.plan.opening)):
            return rest
        if self._effort and self.plan is None and portfolio.is_planned(world, side):
            weights = self._weights or shipped_weights(self._rules, scenario)
            search = PortfolioSearch(self._rules, portfolio, scenario, weights, self.random, self.hurry)
            best = search.best(world, side, portfolio.plans(world.copy(), side, parameters), self._effort)
            self.plan = ChosenPlan(stage, best.aim, best.parameters, best.opening)
            return best.opening
        self._script.parameters = self.plan.parameters if self.plan else parameters
        return self._script.decide(world, side, legal)
