"""Bytes become the text that their writer saw."""

import re
from pathlib import Path

import pytest

from hexfront import BadInput
from hexfront.decoding import decode
from hexfront.engine.registry import all_rules
from hexfront.packs.read.house import house_pack

WESTERN = (
    "Käkisalmi",
    "ä",
    "ÄÄNISLINNA",
    "Pääjärvi\xa0",
    "±1 × 2°",
    "1½,2¼",
    "åäöü",
    "Šiauliai",
    "Tšolmo",
    "a–“b”",
    "××××",
    "éèàç",
    "ÁÉÍÓÚ",
    "Åäöü",
    "McŒuf à Paris",
)
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def read(data):
    """The text, and the encoding that the user is told of."""
    warnings = []
    text = decode(data, "a", warnings.append)
    return text, "".join(
        re.match(r"a is not Unicode, so it is read as (.*?)\.", each)[1] for each in warnings
    )


@pytest.mark.parametrize("word", WESTERN)
def test_windows_1252_is_read_however_short(word):
    for text in (word, f"name,hex\n{word},0101\n"):
        assert read(text.encode("cp1252")) == (text, "Windows-1252")


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_read_however_odd(encoding):
    for word in (*WESTERN, "Выборг", "☃§§§±±", "plain"):
        assert read(f"name\n{word}".encode(encoding)) == (f"name\n{word}", "")


@pytest.mark.parametrize("name", all_rules())
def test_our_own_tables_survive_a_spreadsheet_on_windows(name):
    for text in house_pack(all_rules()[name]).files.values():
        data = text.encode("cp1252", errors="replace")
        assert read(data)[0] == data.decode("cp1252")


def test_our_list_of_places_is_read_whole_and_line_by_line():
    places = (Path(__file__).parents[1] / "tools/geodata/places.csv").read_text("utf-8")
    data = places.encode("cp1252", errors="replace")
    for part in (data, *(line for line in data.splitlines() if not line.isascii())):
        assert read(part) == (part.decode("cp1252"), "Windows-1252")


@pytest.mark.parametrize(
    ("word", "encoding", "named"),
    [
        ("Выборг", "cp1251", "Windows-1251 (Cyrillic)"),
        ("Käkisalmi", "mac_roman", "Mac Roman"),
        ("Ухта", "cp1251", "Windows-1251 (Cyrillic)"),
        ("Hyvinkää", "mac_roman", "Mac Roman"),
        ("Åbo", "mac_roman", "Mac Roman"),
    ],
)
def test_other_encodings_are_read_and_named(word, encoding, named):
    text = f"name,hex\n{word},0101\n"
    assert read(text.encode(encoding)) == (text, named)


@pytest.mark.parametrize("data", ["Αθήνα".encode("cp1253"), "name".encode("utf-16")[:-1]])
def test_what_makes_no_sense_is_refused(data):
    with pytest.raises(BadInput, match=r"a\.csv is damaged, or its encoding is not clear\. Save it as UTF-8"):
        decode(data, "a.csv")
