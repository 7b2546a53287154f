"""A log of 0.1.0 has no tokens, and still reads rightly on a map with its own numbering."""

import pytest
from msgspec.structs import replace

import hexfront
from hexfront.engine.pack import Pack
from hexfront.engine.registry import all_rules
from hexfront.hexmap.numbering import Numbering
from hexfront.record import saves
from hexfront.record.journal import Entry
from hexfront.record.old_logs import with_tokens
from hexfront.record.verify import verify
from hexfront.view.scene import LogLine
from hexfront.view.text import shown, shown_text
from tests.packs.making import play
from tests.packs.test_own_maps import LETTERED, small_pack

NUMBERING = Numbering(1, 30, 1, 45, columns="letters")
TABLES = {"places.csv": "name,hex\nHill 1203,L03\n", "events.csv": 'text\n"Cold, as in 1940"\n'}


def opened(line, note=""):
    record = hexfront.new_game("freezing-inferno").record()
    journal = [Entry("soviet", "end", lines=(line,), note=note)]
    return with_tokens(
        replace(record, pack=Pack(TABLES, {}, NUMBERING), journal=journal, tokens=False)
    ).journal[0]


@pytest.mark.parametrize(
    ("kind", "old", "read"),
    [
        ("move", "The tank at 1940 moves to 1941.", "The tank at S40 moves to S41."),
        ("heading", "Turn 1: Kesäkuu 1941, clear", "Turn 1: Kesäkuu 1941, clear"),
        ("battle", "Attack on 1201: 12 to 1 = 1200%, 1201%", "Attack on L01: 12 to 1 = 1200%, 1201%"),
        ("note", "It takes Hill 1203 (1203).", "It takes Hill 1203 (L03)."),
        ("note", "Cold, as in 1940. Lost: 0101, 1940.", "Cold, as in 1940. Lost: A01, S40."),
        ("note", "Finland collects 20 MC, and has 1012 MC.", "Finland collects 20 MC, and has 1012 MC."),
    ],
)
def test_only_its_hexes_get_the_printed_numbers(kind, old, read):
    assert shown_text(opened(LogLine(old, kind=kind)).lines[0].text, NUMBERING) == read


def test_a_note_changes_only_where_our_players_named_a_hex():
    assert opened(LogLine(""), "Score 1203: the tank at 1203.").note == "Score 1203: the tank at L03."


@pytest.mark.parametrize("name", all_rules())
def test_a_whole_game_reads_as_if_it_were_played_today(name, tmp_path):
    game = play(hexfront.new_game(name, seed=1, pack=small_pack(tmp_path, name, LETTERED)))
    record = game.record()
    journal = [
        replace(each, lines=tuple(shown(line, None) for line in each.lines)) for each in record.journal
    ]
    old = saves.from_record(replace(record, journal=journal, build="", tokens=False))
    assert old.log(None) == game.log(None) == saves.loads(saves.dumps(old)).log(None)
    assert verify(old).ok
