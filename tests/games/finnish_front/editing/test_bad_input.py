"""Positions and packs that are wrong are refused with the cause and the place."""

import re
import shutil
from importlib.resources import files

import pytest

import hexfront
from tests.games import table
from tests.games.finnish_front.table import TABLES, document, position


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"units": ["f-2-div 0505"]}, "is not written like"),
        ({"units": ["f-2-dvi at 0505"]}, "unit 'f-2-dvi'"),
        ({"units": ["f-2-div at 1010"]}, "'1010' is not a hex"),
        ({"units": ["f-2-div at 0505", "f-2-div at 0506"]}, "names f-2-div twice"),
        ({"units": ["f-2-div at 0505", "s-14-div at 0505"]}, "0505 holds units of both sides"),
        ({"units": ["s-northern-navy at 0505"]}, "never on the map"),
        ({"units": ["f-1-part at 0505"]}, "f-1-part cannot be at 0505"),
        ({"units": [f"f-{number}-div at 0505" for number in (1, 2, 4, 5, 6)]}, "0505 is overstacked"),
        ({"boxes": {"refit": ["g-1-air"]}}, "g-1-air can be in these boxes only"),
        ({"boxes": {"map": ["f-2-div"]}}, "f-2-div can be in these boxes only"),
        ({"boxes": {"grave": []}}, "grave"),
        ({"entrenched": "0505"}, "entrenched but empty"),
        ({"control": {"axis": "0505"}}, "0505 has no city or town"),
        ({"turn": 13}, "after the last"),
        ({"turn": 0}, "turn"),
        ({"cup": ["kar"]}, "marker 'kar'"),
        ({"draws": "finnish"}, "side 'finnish'"),
        ({"committed": ["allies"]}, "side 'allies'"),
        ({"refit_points": {"british": 1}}, "purse 'british'"),
        ({"phase": "movement"}, "needs the commands of one side"),
        ({"phase": "movement", "commands": ["a", "n"]}, "needs the commands of one side"),
        ({"phase": "set-up", "turn": 2}, "takes no turn"),
        ({"phase": "turn", "cup": ["a"]}, "takes no cup"),
        ({"weather": "winter"}, "unknown field `weather`"),
    ],
)
def test_a_bad_position(keys, complaint):
    with pytest.raises(hexfront.BadInput, match=re.escape(complaint)):
        table.game_from(document() | keys)


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("terrain", "forest,1,2", "forest,0,2", "foot"),
        ("terrain", "swamp,2,4,1,2\n", "", "swamp"),
        ("terrain", "town,,,1,4", "town,1,,1,4", "mechanized"),
        ("turns", "3,August,1941,summer", "3,August,1941,fog", "weather"),
        ("turns", "3,August", "30,August", "turn"),
        ("turns", "short game ends", "", "short game ends"),
        ("high_command", "5,axis,offensive", "5,axis,miracle", "event"),
        ("high_command", "5,axis,", "5,,", "side"),
        ("high_command", "7,,quiet,\n", "", "7"),
        ("assault", "1,AE", "1,XX", "xx"),
        ("counters", "f-2-div,2nd,6,3,5", "f-2-div,7th,6,3,5", "command"),
        ("counters", "f-2-div,2nd,6,3,5", "f-2-div,2nd,6,0,5", "tactical"),
        ("counters", "f-2-div,2nd,6,3,5\n", "", "f-2-div"),
        ("forces", "f-2-div,finnish", "f-2-div,swedish", "nation"),
        ("forces", "88,infantry,division,3", "88,infantry,division,13", "arrives"),
        ("forces", "start,hango", "start,", "area"),
        ("forces", ",,f-ps-arm", ",,f-ps-div", "replaces"),
        ("forces", ",,f-ps-arm", ",,s-1-arm", "replaces"),
    ],
)
def test_a_bad_table(name, old, new, complaint):
    assert old in TABLES[name]
    with pytest.raises(hexfront.BadInput, match=rf"(?i){name}\.csv.*{complaint}"):
        position(tables={name: TABLES[name].replace(old, new)})


@pytest.mark.parametrize(
    ("name", "dropped", "complaint"),
    [
        ("areas", "petsamo,", "the area 'petsamo' has no hex where f-p-ski can set up"),
        ("areas", "soviet supply,", "the area 'soviet supply' is missing"),
        ("places", "Volkhov,", "Volkhov is missing, and rule 21.4 needs it"),
    ],
)
def test_a_scenario_needs_its_areas_and_places(tmp_path, name, dropped, complaint):
    shutil.copytree(str(files("hexfront.games.finnish_front") / "house"), pack := tmp_path / "pack")
    lines = (pack / f"{name}.csv").read_text(encoding="utf-8").splitlines(keepends=True)
    (pack / f"{name}.csv").write_text(
        "".join(line for line in lines if not line.startswith(dropped)), encoding="utf-8"
    )
    (pack / "pack.toml").unlink()

    with pytest.raises(hexfront.BadInput, match=f"{name}.csv: {complaint}"):
        hexfront.new_game("finnish-front", pack=pack)
