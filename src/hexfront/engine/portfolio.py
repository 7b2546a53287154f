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
    opening: ActionList = ()  # played first, before the script takes over


class Portfolio(Strategy[W], Generic[W, P]):
    script: type[ParametricScript[W, P]]
    decides_whole_stage = False  # a script's first decision in a stage settles all its moves

    @abstractmethod
    def parameters(self, scenario: str, side: str) -> P:
        """Those of the usual plan."""

    def is_planned(self, world: W, side: str) -> bool:
        return False

    def with_caution(self, parameters: P, caution: float) -> P:
        """For a player whose own losses count so many times as much."""
        return parameters

    def rest_of_opening(self, world: W, side: str, opening: ActionList) -> ActionList:
        """What is still to do of a plan's opening, when it is taken over later in its stage."""
        return ()

    @abstractmethod
    def plans(self, world: W, side: str, parameters: P) -> Sequence[ScriptPlan[P]]:
        """The usual one first. None, if the side's decision is not where a stage is planned."""

    @abstractmethod
    def work(self, world: W) -> float:
        """The actions that an average search may play out."""
