"""A faulty position or table is refused with its cause and place."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import hexfront
from tests.games.freezing_inferno.table import LEAGUE, by_roll, calendar, position

TOWN = {"cities": {"Oulu": "0101 finnish 1"}}
FIELD = {"airports": {"A": "soviet 0101"}}
CITIES, AIRPORTS = "name,hex,side,capacity,key\n", "name,side,tower,runways\n"
MODIFIERS = "terrain,defender,infantry,artillery,tank,air\n"


def test_the_example_in_the_docs_runs():
    docs = (Path(__file__).parents[4] / "docs" / "positions.md").read_text(encoding="utf-8")
    names = {}

    exec(re.search(r"```python\n(.*?)```", docs, re.DOTALL)[1], names)

    assert names["game"].to_move == "finnish"


def test_an_aircraft_cannot_send_more_than_it_has():
    assert position("soviet bomber 2 at 0101", **FIELD).play("select sb1").refused("send 3") == "4.4"


def test_a_position_needs_only_its_game():
    assert hexfront.from_position('game = "freezing-inferno"').legal_actions() == ("end",)


def test_a_place_named_twice_is_still_captured():
    assert position(captured="0101 0101", **TOWN).captured == {"0101": "soviet"}


@pytest.mark.parametrize(
    ("units", "keys", "message"),
    [
        (["tank at 0101"], {}, "is not written like 'soviet tank 4"),
        (["soviet tank 6 at 0101"], {}, "'tank 6' is not a unit"),
        (["soviet hq 2 at 0101"], {}, "'hq 2' is not a unit"),
        (["soviet cavalry 2 at 0101"], {}, "'cavalry 2' is not a unit"),
        (["soviet hq at 4040"], {}, "'4040' is not a hex of the map"),
        (["soviet hq at 0101 asleep"], {}, "Unknown unit status 'asleep'"),
        (["soviet hq at 0101", "finnish hq at 0101"], {}, "two units share 0101"),
        (["soviet hq at 0101"], {"terrain": {"lake": "0101"}}, "is on water"),
        (["soviet hq at 0101"], TOWN, "a place that the enemy controls"),
        (["finnish tank 2 at 0101 wheels"], {}, "is on wheels"),
        (["soviet bomber 2 at 0102"], FIELD, "not on one of its side's airfields"),
        (["soviet bomber 2 at 0101 unsupplied"], FIELD, "always in supply"),
        (["soviet bomber 2 at 0101", "finnish hq at 0101"], FIELD, "shares its hex with the enemy"),
        ([], {"round": 9}, "round"),
        ([], {"colour": "red"}, "unknown field .colour"),
        ([], {"phase": "soviet purchases"}, "Unknown phase of this round"),
        ([], {"card": "Quite"}, "Did you mean 'Quiet'"),
        ([], {"sky": "fog"}, "needs options"),
        ([], {"captured": "0202"}, "0202 is captured, but is neither a city nor a tower"),
        ([], {"funds": {"swedish": 1}}, "Unknown side 'swedish'"),
        ([], {"funds": {"soviet": -1}}, "funds"),
        ([], {"waiting": {"soviet": ["tank"]}}, "'tank' is not a unit"),
        ([], {"research": {"soviet motti": 1}}, "Unknown research column"),
        ([], {"research": {"soviet kv2": 7}}, "field 7, but the last is 6"),
        ([], {"advances": ["soviet espionage"]}, "Unknown advance"),
        ([], {"markers": {"soviet kv2": 1}}, "Unknown marker"),
        ([], {"league": "green"}, "Unknown diplomacy space"),
        ([], {"size": (0, 4)}, "size"),
        ([], {"terrain": {"swamp": "0101"}}, "swamp"),
        ([], {"countries": {"swedish": "0101"}}, "swedish"),
        ([], {"cities": {"Oulu": "0101"}}, "the city 'Oulu' is not written like"),
        ([], {"tables": {"combat": ""}}, "Unknown table 'combat'"),
    ],
)
def test_a_faulty_position(units, keys, message):
    with pytest.raises(hexfront.BadInput, match=message):
        position(*units, **keys)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("ground_combat", by_roll("-/-", "2/x"), "line 3, column '0': '2/x' is not a result"),
        ("ground_combat", "roll,1,0.5\n1,AE,DE", "ratios rise"),
        ("ground_combat", "roll,1", "at least one row"),
        ("air_combat", "roll,even\n1,AE", "'even' is not a ratio"),
        ("air_combat", "roll,1:0\n1,AE", "'1:0' is not a ratio"),
        ("air_combat", "roll,1\n1,AE\n3,DE", "line 3, column 'roll': The rolls must rise by one"),
        ("calendar", calendar("tanks fly"), "line 2, column 'effects': 'tanks fly' is not an effect"),
        ("calendar", calendar().rpartition("\n")[0], "no card for round 8"),
        ("diplomacy", LEAGUE.replace("yes", "no"), "exactly one start space, and has 0"),
        ("diplomacy", LEAGUE.replace("tank 3", "tank 9"), "line 5, column 'finland gains'"),
        ("hexes", "hex,terrain,country", "has no hexes"),
        ("hexes", "hex,terrain,country\n0101,clear,\n0101,lake,", "line 3, column 'hex': Hex 0101 has a row"),
        ("cities", CITIES, "0101 is a city, but cities.csv does not list it"),
        ("cities", CITIES + "A,0202,soviet,1,no", "0202 is not a city hex"),
        ("cities", CITIES + "A,0101,soviet,1,no\nB,0101,soviet,1,no", "0101 is used twice"),
        ("airports", AIRPORTS, "0303 is an airfield, but airports.csv does not list it"),
        ("airports", AIRPORTS + "A,soviet,0303,0304", "column 'runways'.*0304 is not"),
        ("roads", "hexes\n0101 0103", "0101 and 0103 do not touch"),
        ("roads", "hexes\n0504 0505", "0505 is water"),
        ("terrain", "terrain,cost\nclear,3", "no row for forest"),
        ("terrain_modifiers", MODIFIERS + "city,tank,1,1,1,1\ncity,tank,0,0,0,0", "line 3.*a row already"),
        (
            "luck_dice",
            "die,1,2,3,4,5,6,7,8\n" + "\n".join(die + ",0" * 8 for die in ("d8", "steady", "steadiest")),
            "no faces",
        ),
        ("units", "unit,attack", "missing: defence"),
        ("sky", "roll,first,second\n13,fog,", "line 2, column 'roll'"),
        (
            "setups",
            "side,title,infantry,artillery,tank,fighter,bomber,aa,hq\nsoviet,A,north",
            "not a hex number",
        ),
    ],
)
def test_a_faulty_table(name, text, message):
    with pytest.raises(hexfront.BadInput, match=message) as error:
        position(tables={name: text}, terrain={"lake": "0505"}, airports={"A": "soviet 0303"}, **TOWN)

    assert f"{name}.csv" in str(error.value)


@pytest.mark.parametrize(
    ("before", "action"),
    [
        ("select st1", "move north"),
        ("select sb1", "fly"),
        ("select sb1; plot", "fly 0102"),
        ("select sb1; strike 0108", "land somewhere"),
        ("select st1; attack 0108", "retreat"),
        ("select st1", "send ²"),
        ("select st1; send 2", "split 99999999"),
    ],
)
def test_a_garbled_action_is_refused_and_changes_nothing(before, action):
    table = position(
        "soviet tank 5 at 0107",
        "soviet bomber 5 at 0101",
        "finnish infantry 5 at 0108",
        "finnish aa at 0912",
        airports={"A": "soviet 0101 0102"},
        result="-/DR",
    ).play(before)
    view = table.view

    assert "is not possible now" in table.refusal(action)
    assert table.view == view


@pytest.mark.parametrize(
    ("state", "unit", "fault"),
    [
        ({"round": 9}, {}, "no round 9"),
        ({"funds": {"soviet": -1, "finnish": 0}}, {}, "spent more than it had"),
        ({}, {"strength": 6}, "has Strength 6"),
        ({}, {"hex": 102}, "shares its hex"),
        ({}, {"hex": 103}, "not where the index has it"),
        ({}, {"spent": 15}, "beyond its Move"),
    ],
)
def test_an_altered_state_is_found_out(state, unit, fault):
    game = position("soviet tank 5 at 0101", "soviet hq at 0102").game
    world = game.world.copy()
    world.state = replace(world.state, **state)
    world.state.units["st1"] = replace(world.state.units["st1"], **unit)

    assert fault in "; ".join(game.rules.faults(world))
