"""What is under way in a game is a stack of steps. The top one is either a decision or runs by itself."""

from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar, Generic, TypeVar

from msgspec import Struct

from hexfront.engine.decision import Choices, Verbs
from hexfront.errors import Refusal
from hexfront.view.scene import Offer, Prompt

W = TypeVar("W")


class Step(Struct, Generic[W], frozen=True, tag_field="step", gc=False):
    """A step is taken off the stack before it runs or plays an action; to go on, it pushes itself again.

    Steps are stored in saves under their tags.
    """

    # Both sides act at once, with no dice, and neither's actions affect the other's. It ends with a reveal.
    simultaneous: ClassVar[bool] = False

    def decider(self, world: W) -> str | None:
        """The side that the game waits for. With none, or one that has no choice, the step runs."""
        return None

    def needs_answer(self, world: W) -> bool:
        """With False the step runs, even if a verb such as "end" is legal. Asked as the step comes up."""
        return True

    def run(self, world: W) -> None:
        """What happens when there is nothing to decide."""

    def may_act(self, world: W, side: str) -> bool:
        """Whether a side other than the decider may use its verbs meanwhile."""
        return False

    def verbs(self, side: str) -> Verbs[W]:
        """The side's choices, in the order of their listing. What depends on the world is a function."""
        return ()

    def shortcuts(self, world: W, side: str) -> Iterable[Offer]:
        """Offers beyond those of the verbs, such as several actions in one click."""
        return ()

    def refuse_verb(self, world: W, side: str, name: str) -> Refusal | None:
        """The rule against an action, if no verb's `refuse` gives one."""
        return None

    def prompt(self, world: W, side: str) -> Prompt:
        raise NotImplementedError


class Choice(Step[W], frozen=True):
    """A decision of one side."""

    side: str

    def decider(self, world: W) -> str | None:
        return self.side


@lru_cache(4096)
def choices_of(step: Step[W], side: str) -> Choices[W]:
    return Choices(step.verbs(side))
