"""A game's guided lesson: a few positions, each with the clicks to make and the reasons for them."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import Struct

from hexfront.engine.rules import Rules
from hexfront.record.game import Game
from hexfront.view.text import shown_text


class Beat(Struct, frozen=True, forbid_unknown_fields=True):
    say: str
    do: str  # the `Offer.action` to take, followed by any `onward` steps, joined by "; "
    section: str = ""


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    position: str  # without the keys that the lesson gives for all its parts
    after: str  # said once its beats are done; with none, it is a fight to play out
    beats: tuple[Beat, ...] = ()
    opponent: str = "passive"


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    side: str
    first_keys: str  # of every part's position
    last_keys: str
    parts: tuple[Part, ...]

    def position(self, part: int) -> str:
        return "\n".join((self.first_keys, self.parts[part].position, self.last_keys))


class Coaching(Struct, frozen=True):
    title: str
    part: int  # from 0
    parts: int
    text: str
    section: str = ""
    action: str = ""  # the offer to take
    onward: tuple[str, ...] = ()
    finished: bool = False
    astray: bool = False  # the player has done something else, and the next beat no longer fits


@cache
def lesson_of(rules: Rules[Any]) -> Lesson | None:
    file = files(rules.package) / "lesson.toml"
    if not file.is_file():
        return None
    # A lesson is played on positions, which have the engine's numbers.
    return msgspec.convert(tomllib.loads(shown_text(file.read_text("utf-8"), None)), Lesson)


def coaching(game: Game, number: int) -> Coaching | None:
    lesson = lesson_of(game.rules)
    if lesson is None or number >= len(lesson.parts):  # a later release may have a shorter one
        return None
    part, head = lesson.parts[number], (lesson.parts[number].title, number, len(lesson.parts))
    played = iter(entry.action for entry in game.history() if entry.side == lesson.side)
    for beat in part.beats:
        steps = [step for step in beat.do.split("; ") if step != "undo"]
        if not all(step in played for step in steps):
            offers = game.table_view(lesson.side).offers
            offer = next((each for each in offers if "; ".join((each.action, *each.onward)) == beat.do), None)
            if offer is None:
                return Coaching(*head, beat.say, beat.section, astray=bool(offers) or game.result is not None)
            return Coaching(*head, beat.say, beat.section, offer.action, offer.onward)
    return Coaching(*head, part.after, finished=bool(part.beats) or game.result is not None)
