"""A game that was stored before its state changed opens through every door, and stays sound."""

import json
import sqlite3
from contextlib import closing

import pytest

import hexfront
from hexfront import BadInput
from hexfront.engine.rules import defaults_suffice
from hexfront.record import saves
from hexfront.record.interventions import take_back
from hexfront.record.position import position_text
from hexfront.record.save_format import checksum
from hexfront.record.turn_file import continued, read_turn, write_turn
from hexfront.record.verify import verify
from hexfront.server.matches import create_match
from hexfront.server.storage import store
from tests.duel import RULES, played
from tests.record.test_saves import forged


def as_it_used_to_be(text):
    """Schema 1 is imagined to have had other names for a field, a step and a step's field."""
    for new, old in (("strength", "health"), ("turn", "go"), ("moved", "tired")):
        text = text.replace(f'"{new}"', f'"{old}"')
    return text


def renaming(stored):
    stored["state"]["strength"] = stored["state"].pop("health")
    for step in stored["steps"]:
        if step["step"] == "go":
            step.update(step="turn", moved=step.pop("tired"))
    return stored


def old_file(data):
    document = json.loads(data)
    record = json.loads(as_it_used_to_be(json.dumps(document["record"])))
    return json.dumps(document | {"record": record, "checksum": checksum(record)}).encode()


@pytest.fixture
def game():
    game = played("move 0102", "shoot", "shoot")
    take_back(game, "red", 5)
    game.apply("shoot")
    game.apply("move 0202")
    return game


@pytest.fixture
def upgrade(monkeypatch):
    return lambda: monkeypatch.setattr(RULES, "migrations", (renaming, defaults_suffice))


def test_a_save_keeps_its_frames_its_undo_and_its_verdict(game, upgrade):
    save = old_file(saves.dumps(game))
    with pytest.raises(BadInput):
        saves.loads(save)
    upgrade()

    resumed = saves.loads(save)

    assert list(resumed.frames("red")) == list(game.frames("red"))
    assert verify(saves.loads(saves.dumps(resumed))).ok
    resumed.undo(), game.undo()
    assert resumed.view("blue") == game.view("blue")


def test_a_turn_file_continues_a_game(game, upgrade):
    file = old_file(write_turn(game, "blue"))
    upgrade()
    assert continued(game.as_it_was(9), read_turn(file), "red").view("red") == game.view("red")


def test_a_position_opens(game, upgrade):
    text = as_it_used_to_be(position_text(game)).replace('"schema": 1,', "")
    upgrade()
    assert hexfront.from_position(text).scene("red") == game.scene("red")
    assert hexfront.from_position(position_text(game)).scene("red") == game.scene("red")


def test_the_database_never_mixes_two_schemas_in_one_journal(game, upgrade, tmp_path):
    info, talk = create_match.at_one_screen(game, dict.fromkeys(game.sides, "human"))
    with closing(store.Store(tmp_path)) as stored:
        stored.write_now(store.add(info, game, talk))
    with closing(sqlite3.connect(tmp_path / store.FILE_NAME)) as db, db:
        db.create_function("old", 1, lambda data: as_it_used_to_be(data.decode()).encode())
        for table, column in (("matches", "snapshot"), ("openings", "record"), ("journal", "entry")):
            db.execute(f"UPDATE {table} SET {column} = old({column})")
    upgrade()

    with closing(store.Store(tmp_path)) as stored:
        for action in ("shoot", "end"):
            info, resumed, _ = stored.load(info.match.token)
            resumed.apply(action), game.apply(action)
            info = store.MatchInfo(info.match, info.seating, info.version + 1)
            *kept, added = resumed.history()
            stored.write_now(store.update(info, resumed, len(kept), [added], []))
        resumed = stored.load(info.match.token)[1]

    assert list(resumed.frames("red")) == list(game.frames("red"))
    assert verify(resumed).ok


def test_a_newer_schema_is_refused_with_both_numbers(game):
    with pytest.raises(BadInput, match="schema 4, from a newer hexfront; this one reads up to schema 1"):
        saves.loads(forged(saves.dumps(game), ("schema",), 4))
