"""Search over a portfolio of scripts: each plan is played out on the engine, and the best is kept.

All plans meet the same guesses at the secrets and the same dice, so that luck does not decide between them.
The weaker half is dropped after each round (successive halving).
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, log2
from random import Random
from typing import Any

from msgspec.structs import replace

from hexfront.ai.evaluator import Evaluator
from hexfront.ai.parameters import random_steps, shifted
from hexfront.ai.playouts import mirrored, play_on
from hexfront.ai.weights import Weights
from hexfront.engine.scripted_player import actions_in
from hexfront.engine.seat import Seat
from hexfront.engine.strategy import Plan, Strategy
from hexfront.engine.world import World

_LONGEST_PLAYOUT = 3000  # actions
_EARLY_LEADS, _LATE_LEADS = 0.02, 0.08  # how much plans differ, in winning chance


class _Candidate:
    def __init__(self, plan: Plan[Any]) -> None:
        self.plan = plan
        self.values: list[float] = []  # one for each sample so far


class Search:
    def __init__(
        self,
        strategy: Strategy[Any, Any],
        weights: Weights,
        sides: Sequence[str],
        seat: Seat,
        random: Random,
        hurry: Callable[[], bool],
    ) -> None:
        self._strategy, self._seat, self._random, self._hurry = strategy, seat, random, hurry
        self._evaluator = Evaluator(strategy, weights, sides[0])
        self._parameters = {side: weights.parameters_for(strategy, side) for side in sides}
        self._sign = 1 if seat.side == sides[0] else -1
        self._samples: list[World[Any]] = []
        self.work = 0  # actions played out
        self._cost = 1  # of the last playout

    def best(self, world: World[Any], plans: Sequence[Plan[Any]], effort: float) -> Plan[Any]:
        """`world` is the sample on which the plans were made."""
        # Late in a game, plans differ more and are judged better, so more of the work is spent there.
        late, chance = self._strategy.progress(world) ** 2, self._evaluator.chance(world)
        uncertainty = min(1.0, 0.25 + 6 * chance * (1 - chance))
        budget = self._strategy.work(world) * effort * (0.5 + 1.5 * late) * uncertainty
        lead = partial(_lead, spread=_EARLY_LEADS + (_LATE_LEADS - _EARLY_LEADS) * late)
        usual, *rivals = self._distinct(world, [*plans, *self._variations(plans[0], effort)])
        if rivals and self._play_all([usual]):
            rivals = rivals[: max(1, round(budget / self._cost))]
        for rounds_left in range(ceil(log2(len(rivals) + 1)), 0, -1):
            goal = self.work + (budget - self.work) / rounds_left
            while (self.work < goal or not rivals[0].values) and self._play_all([usual, *rivals]):
                pass
            rivals = sorted(rivals, key=lambda candidate: -lead(candidate, usual))[: ceil(len(rivals) / 2)]
        return next((candidate for candidate in rivals[:1] if lead(candidate, usual) > 0), usual).plan

    def _variations(self, usual: Plan[Any], effort: float) -> list[Plan[Any]]:
        """With time to spare, it also tries the usual plan with its parameters changed at random."""
        count = 0 if usual.opening else round(2 * log2(max(1.0, effort)))
        variations = (
            shifted(usual.parameters, random_steps(usual.parameters, self._random)) for _ in range(count)
        )
        return [replace(usual, parameters=each) for each in variations]

    def _distinct(self, world: World[Any], plans: Sequence[Plan[Any]]) -> list[_Candidate]:
        """Without duplicates. Where a script decides a whole stage at once, that is done here, only once."""
        side, found = self._seat.side, dict[object, _Candidate]()
        for plan in plans:
            if found and self._hurry():
                break
            if self._strategy.decides_whole_stage and not plan.opening:
                script = self._strategy.script(0, plan.parameters)
                plan = replace(plan, opening=script.decide(world.copy(), side, world.legal(side)))  # noqa: PLW2901
                self.work += len(plan.opening)
                found.setdefault(tuple(sorted(actions_in(plan.opening))), _Candidate(plan))
            else:
                found.setdefault((plan.parameters, *actions_in(plan.opening)), _Candidate(plan))
        return list(found.values())

    def _play_all(self, candidates: Sequence[_Candidate]) -> bool:
        """Play one more sample for those that have the fewest. False if the player is told to move now."""
        number = min(len(candidate.values) for candidate in candidates)
        for candidate in candidates:
            if self._hurry():
                return False
            if len(candidate.values) == number:
                before = self.work
                candidate.values.append(self._playout(candidate.plan, number))
                self._cost = self.work - before
        return True

    def _sample(self, number: int) -> World[Any]:
        if number == len(self._samples):
            if number % 2:
                world = self._samples[-1].copy()
                world.dice = mirrored(world.dice)
            else:
                world = self._seat.sample(self._random.getrandbits(63)).world
            self._samples.append(world)
        return self._samples[number].copy()

    def _playout(self, plan: Plan[Any], number: int) -> float:
        strategy, side, world = self._strategy, self._seat.side, self._sample(number)
        scripts = {each: strategy.script(number, values) for each, values in self._parameters.items()}
        scripts[side].parameters = plan.parameters
        scripts[side].intend(plan.opening)
        stage, left = strategy.stage(world), strategy.lookahead(world)
        for _ in range(_LONGEST_PLAYOUT):
            play_on(world, scripts)
            self.work += 1
            if world.to_move is None:
                break
            if (now := strategy.stage(world)) != stage:
                stage, left, scripts[side].parameters = now, left - 1, self._parameters[side]
                if not left:
                    break
        # The margin keeps it playing well in a game that is almost decided.
        return self._sign * (self._evaluator.chance(world) + 0.05 * self._evaluator.margin(world))


def _lead(candidate: _Candidate, usual: _Candidate, spread: float) -> float:
    """How much better than the usual plan it is likely to be, given how much plans differ at all.

    The usual plan is the tuned one, so a rival is presumed worse. A few noisy playouts count for little.
    """
    presumed = -spread / 2
    gaps = [ours - theirs for ours, theirs in zip(candidate.values, usual.values, strict=False)]
    if not gaps:
        return presumed
    mean = sum(gaps) / len(gaps)
    noise = (sum((gap - mean) ** 2 for gap in gaps) + (2.5 * spread) ** 2) / len(gaps) ** 2
    return presumed + (mean - presumed) * spread**2 / (spread**2 + noise)
