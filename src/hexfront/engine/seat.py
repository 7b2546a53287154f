"""What a computer player is given: no more than a person in its seat would have."""

from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from hexfront.record.game import Game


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
