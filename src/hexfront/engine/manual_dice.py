"""Dice that the players roll on a real table, and type in."""

from collections.abc import Sequence

from msgspec import Struct

from hexfront.errors import BadInput, quoted
from hexfront.view.scene import LogLine


class Question(Struct, frozen=True):
    purpose: str
    answers: dict[int, str]  # each with its label: a die's faces, or the things that can be drawn
    lines: tuple[LogLine, ...] = ()  # what the action has brought about so far


class RollNeeded(BadInput):
    """The action takes one more typed roll than was given. The game is unchanged."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question

    def __str__(self) -> str:
        return f"A roll is needed: {self.question.purpose}."


def next_typed(typed: list[int], purpose: str, answers: dict[int, str], lines: Sequence[LogLine]) -> int:
    if not typed:
        raise RollNeeded(Question(purpose, answers, tuple(lines)))
    if type(typed[0]) is not int or typed[0] not in answers:
        raise BadInput(
            f"{quoted(typed[0])} is not possible for {purpose}: it is {min(answers)} to {max(answers)}."
        )
    return typed.pop(0)
