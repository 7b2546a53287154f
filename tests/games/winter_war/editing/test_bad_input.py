"""A faulty position or table is refused with its cause and place."""

import re
from pathlib import Path

import pytest

import hexfront
from tests.games.winter_war.table import TERRAIN, counters, every_roll, position

COUNTERS = counters({})
HEXES, PLACES = "hex,terrain,country,arctic,waters\n", "name,hex,kind,side,capacity,port\n"
FORCES, SCHEDULE = "scenario,option,side,count,unit,area\n", "turn,option,side,count,unit,bracketed\n"


def test_the_example_in_the_docs_runs():
    docs = (Path(__file__).parents[4] / "docs" / "positions.md").read_text(encoding="utf-8")
    names = {}

    exec(re.search(r"## Winter War.*?```python\n(.*?)```", docs, re.DOTALL)[1], names)

    assert names["game"].to_move == "soviet"


def test_a_position_needs_only_its_game():
    assert hexfront.from_position('game = "winter-war"').legal_actions() == ("end",)


def test_a_position_from_turn_8_is_frozen():
    assert (position(turn=7).state.frozen, position(turn=8).state.frozen) == (False, True)


@pytest.mark.parametrize(
    ("units", "keys", "message"),
    [
        (["corps 0101"], {}, "is not written like 'rifle-division at"),
        (["corpse at 0101"], {}, "Did you mean 'corps'"),
        (["corps at 4040"], {}, "'4040' is not a hex of the map"),
        (["corps at 0101 asleep"], {}, "Unknown unit status 'asleep'"),
        (["corps at 0101", "regiment at 0101"], {}, "shares its hex with the enemy"),
        (["corps at 0101"], {"terrain": {"lake": "0101"}}, "cannot stand there"),
        (["big-corps at 0101"], {"arctic": 1}, "cannot stand there"),
        (["corps at 0101"] * 2, {"counts": {"corps": 1}}, "more corps counters"),
        (["corps at 0101"] * 401, {}, "length <= 400"),
        (["corps at 0101"], {"phase": "set-up"}, "set-up phase takes no units"),
        (["corps at 0101"], {"laagers": "0101"}, "a laager needs options"),
        ([], {"laagers": "0101", "rules": "laagers"}, "laager at 0101 is empty"),
        ([], {"turn": 12}, "turn"),
        ([], {"colour": "red"}, "unknown field .colour"),
        ([], {"phase": "finnish second wave"}, "Unknown phase"),
        ([], {"taken": "0202"}, "0202 is taken, but is no place"),
        ([], {"air": {"swedish": 1}}, "Unknown side 'swedish'"),
        ([], {"naval": ["submarine"]}, "naval"),
        ([], {"track": {"soviet": ["corps"]}}, "is not written like 'regiment on 3'"),
        ([], {"track": {"soviet": ["regiment on 3"]}}, "Unknown soviet unit 'regiment'"),
        ([], {"track": {"soviet": ["corps on 3 sea"]}}, "no way for that unit to arrive"),
        ([], {"size": (0, 5)}, "size"),
        ([], {"terrain": {"jungle": "0101"}}, "jungle"),
        ([], {"countries": {"sweden": "0101"}}, "Unknown country 'sweden'"),
        ([], {"places": ["Oulu"]}, "is not written like '0304 soviet city"),
        ([], {"places": ["0101 finnish town A", "0101 finnish town B"]}, "holds a place already"),
        ([], {"roads": ["0101 0103"]}, "0101 and 0103 do not touch"),
        ([], {"rails": ["0101 0102"], "terrain": {"sea": "0102"}}, "0102 is water"),
        (
            [],
            {"rails": ["0101 0102"], "hexsides": {"sea": ["0101 0102"]}},
            "Open sea lies between 0101 and 0102",
        ),
        ([], {"hexsides": {"river": ["0101"]}}, "between two hexes"),
    ],
)
def test_a_faulty_position(units, keys, message):
    with pytest.raises(hexfront.BadInput, match=message):
        position(*units, **keys)


@pytest.mark.parametrize(
    ("table", "text", "message"),
    [
        ("hexes", HEXES, "has no hexes"),
        ("hexes", HEXES + "0101,clear,finnish,no,\n" * 2, "line 3, column 'hex': Hex 0101 has a row"),
        ("places", PLACES + "Oulu,0101,village,finnish,,no", "line 2, column 'kind'"),
        ("terrain", TERRAIN.replace("marsh,2,2,1,both\n", ""), "no row for marsh"),
        ("terrain", TERRAIN.replace("marsh,2", "marsh,two"), "line 4, column 'cost'"),
        ("counters", COUNTERS.replace("\nnkvd,", "\ncorps,"), "'corps' is taken"),
        ("counters", COUNTERS.replace("\nnkvd,", "\nsecret police,"), "one word"),
        ("counters", COUNTERS.replace("\nparatroops,", "\nvdv,"), "soviet row for paratroops"),
        (
            "counters",
            COUNTERS.replace("paratroops,soviet", "paratroops,finnish"),
            "soviet row for paratroops",
        ),
        ("counters", COUNTERS.replace("tank-brigade tank-brigade", "regiment"), "column 'parts'"),
        ("counters", COUNTERS.replace("tank-brigade tank-brigade", "tank-corps"), "at most twice"),
        ("counters", COUNTERS.replace(",south", ",sooth"), "Did you mean 'south'"),
        ("combat", every_roll({"100": "DE", "0": "AE"}), "rising to the right"),
        ("combat", every_roll({"0": "XX"}), "line 2, column '0': 'XX' is not a result"),
        ("combat", "roll,0\n1,AE", "no row for 2, 3"),
        (
            "air",
            every_roll({"soviet tactical": "-", "soviet communications": "-", "finnish tactical": "AR"}),
            "finnish tactical",
        ),
        ("finnish_events", every_roll({"1": "timoshenko"}), "Unknown event 'timoshenko'"),
        ("victory_levels", "from,winner,level\n,finnish,a\n9,soviet,b\n5,soviet,c", "figures rise"),
        ("victory_points", "what,points\nAtlantis,5", "line 2, column 'what'"),
        ("forces", FORCES + ",,soviet,1,corps,near Atlantis", "Unknown area 'atlantis'"),
        ("forces", FORCES + ",,soviet,1,corps,anywhere", "No land of the USSR lies in 'anywhere'"),
        ("reinforcements", SCHEDULE + "12,,soviet,1,corps,no", "line 2, column 'turn'"),
        ("reinforcements", SCHEDULE + "2,,soviet,1,regiment,no", "line 2, column 'unit'"),
        ("setups", "side,title,unit,hexes\nsoviet,A,corps,0101 0102 0103", "one for each of its parts"),
    ],
)
def test_a_faulty_table(table, text, message):
    with pytest.raises(hexfront.BadInput, match=f"{table}.csv.*{message}"):
        position(tables={table: text})


def test_a_counter_mix_too_small_for_the_forces():
    with pytest.raises(hexfront.BadInput, match="too few corps counters"):
        position(
            phase="set-up", counts={"corps": 1}, tables={"reinforcements": SCHEDULE + "2,,soviet,2,corps,no"}
        )
