"""The choices that are made before play: a scenario and its options."""

from msgspec import Struct


class Option(Struct, frozen=True):
    name: str
    title: str
    help: str
    values: dict[str, str]  # each with its label; the default comes first
    section: str = ""


def switch(name: str, title: str, help_: str, section: str) -> Option:
    return Option(name, title, help_, {"off": "Off", "on": "On"}, section)


class Scenario(Struct, frozen=True):
    id: str
    title: str
    blurb: str = ""


class Setup(Struct, frozen=True):
    """The choices made before play, with every default filled in."""

    game: str
    scenario: str
    options: dict[str, str]
    position: str | None = None  # its text, for a game that began from one
