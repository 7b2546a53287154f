"""Search over a portfolio of scripts: each plan is played out on the engine, and the best is kept.

The weaker half is dropped after each round (successive halving).
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, log2
from random import Random
from typing import Any

from msgspec import Struct

from hexfront.ai.evaluator import Evaluator
from hexfront.ai.playouts import likely_lead, numbered_sample, play_stages
from hexfront.engine.portfolio import Portfolio, ScriptPlan
from hexfront.engine.rules import Rules
from hexfront.engine.strategy import Weights
from hexfront.engine.world import World

_EARLY_LEADS, _LATE_LEADS = 0.08, 0.32  # how much plans differ, in log-odds


class _Candidate(Struct):
    plan: ScriptPlan[Any]
    values: list[float] = []  # one for each sample so far


class PortfolioSearch:
    def __init__(
        self,
        rules: Rules[Any],
        portfolio: Portfolio[Any, Any],
        scenario: str,
        weights: Weights,
        random: Random,
        hurry: Callable[[], bool],
    ) -> None:
        self._rules, self._portfolio, self._hurry = rules, portfolio, hurry
        self._evaluator, self._seed = Evaluator(rules, weights), random.getrandbits(62)
        self._parameters = {side.id: portfolio.parameters(scenario, side.id) for side in rules.sides}
        self.work = 0  # actions played out
        self._cost = 1  # of the last playout

    def best(
        self, world: World[Any], side: str, plans: Sequence[ScriptPlan[Any]], effort: float
    ) -> ScriptPlan[Any]:
        """`world` is the sample on which the plans were made."""
        # Late in a game, plans differ more and are judged better, so more of the work is spent there.
        late = self._portfolio.progress(world) ** 2
        budget = self._portfolio.work(world) * effort * (0.5 + 1.5 * late) * self._evaluator.doubt(world)
        spread = _EARLY_LEADS + (_LATE_LEADS - _EARLY_LEADS) * late
        usual, *rivals = map(_Candidate, plans)
        play_all = partial(self._play_all, world, side)

        def lead(rival: _Candidate) -> float:
            """The usual plan is the tuned one, so a rival is presumed worse."""
            return likely_lead(rival.values, usual.values, -spread / 2, spread)

        if rivals and play_all([usual]):
            rivals = rivals[: max(1, round(budget / self._cost))]
        for rounds_left in range(ceil(log2(len(rivals) + 1)), 0, -1):
            goal = self.work + (budget - self.work) / rounds_left
            while (self.work < goal or not rivals[0].values) and play_all([usual, *rivals]):
                pass
            rivals = sorted(rivals, key=lead, reverse=True)[: ceil(len(rivals) / 2)]
        return next((rival for rival in rivals[:1] if lead(rival) > 0), usual).plan

    def values(
        self, world: World[Any], side: str, plans: Sequence[ScriptPlan[Any]], effort: float
    ) -> list[list[float]]:
        """Of each plan's playouts, on the same samples."""
        candidates, budget = [_Candidate(plan) for plan in plans], self._portfolio.work(world) * effort
        while self.work < budget and self._play_all(world, side, candidates):
            pass
        played = min(len(each.values) for each in candidates)
        return [each.values[:played] for each in candidates]

    def _play_all(self, world: World[Any], side: str, candidates: Sequence[_Candidate]) -> bool:
        """Play one more sample for those that have the fewest. False if the player is told to move now."""
        number = min(len(candidate.values) for candidate in candidates)
        for candidate in candidates:
            if self._hurry():
                return False
            if len(candidate.values) == number:
                sample = numbered_sample(partial(self._rules.guess, world, side), self._seed, number)
                candidate.values.append(self._playout(sample, side, candidate.plan, number))
        return True

    def _playout(self, world: World[Any], side: str, plan: ScriptPlan[Any], number: int) -> float:
        portfolio, stages = self._portfolio, self._portfolio.lookahead(world)
        scripts = {each: portfolio.script(number, values) for each, values in self._parameters.items()}
        scripts[side].parameters = plan.parameters
        scripts[side].intend(plan.opening)
        self._cost = play_stages(world, scripts, portfolio, 1)
        scripts[side].parameters = self._parameters[side]
        self._cost += play_stages(world, scripts, portfolio, stages - 1)
        self.work += self._cost
        return self._evaluator.value(world, side)
