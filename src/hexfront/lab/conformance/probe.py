"""What the checks share: their error, their tally, and dice with chosen results."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, cast

from hexfront import Game, IllegalAction
from hexfront.engine.dice import Dice
from hexfront.engine.rules import Rules
from hexfront.errors import quoted


class Violation(Exception):
    """A game broke a promise that the kernel, the table or a player relies on."""


class Probe:
    """The checks' tally, and their own random numbers, so that checking never alters the game."""

    def __init__(self, seed: str) -> None:
        self.random = Random(seed)
        self.checks: Counter[str] = Counter()
        self.sections: set[str] = set()
        self.actions: dict[str, str] = {}  # the latest one with each verb
        # A preview with several dice is costly, so each verb has only so many branches to follow.
        self.branches: Counter[str] = Counter()
        self.branches_allowed = 0.0
        self._maps: dict[str, list[str]] = {}  # by scenario, since a sheet is slow to draw

    def hexes(self, game: Game) -> list[str]:
        if game.setup.scenario not in self._maps:
            self._maps[game.setup.scenario] = [cell.hex for cell in game.sheet().cells]
        return self._maps[game.setup.scenario]

    def some(self, items: Sequence[Any], count: int) -> list[Any]:
        return self.random.sample(items, min(count, len(items)))

    def note_sections(self, data: object) -> None:
        """Remember each section that this JSON data cites."""
        if isinstance(data, dict):
            self.sections.add(data.get("section", ""))
            data = list(data.values())
        for part in data if isinstance(data, list) else ():
            if isinstance(part, dict | list):
                self.note_sections(part)


class _LoadedDice:
    def __init__(self, pick: Callable[[Sequence[int]], int]) -> None:
        self._pick = pick

    def forces_other_than(self, faces: Sequence[int]) -> bool:
        return False

    def roll(self, faces: Sequence[int]) -> tuple[int, "_LoadedDice"]:
        return self._pick(faces), self


def loaded_dice(pick: Callable[[Sequence[int]], int]) -> Dice:
    """Dice that show whichever of a die's faces `pick` returns."""
    return cast(Dice, _LoadedDice(pick))


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Violation(problem)


def require_same(one: object, other: object, problem: str) -> None:
    if one != other:
        raise Violation(f"{problem}: {_difference(one, other, '')}")


def _difference(one: object, other: object, place: str) -> str:
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            if one.get(key) != other.get(key):
                return _difference(one.get(key), other.get(key), f"{place}/{key}")
    return f"{place or 'it'} is {quoted(one)} in one and {quoted(other)} in the other"


def after(game: Game, action: str, side: str) -> Game:
    trial = game.copy()
    trial.apply(action, side)
    return trial


def passing_action(rules: Rules[Any], legal: Sequence[str]) -> str:
    """The one that interferes least."""
    passes = (action for verb in rules.passing_verbs for action in legal if action.split()[0] == verb)
    return next(passes, legal[0])


def undone(game: Game, side: str | None = None) -> Game | None:
    """The game with its last action taken back, if that is allowed."""
    trial = game.copy()
    try:
        trial.undo(side)
    except IllegalAction:
        return None
    return trial


def step_kind(game: Game) -> str:
    return type(game.world.steps[-1]).__name__ if game.world.steps else "the end"
