"""What a computer player is given: no more than a person in its seat would have."""

from abc import ABC, abstractmethod
from typing import Any, Protocol

from hexfront.engine.setup import Setup


class Sample(Protocol):
    """What our own players use of a sampled `Game`."""

    setup: Setup
    world: Any  # the game's own kind of `World`


class Seat(ABC):
    side: str
    reason = ""  # a bot may say here why it chose as it did; both sides read it

    @property
    @abstractmethod
    def game_id(self) -> str: ...

    @abstractmethod
    def legal_actions(self) -> tuple[str, ...]: ...

    @abstractmethod
    def view(self) -> dict[str, Any]: ...

    @abstractmethod
    def map(self) -> dict[str, Any]: ...

    @abstractmethod
    def sample(self, seed: int) -> Sample:
        """A playable game that fits all that this side knows, with its own dice and no history."""


class Bot(Protocol):
    def choose(self, seat: Seat) -> str:
        """One of the seat's legal actions."""
