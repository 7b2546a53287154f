"""A game in progress, as rule code sees it: state, steps and dice, with no history."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from hexfront.engine.decision import Choices
from hexfront.engine.dice import Dice
from hexfront.engine.manual_dice import next_typed
from hexfront.engine.steps import Step, choices_of
from hexfront.hexmap.coordinates import Hex, labels
from hexfront.view.scene import LogKind, LogLine, Luck, Offer, Result


class State(Struct, kw_only=True):
    """Plain data. Each field is immutable, or a dict from text to immutable values other than None."""

    result: Result | None = None


S = TypeVar("S", bound=State)

_NO_CHOICES = Choices[Any](())


@cache
def dict_fields(state_type: type[State]) -> tuple[str, ...]:
    return tuple(f.name for f in fields(state_type) if getattr(f.type, "__origin__", None) is dict)


class World(Generic[S]):
    typed: list[int] | None = None  # during an action that is played with real dice: the rolls not yet used

    def __init__(self, state: S, steps: list[Step[Any]], dice: Dice) -> None:
        self.state = state
        self.steps = steps
        self.dice = dice
        self.to_move: str | None = None
        # What the current action has brought about, for the journal.
        self.lines: list[LogLine] = []
        self.rolls: list[int] = []
        self.revealed = False
        # By side, for the lab's reports. It is not saved. Copies share it, so it is replaced.
        self.losses: dict[str, int] = {}

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.state = state = replace(self.state)
        for name in dict_fields(type(state)):
            setattr(state, name, getattr(state, name).copy())
        twin.steps = self.steps.copy()
        twin.lines, twin.rolls = [], []
        return twin

    def choices(self, side: str) -> Choices[Any]:
        if self.state.result is None:
            step = self.steps[-1]
            if side == step.decider(self) or step.may_act(self, side):
                return choices_of(step, side)
        return _NO_CHOICES

    def legal(self, side: str) -> tuple[str, ...]:
        return tuple(self.choices(side).actions(self))

    def allows(self, side: str, action: str) -> bool:
        return self.choices(side).allows(self, action)

    def can_act(self, side: str) -> bool:
        return self.choices(side).exist(self)

    def offers(self, side: str) -> tuple[Offer, ...]:
        """The side's choices, as the table shows them."""
        if not self.can_act(side):
            return ()
        return (*self.choices(side).offers(self), *self.steps[-1].shortcuts(self, side))

    def legal_values(self, side: str, verb: str) -> list[Any]:
        """The values with which the side may use this verb now."""
        return self.choices(side).options(self, verb)

    def act(self, side: str, action: str) -> None:
        """Play an action that is known to be legal, and all that follows up to the next decision."""
        self.lines, self.rolls, self.revealed = [], [], False
        choices_of(self.steps.pop(), side).play(self, action)
        self.settle()

    def settle(self) -> None:
        while not self.over():
            step = self.steps[-1]
            side = self.to_move = step.decider(self)
            if side is not None and step.needs_answer(self) and choices_of(step, side).exist(self):
                return
            self.steps.pop().run(self)
        self.to_move = None
        self.steps.clear()

    def over(self) -> bool:
        """Asked between any two steps, so that a game can end the moment a condition is met."""
        return self.state.result is not None

    def then(self, *steps: Step[Any]) -> None:
        """Do these next, in this order, before all that was pushed earlier."""
        self.steps.extend(reversed(steps))

    def roll(self, faces: Sequence[int], purpose: str = "") -> int:
        """With a purpose, it is a die that players at a real table would roll themselves."""
        if purpose and self.typed is not None:
            return self._typed(purpose, {face: str(face) for face in sorted(faces)})
        if self.dice.forces_other_than(faces):
            # The position expected another die here. Refusing the action would block the game for good.
            number, forced = self.dice.cast + 1, self.dice.forced[self.dice.cast]
            self.say(
                f"The position sets roll {number} to {forced}. This die has no {forced}, so it is rolled."
            )
        face, self.dice = self.dice.roll(faces)
        self.rolls.append(face)
        return face

    def draw(self, names: Sequence[str], purpose: str, first: int = 0) -> int:
        """Draw one of these in the open, and give its index. A position's forced dice count from `first`."""
        if self.typed is None:
            return self.roll(range(first, first + len(names))) - first
        return self._typed(purpose, {first + names.index(name): name for name in names}) - first

    def _typed(self, purpose: str, answers: dict[int, str]) -> int:
        self.rolls.append(face := next_typed(self.typed or [], purpose, answers, self.lines))
        self.dice = replace(self.dice, cast=self.dice.cast + 1)
        return face

    def count_loss(self, side: str, amount: int = 1) -> None:
        self.losses = {**self.losses, side: self.losses.get(side, 0) + amount}

    def say(
        self,
        text: str,
        section: str = "",
        side: str | None = None,
        kind: LogKind = "note",
        *,
        piece: str | None = None,
        path: Sequence[Hex] = (),
        roll: int | None = None,
        only: str | None = None,
        luck: Luck | None = None,
    ) -> None:
        self.lines.append(LogLine(text, section, side, kind, piece, labels(path), roll, only, luck))
