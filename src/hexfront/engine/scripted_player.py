"""A scripted player: it decides on a sampled world, and keeps to its plan for as long as that is legal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from hexfront.engine.seat import Seat

W = TypeVar("W")
D = TypeVar("D")


class Why(Struct, frozen=True):
    """In a plan: the reason for the actions that follow it."""

    text: str


Plan = Sequence[str | Why]


def actions_in(plan: Plan) -> list[str]:
    return [each for each in plan if isinstance(each, str)]


class Planner(ABC, Generic[W, D]):
    outspoken = False  # its reasons can give no secret away, so they go in the log

    def __init__(self, seed: int, doctrine: D) -> None:
        self.doctrine = doctrine
        self.random = Random(seed)
        self.reason = ""  # for the last action, if that began a part of the plan
        self._intended: list[str | Why] = []  # the last first

    @abstractmethod
    def decide(self, world: W, side: str, legal: Sequence[str]) -> Plan:
        """A legal action, and any that are meant to follow it. The world is its own to change."""

    def intend(self, plan: Plan) -> None:
        self._intended = list(reversed(plan))

    def has_plan(self, legal: Sequence[str]) -> bool:
        return next((each in legal for each in reversed(self._intended) if isinstance(each, str)), False)

    def sequel(self) -> list[str]:
        """The actions still to come that share the last one's reason."""
        rest = []
        for each in reversed(self._intended):
            if isinstance(each, Why):
                break
            rest.append(each)
        return rest

    def next_action(self, sample: Callable[[], W], side: str, legal: Sequence[str]) -> str:
        if not self.has_plan(legal):
            self.intend(self.decide(sample(), side, legal))
        self.reason = ""
        while isinstance(action := self._intended.pop(), Why):
            self.reason = action.text
        return action

    def choose(self, seat: Seat) -> str:
        def sample() -> Any:
            return seat.sample(0).world

        action = self.next_action(sample, seat.side, seat.legal_actions())
        if self.outspoken:
            seat.reason = self.reason
        return action
