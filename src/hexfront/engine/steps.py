"""What is under way in a game is a stack of steps. The top one is either a decision or runs by itself."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from hexfront.engine.decision import Choices, Verbs
from hexfront.errors import Refusal
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Offer, Prompt

W = TypeVar("W")


class Step(Struct, Generic[W], frozen=True, tag_field="step"):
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
        """The rule against an action about which no verb has anything to say."""
        return None

    def prompt(self, world: W, side: str) -> Prompt:
        raise NotImplementedError

    # The rest is for steps that have not declared their verbs yet.

    def actions(self, world: W) -> Sequence[str]:
        return ()

    def actions_out_of_turn(self, world: W, side: str) -> Sequence[str]:
        return ()

    def apply(self, world: W, side: str, verb: str, args: list[str]) -> None:
        raise NotImplementedError

    def refuse(self, world: W, side: str, verb: str, args: list[str]) -> Refusal | None:
        return None

    def intent(self, world: W, side: str, hex_: Hex) -> str | None:
        return None

    def offers(self, world: W, side: str) -> Iterable[Offer]:
        raise NotImplementedError


class Choice(Step[W], frozen=True):
    """A decision of one side."""

    side: str

    def decider(self, world: W) -> str | None:
        return self.side


@lru_cache(4096)
def choices_of(step: Step[W], side: str) -> Choices[W]:
    return _Undeclared(step, side) if is_undeclared(step) else Choices(step.verbs(side))


def is_undeclared(step: Step[Any]) -> bool:
    return type(step).verbs is Step.verbs


class _Undeclared(Choices[W]):
    def __init__(self, step: Step[W], side: str) -> None:
        self._step, self._side = step, side

    def exist(self, world: Any) -> bool:
        return bool(world.legal(self._side))

    def actions(self, world: W) -> Sequence[str]:
        step, side = self._step, self._side
        return step.actions(world) if side == step.decider(world) else step.actions_out_of_turn(world, side)

    def allows(self, world: Any, action: str) -> bool:
        return action in world.legal(self._side)

    def play(self, world: W, action: str) -> None:
        verb, *args = action.split()
        self._step.apply(world, self._side, verb, args)

    def refusal(self, world: W, action: str) -> Refusal | None:
        verb, *args = action.split() or [""]
        return self._step.refuse(world, self._side, verb, args)

    def intent(self, world: W, hex_: Hex) -> str | None:
        return self._step.intent(world, self._side, hex_)

    def offers(self, world: W) -> Iterator[Offer]:
        return iter(self._step.offers(world, self._side))
