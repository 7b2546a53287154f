"""Saves: one self-contained, versioned JSON file for each game. Loading one runs no code from it."""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from hexfront.engine.dice import Dice
from hexfront.engine.pack import Pack
from hexfront.engine.registry import rules_for
from hexfront.engine.rules import Rules, Setup
from hexfront.errors import BadInput, as_path, quoted, reading_stored
from hexfront.files import Kind, write_whole
from hexfront.record.commitment import breach_of
from hexfront.record.game import MAX_SAVE_BYTES as MAX_SAVE_BYTES
from hexfront.record.game import Game
from hexfront.record.interventions import replay
from hexfront.record.journal import Entry, Event, Snapshot, plain, snapshot_of, snapshots_after, world_of
from hexfront.record.log_check import build_of, contradiction
from hexfront.record.migrations import Schema, upgraded, upgraded_journal
from hexfront.record.start import read_position, start_game
from hexfront.view.scene import LogLine

SAVE_FILE = Kind("a hexfront save", rb'(?s)\A\W*?\{.*?"hexfront_save"\s*:')
FORMAT = 2

T = TypeVar("T")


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
    build: str = ""  # the code that wrote the log, if one wrote it all


class Verdict(Struct, frozen=True):
    status: Literal["sound", "older-rules", "altered"]
    message: str

    @property
    def ok(self) -> bool:
        return self.status == "sound"


def to_record(game: Game) -> Record:
    start, now = game.first_snapshot(), snapshot_of(game.world)
    record = Record(
        game.setup, game.revision, game.pack, start, game.opening, game.history(), now, game.undo_depth()
    )
    return replace(record, schema=game.rules.schema, build=build_of(game.rules) if game.own_words else "")


def _upgraded(rules: Rules[Any], record: Record) -> Record:
    """Every stored game comes through here: from a save, a turn file or the database."""
    if record.schema == rules.schema:
        return record
    with reading_stored("its journal"):
        return replace(
            record,
            schema=rules.schema,
            start=upgraded(rules, record.schema, record.start),
            journal=upgraded_journal(rules, record.schema, record.start, record.journal),
            snapshot=upgraded(rules, record.schema, record.snapshot),
        )


def from_record(record: Record) -> Game:
    rules = rules_for(record.setup.game)
    if record.revision > rules.revision:
        raise BadInput(
            f"This game was played under revision {record.revision} of the {rules.title} rules, and this "
            f"hexfront has revision {rules.revision}. Update hexfront to open it."
        )
    record = _upgraded(rules, record)
    setup = rules.make_setup(record.setup.scenario, record.setup.options, record.pack)
    setup = replace(setup, position=record.setup.position)
    sides = [side.id for side in rules.sides]
    for number, entry in enumerate(record.journal, 1):
        if entry.side not in (("",) if entry.event in ("draw", "restore", "branch") else sides):
            raise BadInput(f"The save is damaged: action {number} is by {quoted(entry.side)}, not a side.")
    with reading_stored("its position"):
        game = Game(rules, setup, record.pack, world_of(rules, setup, record.pack, record.start))
        game.revision, game.opening = record.revision, record.opening
        game.own_words = record.build == build_of(rules)
        game.resume(record.journal, world_of(rules, setup, record.pack, record.snapshot), record.undo_depth)
        if faults := rules.faults(game.world):
            raise BadInput(f"The save is damaged: {faults[0]}.")
        if game.result is None and (game.to_move not in sides or not game.legal_actions()):
            raise BadInput("The save is damaged: nobody has a move.")
        for side in sides:
            game.table_view(side)
    return game


def checksum(record: object) -> str:
    """Of the content, not of the bytes, so that other line ends or indentation are no change."""
    return sha256(msgspec.json.encode(record, order="sorted")).hexdigest()


def to_document(game: Game) -> dict[str, Any]:
    record = plain(to_record(game))
    return {"hexfront_save": FORMAT, "checksum": checksum(record), "record": record}


def dumps(game: Game) -> bytes:
    return msgspec.json.encode(to_document(game))


def loads(data: bytes) -> Game:
    return from_document(read_json(data))


def from_document(document: Any) -> Game:
    version = document.get("hexfront_save") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise BadInput("This is not a hexfront save.")
    if version > FORMAT:
        raise BadInput(
            f"This save has format {version}, from a newer hexfront; this one reads up to format {FORMAT}. "
            "Update hexfront to open it."
        )
    try:
        if document.get("checksum") != checksum(document.get("record")):
            raise AlteredSave(
                "The save was edited or damaged after it was written: its checksum does not match."
            )
        record = msgspec.convert(document.get("record"), Record)
    except (msgspec.ValidationError, UnicodeError, RecursionError) as error:
        raise BadInput(f"The save is damaged: {error}.") from None
    game = from_record(record)
    with reading_stored("its journal"):
        reached = game.world_after(len(record.journal))
    if snapshot_of(reached) != snapshot_of(game.world):
        raise AlteredSave("The save was altered: its last position is not where its actions lead.")
    return game


class AlteredSave(BadInput):
    """A well-formed save whose content is not what was written."""


def read_json(data: bytes) -> Any:
    if len(data) > MAX_SAVE_BYTES:
        raise BadInput(f"The file is larger than the limit of {MAX_SAVE_BYTES // 2**20} MB for a save.")
    if not data.strip():
        raise BadInput("The file is empty.")
    # The standard reader, unlike msgspec's, knows byte-order marks and UTF-16, and says where it failed.
    text = data.decode(json.detect_encoding(data), errors="replace")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if "hexfront_save" not in text and not '{"hexfront_save'.startswith(text):
            raise BadInput("This is not a hexfront save.") from None
        rest = text[error.pos :].strip()
        if error.msg.startswith("Unterminated") or (len(rest) < len("\\u0000") and not rest.endswith("}")):
            raise BadInput(f"The save is cut off: it ends early, after {len(data):,} bytes.") from None
        raise BadInput(
            f"The save is damaged at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except (RecursionError, ValueError):
        raise BadInput("This is not a hexfront save.") from None


def read_save(path: str | os.PathLike[str]) -> Game:
    return read_file(path, loads)


def read_file(path: str | os.PathLike[str], parse: Callable[[bytes], T]) -> T:
    try:
        with as_path(path).open("rb") as file:
            data = file.read(MAX_SAVE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    try:
        return parse(data)
    except BadInput as error:
        raise type(error)(f"{path}: {error}") from None


def write_save(game: Game, path: str | os.PathLike[str]) -> None:
    """Write the whole save, or leave the file as it was."""
    write_whole(dumps(game), as_path(path), SAVE_FILE)


def verify(game: Game, commitment: str | None = None) -> Verdict:
    """Play the recorded actions through today's rules, with the game's own dice, and compare."""
    if commitment is not None and (breach := breach_of(game, commitment)):
        return Verdict("altered", breach)
    difference = _first_difference(game)
    if difference is None:
        return Verdict("sound", _summary(game, committed=commitment is not None))
    if game.revision < game.rules.revision:
        return Verdict(
            "older-rules",
            f"This game is unchecked. It claims revision {game.revision} of the rules; under revision "
            f"{game.rules.revision}, {difference}. The cause may be a rule that was corrected, or an edit. "
            "The game can still be replayed and resumed.",
        )
    return Verdict("altered", f"The save was altered: {difference}.")


def _summary(game: Game, *, committed: bool) -> str:
    entries = game.history()
    events = Counter(entry.event for entry in entries)
    rolls = sum(len(entry.rolls) for entry in entries)
    text = f"All {events['']:,} actions and {rolls:,} rolls follow the rules."
    if typed := sum(len(entry.typed) for entry in entries):
        text += f" The players typed in {typed:,} of the rolls."
    if committed:
        text += f" Every {'other ' * bool(typed)}roll comes from the key that was committed to."
    if count := events["adjustment"]:
        text += (
            f" The players adjusted the position by hand {count} time{'s' * (count > 1)}, outside the rules."
        )
    if count := events["set-up-undo"]:
        text += f" A side went back in its own set-up {count} time{'s' if count > 1 else ''}."
    plurals: dict[Event, str] = {"take-back": "take-backs", "restore": "restores", "branch": "branches"}
    causes = [f"{n} {many if n > 1 else one}" for one, many in plurals.items() if (n := events[one])]
    return f"{text} The dice were re-keyed by {' and '.join(causes)}." if causes else text


def _first_difference(game: Game) -> str | None:
    start, entries = game.first_snapshot(), game.history()
    try:
        forced = () if game.setup.position is None else read_position(game.setup.position)[0].dice
        again = start_game(game.rules, game.setup, game.pack, Dice(start.dice.key, 0, forced))
    except BadInput as error:
        return f"it cannot be set up: {str(error).rstrip('.')}"
    if again.first_snapshot() != start:
        return "the opening position is not the one that its set-up gives"
    if told := contradiction(game.rules, game.opening, again.opening, word_for_word=game.own_words):
        return f"the opening has {told}"
    recorded = snapshots_after(start, entries)
    for number, entry in enumerate(entries, 1):
        if fault := _fault_of(again, entry, recorded, same_build=game.own_words):
            if game.has_secrets:  # the reader may be one of its players
                return f"action {number} ({entry.side or 'both'}) does not go as it is recorded"
            return f"action {number} ({entry.side or 'both'}: {entry.action}) {fault}"
    if snapshot_of(again.world) != snapshot_of(game.world):
        return "the last position is not where its actions lead"
    return None


def _fault_of(again: Game, entry: Entry, recorded: Iterator[Snapshot], *, same_build: bool) -> str | None:
    try:
        replay(again, entry)
    except BadInput as error:
        return f"is illegal: {error}"
    world = again.world
    if tuple(world.rolls) != entry.rolls:
        return f"rolls {world.rolls}, not the recorded {list(entry.rolls)}"
    try:
        outcome = next(recorded)
    except (LookupError, TypeError, AttributeError):  # it edits a field that is not a dict
        outcome = None
    # Another version may have drawn the line for Undo elsewhere, which is no rule of the game.
    if snapshot_of(world) != outcome or (same_build and world.revealed != entry.revealed):
        return "has another outcome than the recorded one"
    told = contradiction(again.rules, entry.lines, world.lines, word_for_word=same_build)
    return told and f"has {told}"
