"""Moving over land and by rail, in all weathers."""

import pytest

from tests.games.finnish_front.table import THAW, WINTER, during, rule

LINE = " ".join(f"01{row:02}" for row in range(1, 21))
STEP = ["0101 0102"]


def moving(unit, *others, **keys):
    """On a strip one hex wide, with the first unit in hand."""
    id_ = unit.split()[0]
    commands = keys.pop("commands", {"f": "a", "g": "aokn", "s": "n"}[id_[0]])
    return during("movement", commands, unit, *others, **{"size": (1, 20)} | keys).play(f"select {id_}")


@rule("7.1", "7.2", "7.5")
def test_a_unit_moves_once_and_within_its_own_allowance():
    table = moving("f-x 4-2-3 at 0101", "f-y at 0110")
    assert (table.choices("move"), table.refused("move 0105")) == ({"0102", "0103", "0104"}, "7.2")
    table.play("move 0102")

    assert (table.refused("select f-x"), table.choices("select")) == ("7.5", {"f-y"})
    assert max(table.play("select f-y").choices("move")) == "0114"


@rule("7.3")
def test_a_fortress_stays_put():
    assert during("movement", "a", "f-1-fort at 0505").refused("select f-1-fort") == "7.3"


@rule("7.4", "7.9", "7.10", "7.11", "7.13", "7.14", "21.39", "21.40", "21.41", "21.42")
@pytest.mark.parametrize(
    ("keys", "foot", "mechanized"),
    [
        ({}, 1, 1),
        ({"terrain": {"forest": "0102"}}, 1, 2),
        ({"terrain": {"swamp": "0102"}, "places": ["0102 town Kem"]}, 2, 4),
        ({"terrain": {"rough": "0102"}, "places": ["0102 city Murmansk"]}, 2, 3),
        ({"terrain": {"rough": "0102"}, "hexsides": {"river": STEP}}, 3, 5),
        ({"hexsides": {"lake": STEP}}, 3, 4),
        ({"terrain": {"mountain": "0102"}, "hexsides": {"river": STEP}, "roads": STEP}, 0.5, 0.5),
        ({"hexsides": {"lake": STEP}, "rails": STEP}, 0.5, 0.5),
        ({"terrain": {"rough": "0102"}, "roads": ["0102 0103"]}, 2, 3),
        ({"turn": THAW, "terrain": {"rough": "0102"}, "hexsides": {"river": STEP}, "roads": STEP}, 2, 3),
        ({"turn": THAW, "rails": STEP}, 1, 1),
        ({"turn": WINTER, "hexsides": {"river": STEP}}, 1, 1),
        ({"turn": WINTER, "terrain": {"lake": "0102"}}, 1, 1),
    ],
)
def test_the_cost_of_a_step(keys, foot, mechanized):
    tables = [moving(f"f-x 4-2-6 {kind} at 0101", **keys) for kind in ("infantry", "armor")]

    assert [table.play("move 0102").used("f-x") for table in tables] == [foot, mechanized]


@rule("7.6")
def test_one_hex_is_always_within_reach_but_only_as_the_whole_move():
    table = moving("f-x 4-2-1 at 0102", terrain={"mountain": "0101 0104"})

    assert table.choices("move") == {"0101", "0103"}
    assert not moving("f-x 4-2-2 at 0102", terrain={"mountain": "0104"}).play("plot; via 0103").legal & {
        "via 0104"
    }


@rule("7.9", "7.13", "21.32")
@pytest.mark.parametrize(
    ("keys", "section"),
    [
        ({"terrain": {"sea": "0102"}, "turn": WINTER}, "7.9"),
        ({"hexsides": {"sea": STEP}}, "7.9"),
        ({"terrain": {"lake": "0102"}}, "7.13"),
        ({"regions": {"sweden": "0102"}}, "21.32"),
    ],
)
def test_closed_ground(keys, section):
    assert moving("g-x at 0101", **keys).why_not("0102") == section


@rule("7.2", "7.5", "21.4")
def test_the_player_can_choose_the_way():
    table = moving("s-x at 0501", size=(9, 9), regions={"finland": "0502"}, boxes={"invasion": ["f-1-part"]})
    table.play("plot; via 0402; via 0403; via 0503")
    assert (table.used("s-x"), table.choices("via") >= {"0504"}) == (3, True)

    assert table.play("cancel").refused("select s-x") == "7.5"
    assert table.where("f-1-part") == "invasion"


@rule("21.4")
def test_passing_through_a_place_takes_it():
    table = moving("g-x at 0101", places=["0102 town Kem"]).play("via 0102; move 0104")

    assert (table.state.control, table.used("g-x")) == ({"0102": "axis"}, 3)


@rule("21.40")
def test_a_unit_that_ends_the_turn_on_ice_is_lost():
    table = moving("f-x brigade at 0101", turn=WINTER, terrain={"lake": "0102"}).play("move 0102")

    assert "ice" in table.offer("done").confirm
    assert table.play("done").where("f-x") == "refit"


@rule("7.12", "21.34", "21.27")
def test_one_axis_unit_goes_by_rail_for_each_command():
    keys = {"rails": [LINE], "regions": {"finland": LINE[:74], "occupied": "0116 0117"}}
    table = moving("f-x at 0101", "f-y at 0101", **keys)
    assert max(table.choices("rail")) == "0117"
    table.play("rail 0117; select f-y")

    assert table.refused("rail 0116") == "21.34"
    both = moving("f-x at 0101", "f-y at 0101", commands="a 2nd", turn=THAW, **keys)
    assert both.play("rail 0117; select f-y; rail 0116").where("f-y") == "0116"


@rule("7.12", "21.35", "21.27", "18.3")
@pytest.mark.parametrize(
    ("others", "keys", "end"),
    [
        ((), {}, "0120"),
        ((), {"regions": {"occupied": "0115"}}, "0114"),
        (("g-x at 0116",), {}, "0114"),
        (("g-1-air at 0116",), {}, "0114"),
        (("g-x at 0101",), {}, None),
        (("g-1-air at 0101",), {}, None),
    ],
)
def test_what_stops_a_soviet_train(others, keys, end):
    assert max(moving("s-x at 0102", *others, rails=[LINE], **keys).choices("rail"), default=None) == end


@rule("21.29", "21.30", "21.31", "21.33")
@pytest.mark.parametrize(
    ("keys", "finn", "german", "soviet"),
    [
        ({"areas": {"murmansk-medvezhyegorsk": "0104"}}, "0102", "0105", "0105"),
        ({"hexsides": {"svir": ["0102 0103"]}, "turn": WINTER}, "0102", "0105", "0105"),
        ({"terrain": {"lake": "0103"}, "waters": {"onega": "0103"}, "turn": WINTER}, "0102", "0105", "0105"),
        ({"terrain": {"lake": "0103"}, "waters": {"ladoga": "0103"}, "turn": WINTER}, "0102", "0105", "0105"),
        ({"places": ["0105 city Leningrad"]}, "0103", "0103", "0105"),
        ({"places": ["0105 town Schlusselberg"]}, "0103", "0105", "0105"),
        ({"regions": {"norway": "0103"}}, "0102", "0105", "0102"),
    ],
)
def test_bans_go_by_nation_and_not_by_command(keys, finn, german, soviet):
    tables = [
        moving("f-x 36th at 0101", commands="36th", **keys),
        moving("g-x 6th at 0101", commands="6th", **keys),
        moving("s-x at 0101", **keys),
    ]

    assert [max(table.choices("move")) for table in tables] == [finn, german, soviet]


@rule("21.29", "21.31", "2.2")
def test_partisans_stay_at_home():
    regions = {"finland": "0101", "occupied": "0102"}

    assert moving("f-1-part at 0101", regions=regions).choices("move") == {"0102"}
    assert moving("f-1-part at 0101", regions=regions).refused("move 0103") == "21.29"
    assert moving("s-1-part at 0103", regions=regions).refused("move 0102") == "21.31"
