"""A strategy that chooses among a few ways for one script to play a stage."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from hexfront.engine.scripted_player import ActionList, ParametricScript
from hexfront.engine.strategy import Strategy, W

P = TypeVar("P")


class ScriptPlan(Struct, Generic[P], frozen=True):
    """One way to play the coming stage."""

    aim: str  # completes "The plan is to ..."
    parameters: P
    opening: ActionList  # played first, before the script takes over


class Portfolio(Strategy[W], Generic[W, P]):
    script: type[ParametricScript[W, P]]

    @abstractmethod
    def parameters(self, scenario: str, side: str) -> P:
        """Those of the usual plan."""

    @abstractmethod
    def with_caution(self, parameters: P, caution: float) -> P:
        """For a player whose own losses count so many times as much."""

    @abstractmethod
    def rest_of_opening(self, world: W, side: str, opening: ActionList) -> ActionList:
        """What is still to do of a plan's opening, when it is taken over later in its stage."""

    @abstractmethod
    def plans(self, world: W, side: str, parameters: P) -> Sequence[ScriptPlan[P]]:
        """For a decision that `is_planned`. All differ, and the usual one is first."""

    @abstractmethod
    def work(self, world: W) -> float:
        """The actions that an average search may play out."""
