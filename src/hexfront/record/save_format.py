"""What a save holds: one self-contained, versioned JSON document for each game."""

from hashlib import sha256
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from hexfront.engine.pack import Pack
from hexfront.engine.setup import Setup
from hexfront.files import Kind
from hexfront.record.journal import Entry, Snapshot, plain
from hexfront.record.migrations import Schema
from hexfront.view.scene import LogLine

SAVE_FILE = Kind("a hexfront save", rb'(?s)\A\W*?\{.*?"hexfront_save"\s*:')
FORMAT = 2
MAX_SAVE_BYTES = 32 * 2**20


class Record(Struct, frozen=True):
    setup: Setup
    revision: Annotated[int, Meta(ge=1)]  # of the game's rules code
    pack: Pack
    start: Snapshot
    opening: tuple[LogLine, ...]
    journal: list[Entry]
    snapshot: Snapshot
    undo_depth: int | None = None  # the journal cannot tell it, if the other side acted and took that back
    schema: Schema = 1  # of the game's state and steps
    build: str = ""  # the build that wrote the log; empty if more than one did
    tokens: bool = False  # whether its log holds hexes as tokens, which that of 0.1.0 does not


def checksum(record: object) -> str:
    """Of the content, not of the bytes, so that other line ends or indentation are no change."""
    return sha256(msgspec.json.encode(record, order="sorted")).hexdigest()


def document_of(record: Record) -> dict[str, Any]:
    content = plain(record)
    return {"hexfront_save": FORMAT, "checksum": checksum(content), "record": content}
