"""Makes a journal that was read from the database small in memory, where each open game holds its own."""

from collections.abc import Iterable
from functools import cache
from sys import intern
from typing import Any

from msgspec import Raw
from msgspec.json import decode, encode
from msgspec.structs import replace

from hexfront.record.journal import Entry
from hexfront.view.scene import LogLine


def compacted(entries: Iterable[Entry]) -> list[Entry]:
    """Recorded values are only ever written out again, so they stay as JSON. Equal parts are shared."""
    value = cache(lambda text: None if text == b"null" else Raw(text))

    @cache
    def values(text: bytes) -> dict[str, Any]:
        return {intern(key): value(bytes(raw)) for key, raw in decode(text, type=dict[str, Raw]).items()}

    @cache
    def edits(text: bytes) -> dict[str, dict[str, Any]]:
        return {intern(name): values(bytes(raw)) for name, raw in decode(text, type=dict[str, Raw]).items()}

    @cache
    def steps(text: bytes) -> tuple[Any, ...]:
        return tuple(value(bytes(raw)) for raw in decode(text, type=list[Raw]))

    return [
        replace(
            entry,
            side=intern(entry.side),
            action=intern(entry.action),
            steps=steps(encode(entry.steps)),
            changes=values(encode(entry.changes)),
            edits=edits(encode(entry.edits)),
            lines=tuple(map(_line, entry.lines)),
        )
        for entry in entries
    ]


def _line(line: LogLine) -> LogLine:
    side, piece, only = (text and intern(text) for text in (line.side, line.piece, line.only))
    path = tuple(map(intern, line.path))
    return replace(line, section=intern(line.section), side=side, piece=piece, only=only, path=path)
