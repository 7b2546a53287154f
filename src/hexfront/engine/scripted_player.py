"""A scripted player: it decides some actions on a sampled world, and takes them while they are legal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from hexfront.engine.seat import Seat

W = TypeVar("W")
P = TypeVar("P")


class Why(Struct, frozen=True):
    """Among actions: the reason for those that follow it."""

    text: str
    logged: str | None = None  # what the log says, which must give no secret away


def openly(text: str) -> Why:
    """A reason that rests only on what both sides can see."""
    return Why(text, text)


ActionList = Sequence[str | Why]
_NO_REASON = Why("")


def actions_in(actions: ActionList) -> list[str]:
    return [each for each in actions if isinstance(each, str)]


class ScriptedPlayer(ABC, Generic[W]):
    logs_reasons = False  # all of them, since none can give a secret away

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.why = _NO_REASON  # for the last action, if a reason came just before it
        self._intended: list[str | Why] = []  # the last first

    @abstractmethod
    def decide(self, world: W, side: str, legal: Sequence[str]) -> ActionList:
        """A legal action, and any that are meant to follow it. The world is its own to change."""

    def intend(self, actions: ActionList) -> None:
        self._intended = list(reversed(actions))

    def has_next(self, legal: Sequence[str]) -> bool:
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
        if not self.has_next(legal):
            self.intend(self.decide(sample(), side, legal))
        self.why = _NO_REASON
        while isinstance(action := self._intended.pop(), Why):
            self.why = action
        return action

    def choose(self, seat: Seat) -> str:
        def sample() -> Any:
            return seat.sample(0).world

        action = self.next_action(sample, seat.side, seat.legal_actions())
        seat.reason = self.why.text if self.logs_reasons else self.why.logged or ""
        return action


class Parameters(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The numbers that steer a game's scripts."""


class ParametricScript(ScriptedPlayer[W], Generic[W, P]):
    defaults: P  # the parameters, unless it is given others

    def __init__(self, seed: int, parameters: P | None = None) -> None:
        super().__init__(seed)
        self.parameters = parameters or self.defaults
