"""A position or a pack that is wrong gets a message that names the cause."""

import re
from pathlib import Path

import pytest

import hexfront
from hexfront.games.fighting_formations.editing.inline_map import InlineMap
from hexfront.games.fighting_formations.editing.position import Forces, Position, Terms
from tests.games.fighting_formations.ground import HOUSE
from tests.games.fighting_formations.table import forces, position

WOODS = {"terrain": {"woods": "0101 0102"}, "passable": "0102"}
SCENARIO = {
    "scenario": "orchard-lane",
    "title": "Lane",
    "summary": "Short.",
    "map": "sketch",
    "first turn": "3",
    "sudden death": "",
    "last turn": "5",
    "cubes": "",
    "initiative": "0",
    "points": "0",
    **dict.fromkeys(("sets up first", "fate", "sniper", "air"), "german"),
    "decks": "yes",
    "kill points": "1 1 1",
    "exit points": "1 1 1",
    "briefing": "Hold.",
}


def complaint(*units, **keys):
    with pytest.raises(hexfront.BadInput) as error:
        position(*units, **keys)
    return str(error.value)


def test_the_docs_describe_every_key_and_their_example_plays():
    docs = (Path(__file__).parents[4] / "docs" / "positions.md").read_text(encoding="utf-8")
    part, names = docs.partition("## Fighting Formations")[2], {}

    exec(re.search(r"```python\n(.*?)```", part, re.DOTALL)[1], names)

    assert names["game"].world.state.units["a1"].hex == 203
    for key in (key for shape in (Position, Terms, Forces, InlineMap) for key in shape.__struct_fields__):
        assert f"`{key}`" in part or f"{key} = " in part


@pytest.mark.parametrize(
    ("units", "keys", "cause"),
    [
        (["rifles 0101"], {}, "is not written like"),
        (["rifels at 0101"], {}, "rifels"),
        (["rifles at 1010"], {}, "not a hex of the map"),
        (["rifles at 0101 ne"], {}, "unit status"),
        (["sherman at 0101 pinned"], {}, "unit status"),
        (["rifles at 0101 inside"], {}, "no fortification"),
        (["rifles at 0101 active"], {}, "no order is under way"),
        (["grenadiers at 0101 active"], {"order": "american move"}, "out of turn"),
        (["sherman at 0101"], WOODS, "could never go"),
        (["sherman-platoon at 0102", "stug at 0102"], WOODS, "In Column"),
        (["sherman at 0101 inside"], {"fortifications": ["bunker at 0101"]}, "nothing that can hold it"),
        (["rifles at 0101 inside"] * 4, {"fortifications": ["bunker at 0101"]}, "cannot hold all"),
        (["greyhound at 0101"], {"fortifications": ["wire at 0101"]}, "on wheels in wire"),
        ([], {"fortifications": ["bunker at 0101", "pillbox at 0101"]}, "two beneficial"),
        ([], {"fortifications": ["wire at 0101 ne"]}, "has a facing"),
        ([], {"fortifications": ["moat at 0101"]}, "moat"),
        ([], {"sightings": ["german hidden at 0101 bunker"]}, "hides no unit"),
        ([], {"sightings": ["german dummy at 0101 mg-42"]}, "only a hidden marker"),
        ([], {"sightings": ["german hidden at 0101 rifles"]}, "rifles"),
        ([], {"sightings": ["german hidden at 0101 mg-42 bunker pillbox"]}, "two beneficial"),
        ([], {"sightings": ["german hidden at 0101 stug"], **WOODS}, "cannot stand there"),
        (
            ["stug at 0102"],
            {"sightings": ["german hidden at 0102 stug-platoon"], **WOODS},
            "cannot stand there",
        ),
        ([], {"command": ["french at 0101"]}, "french"),
        ([], {"breaches": ["0101 0102"]}, "no hedgerow"),
        ([], {"control": {"0101": "german"}}, "0101 is not an objective"),
        ([], {"order": "american support"}, "support"),
        ([], {"cubes": [11]}, "Order Matrix"),
        ([], {"cubes": [1] * 11}, "Order Matrix"),
        ([], {"initiative": 21}, "off its track"),
        ([], {"points": 10**12}, "points"),
        ([], {"turn": 4, "terms": {"last_turn": 3}}, "after the scenario's last"),
        ([], {"german": {"hand": ["thunderbolts"]}}, "thunderbolts"),
        ([], {"german": {"hand": ["fighters"] * 9}}, "too few"),
        ([], {"german": {"radius": -1}}, "radius"),
        ([], {"terms": {"exits": {"german": "0505"}}}, "edge of the map"),
        ([], {"weather": "fog"}, "weather"),
        ([], {"set_up": True}, "forces.csv: there is no row"),
        (["rifles at 0101"], {"set_up": True}, "does not go with set_up"),
    ],
)
def test_a_bad_position_is_named(units, keys, cause):
    assert cause in complaint(*units, **keys)


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("scenario", ""),
        ("first turn", "21"),
        ("sudden death", "2"),
        ("last turn", ""),
        ("cubes", "1 2 3"),
        ("initiative", "21"),
        ("fate", "french"),
        ("decks", "perhaps"),
        ("kill points", "1 2"),
        ("briefing", ""),
    ],
)
def test_a_bad_scenario_is_named(column, value):
    others = ({"scenario": name} for name in ("hedge-and-wire", "run-for-the-ford", "three-crowns-ridge"))
    rows = ((SCENARIO | change).values() for change in ({column: value}, *others))
    text = "\n".join(",".join(cells) for cells in (SCENARIO, *rows))

    assert f"scenarios.csv, line 2, column {column!r}" in complaint(tables={"scenarios": text})


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["german,2,0,s,,"], "one row for each side"),
        (["german,2,0,s,,", "american,2,0,n,,", "german,3,0,s,,"], "one row for each side"),
        (["german,-1,0,s,,"], "line 2, column 'radius'"),
        (["german,2,0,east,,"], "line 2, column 'facing'"),
        (["german,2,0,s,,3"], "line 2, column 'exits'"),
    ],
)
def test_bad_sides_are_named(rows, cause):
    text = "\norchard-lane,".join(["scenario,side,radius,cards,facing,exits,exits to win", *rows])

    assert cause in complaint(tables={"sides": text})


@pytest.mark.parametrize(
    ("row", "column"),
    [("0101,Mill,2,", "hex"), ("1212,Mill,2,", "hex"), ("0102,,2,", "name"), ("0102,Mill,2,us", "holder")],
)
def test_a_bad_objective_is_named(row, column):
    text = "\norchard-lane,".join(["scenario,hex,name,points,holder", "0101,Farm,1,", row])

    assert f"objectives.csv, line 3, column {column!r}" in complaint(tables={"objectives": text})


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("german,,rifles,1,0101,", "what"),
        ("german,,mg-42,0,0101,", "count"),
        ("german,,mg-42,1,,", "area"),
        ("german,,mg-42,1,0101-1212,", "area"),
        ("german,,mg-42,1,0101,0102", "suggested"),
        ("german,2,wire,1,0101,", "turn"),
        ("german,4,mg-42,1,0101,", "turn"),
        ("german,,hidden,1,0101,", "count"),
    ],
)
def test_a_bad_force_is_named(row, column):
    assert f"forces.csv, line 2, column {column!r}" in complaint(tables=forces(row), terms={"last_turn": 3})


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("rifles,squad,R,infantry,,1,1,,,4,6,leg,,,13,,,", "unit"),
        ("wire,squad,R,infantry,,1,1,,,4,6,leg,,,13,,,", "unit"),
        ("new,platoon,R,infantry,,1,1,,,4,6,leg,,,13,,,", "unit"),
        ("new,company,R,infantry,,1,1,,,4,6,leg,,,13,,,", "size"),
        ("new,squad,R,gun,,1,1,,,4,6,leg,,,13,,,", "arc"),
        ("new,squad,R,infantry,,1,1,,,4,6,track,,,13,,,", "moves"),
        ("new,squad,R,infantry,,1,,,,4,6,leg,,,13,,,", "he range"),
        ("new,squad,R,infantry,,1,1,,3,4,6,leg,,,13,,,", "ap"),
        ("new,squad,R,infantry,,1,1,,,4,6,leg,,,,,,", "morale"),
        ("new,squad,R,infantry,,1,1,,,4,6,leg,,,13,,laser,", "specials"),
        ("new,squad,R,infantry,,1,1,,,4,6,leg,,,13,,unhook,gun-57", "specials"),
        ("new,squad,R,vehicle,strict,,,,,,6,wheel,,,13,,unhook,pak-40", "unhooks"),
    ],
)
def test_a_bad_unit_is_named(row, column):
    lines = [*HOUSE.files["units.csv"].splitlines(), f"american,{row},soft,infantry"]

    assert f"units.csv, line {len(lines)}, column {column!r}" in complaint(tables={"units": "\n".join(lines)})


def test_each_side_needs_a_crew():
    text = HOUSE.files["units.csv"].replace("soft,crew", "soft,infantry")

    assert "symbol 'crew'" in complaint(tables={"units": text})


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("", "no hit markers"),
        ("1,A,X,8,no,B,,8,no", "column 'soldier bars'"),
        ("0,A,,8,no,B,,8,no", "column 'count'"),
    ],
)
def test_bad_hit_markers_are_named(row, cause):
    assert cause in complaint(tables={"hits": f"{HOUSE.files['hits.csv'].splitlines()[0]}\n{row}"})
