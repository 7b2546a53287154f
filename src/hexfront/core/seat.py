"""What a computer player is given: no more than a person in its seat would have."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

if TYPE_CHECKING:
    from hexfront.core.game import Game

W = TypeVar("W")


class Seat:
    def __init__(self, game: "Game", side: str) -> None:
        self._game = game
        self.side = side
        self.reason = ""  # a bot may say here why it chose as it did; both sides read it

    def legal_actions(self) -> tuple[str, ...]:
        return self._game.legal_actions(self.side)

    def view(self) -> dict[str, Any]:
        return self._game.view(self.side)

    def sample(self, seed: int) -> "Game":
        """A playable game that fits all that this side knows, with its own dice and no history."""
        return self._game.guess(self.side, seed)


class Bot(Protocol):
    def choose(self, seat: Seat) -> str:
        """One of the seat's legal actions."""


class Planner(ABC, Generic[W]):
    """A bot that decides on a sampled world, and keeps to its plan for as long as that is legal."""

    def __init__(self, seed: int) -> None:
        self._intended: list[str] = []

    @abstractmethod
    def decide(self, world: W, side: str, legal: Sequence[str]) -> list[str]:
        """A legal action, and any that are meant to follow it."""

    def choose(self, seat: Seat) -> str:
        legal = seat.legal_actions()
        if not (self._intended and self._intended[0] in legal):
            world: Any = seat.sample(0).world
            self._intended = self.decide(world, seat.side, legal)
        return self._intended.pop(0)
