"""What is under way in a game is a stack of steps. The top one is either a decision or runs by itself."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from hexfront.core.errors import Refusal
from hexfront.core.hexes import Hex
from hexfront.core.scene import Offer, Prompt

W = TypeVar("W")


class Step(Struct, Generic[W], frozen=True, tag_field="step"):
    """A step is taken off the stack before it runs or applies an action; to go on, it pushes itself again.

    Steps are stored in saves under their tags. An action is a verb and its arguments, as text.
    """

    # Both sides act at once, with no dice, and neither's actions affect the other's. It ends with a reveal.
    simultaneous: ClassVar[bool] = False

    def decider(self, world: W) -> str | None:
        """The side that the game waits for. With none, or one that has no action, the step runs."""
        return None

    def run(self, world: W) -> None:
        """What happens when there is nothing to decide."""

    def actions(self, world: W) -> Sequence[str]:
        return ()

    def actions_out_of_turn(self, world: W, side: str) -> Sequence[str]:
        """What a side may do while the game waits for the other."""
        return ()

    def apply(self, world: W, side: str, verb: str, args: list[str]) -> None:
        """Carry out an action that is known to be legal."""
        raise NotImplementedError

    def refuse(self, world: W, side: str, verb: str, args: list[str]) -> Refusal | None:
        """The rule against an action that is not legal, where the step has one to name."""
        return None

    def intent(self, world: W, side: str, hex_: Hex) -> str | None:
        """The action that a player who points at this hex has in mind."""
        return None

    def prompt(self, world: W, side: str) -> Prompt:
        raise NotImplementedError

    def offers(self, world: W, side: str) -> Iterable[Offer]:
        """The legal actions, as the table shows them."""
        raise NotImplementedError


class Choice(Step[W], frozen=True):
    """A decision of one side."""

    side: str

    def decider(self, world: W) -> str | None:
        return self.side
