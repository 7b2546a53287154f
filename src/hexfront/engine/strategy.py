"""What a game tells the search about itself: its scripts, the plans to choose from, and how to judge."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Struct

from hexfront.engine.scripted_player import ActionList, ScriptedPlayer
from hexfront.engine.steps import Step
from hexfront.engine.world import World


class Parameter(Struct, frozen=True):
    """Marks a number as one to tune. Tuning adds `step` to it, or else multiplies it."""

    step: float = 0


Scale = Annotated[float, Parameter()]  # a number that stays above zero
Switch = Annotated[float, Parameter(1)]  # on, above zero


class Parameters(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The numbers that steer a game's scripts."""


def weighted(
    values: Mapping[str, float], guesses: Mapping[str, float], prefix: str = "", sign: int = 1
) -> dict[str, float]:
    """Features, from some measures and what each point of them is guessed to add to the margin."""
    return {prefix + name: sign * values[name] * guess for name, guess in guesses.items()}


W = TypeVar("W", bound=World[Any])
P = TypeVar("P", bound=Parameters)


class Plan(Struct, Generic[P], frozen=True):
    """One way to play the coming stage."""

    aim: str  # completes "The plan is to ..."
    parameters: P
    opening: ActionList = ()  # played first, before the script takes over


class Strategy(ABC, Generic[W, P]):
    script: type[ScriptedPlayer[W, P]]
    start: P  # where tuning begins
    novice: P  # that of the easy level
    calm: tuple[type[Step[Any]], ...]  # the decisions at which no battle is half fought
    exploits: Mapping[str, P]  # by player name: crude parameters that a sound player punishes
    decides_whole_stage = False  # a script's first decision in a stage settles all its moves

    @abstractmethod
    def stage(self, world: W) -> Hashable:
        """Changes with each stretch of play that one plan covers, such as a player's turn."""

    @abstractmethod
    def phase(self, world: W) -> Hashable:
        """Changes with each stretch that a person may hand to the computer."""

    @abstractmethod
    def title(self, world: W) -> str:
        """Of the stage; empty if it has none yet."""

    @abstractmethod
    def plans(self, world: W, side: str, parameters: P) -> Sequence[Plan[P]]:
        """The usual one first. None, if the side's decision is not where a stage is planned."""

    @abstractmethod
    def work(self, world: W) -> float:
        """The actions that an average search may play out."""

    @abstractmethod
    def lookahead(self, world: W) -> int:
        """The stages that a playout lasts."""

    @abstractmethod
    def features(self, world: W) -> dict[str, float]:
        """What bears on who will win, each as a guess at what it adds to the margin. The names never vary.

        Tuning scales each guess, but never turns its sign.
        """

    @abstractmethod
    def progress(self, world: W) -> float:
        """From 0 at the start to 1 at the scheduled end."""

    @abstractmethod
    def margin(self, world: W) -> float:
        """Of a finished game, for the first side: about 1 for a clear win, and -1 for a clear loss."""
