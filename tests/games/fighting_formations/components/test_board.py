from math import sqrt

import pytest
from shapely import Point, Polygon, affinity, union_all

from hexfront.errors import BadInput
from hexfront.games.fighting_formations.components.board import Board
from hexfront.games.fighting_formations.view.landscape import landscape
from hexfront.view.text import shown_errors
from tests.games.fighting_formations.ground import HOUSE, board, sketched
from tests.games.fighting_formations.slow_sight import SlowSight


@pytest.mark.rule("fighting-formations", "24.2", "24.3", "24.6", "24.7", "24.8", "24.9", "24.55")
@pytest.mark.parametrize(
    ("name", "costs", "covers"),
    [
        ("building", (2, 2, 3), (4, 4)),
        ("trench", (2,), (3, 6)),
        ("crater", (1, 2, 3), (0, 0)),
        ("woods", (2, 2, 3), (2, 2)),
        ("rough", (2, 2, 3), (1, 1)),
        ("field", (1.5, 1, 2.5), (0, 0)),
        ("open", (1, 1, 2), (0, 0)),
        ("bocage", (2, 6), (4, 0)),
        ("stream", (3, 6, 9), (0, 0)),
        ("obstacle", (1,), (1, 0)),
        ("road", (1, 0.5, 0.25), (0, 0)),
        ("uphill", (1, 3, 3), (0, 0)),
        ("along trench", (1,), (0, 0)),
    ],
)
def test_the_chart_is_the_rulebooks(name, costs, covers):
    ground = board().chart[name]

    assert ground.cost == {how: 4 * cost for how, cost in zip(("leg", "track", "wheel"), costs, strict=False)}
    assert (ground.cover, ground.barrage_cover) == covers


@pytest.mark.rule("fighting-formations", "24.1")
def test_a_hex_is_of_the_type_that_is_highest_on_the_chart():
    ground = board(terrain={"building": "0202", "rough": "0202 0203 0204"}, trenches=["0201 0202 0203"])

    assert [ground.terrain[at] for at in range(201, 206)] == ["trench", "building", "trench", "rough", "open"]


def test_a_sketch_gives_levels_sides_and_solid_hexes():
    ground = board(
        terrain={"woods": "0101 0102", "rough": "0103"},
        passable="0102",
        levels={"-1": "0303"},
        roads=["0302 0303"],
        hexsides={"stream": ["0303 0302"]},
    )

    assert ground.solid == {101}
    assert (ground.level[303], ground.level[302]) == (-1, 0)
    assert ground.sides == {(302, 303): {"road", "stream"}, (303, 302): {"road", "stream"}}


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"terrain": {"wood": "0101"}}, "terrain 'wood'"),
        ({"terrain": {"woods": "1010"}}, "'1010' is not a hex of the map"),
        ({"levels": {"5": "0101"}}, "level '5'"),
        ({"passable": "0101"}, "Only a building or woods"),
        ({"roads": ["0101 0103"]}, "0101 and 0103 do not touch"),
        ({"roads": ["0101 there"]}, "'there' is not a hex of the map"),
        ({"hexsides": {"hedge": ["0101 0102"]}}, "hexside 'hedge'"),
    ],
)
def test_a_bad_sketch_is_refused(keys, complaint):
    with pytest.raises(BadInput, match=complaint), shown_errors(None):
        board(**keys)


@pytest.mark.parametrize(
    ("file", "line", "complaint"),
    [
        ("hexes.csv", "test,0101,open,0", "line 11, column 'hex': Hex 0101 has a row already"),
        ("hexes.csv", "test,0401,swamp,0", "column 'terrain'"),
        ("hexes.csv", "test,0401,open,5", "column 'level': '5' is not a whole number from -1 to 4"),
        ("hexes.csv", "test,0401,woods,0,maybe", "column 'centre free'"),
        ("hexes.csv", "test,0909,open,0", "not all in one piece"),
        ("hexes.csv", ",0401,open,0", "column 'map': The cell is empty"),
        ("routes.csv", "tset,road,0101 0102", "column 'map'"),
        ("routes.csv", "test,rail,0101 0102", "column 'kind'"),
        ("routes.csv", "test,road,0101", "two hexes or more"),
        ("routes.csv", "test,road,0303 0304", "0304 is not on the map"),
        ("routes.csv", "test,trench,0102 0103", "0103 is on a trench, but is open"),
        ("hexsides.csv", "test,bocage,0101 0102 0103", "Name the two hexes"),
        ("hexsides.csv", "test,bocage,0101 0101", "do not touch"),
        ("hexsides.csv", "test,joined,0102 0103", "alike"),
        ("hexsides.csv", "test,joined,0101 0102", "cannot be built over"),
        ("terrain.csv", "open,1,1,2,0,0,clear,", "has a row already"),
    ],
)
def test_a_bad_row_is_named(file, line, complaint):
    pack = sketched((3, 3), terrain={"building": "0101 0102"}, roads=["0101 0102"])

    with pytest.raises(BadInput, match=f"{file}.*{complaint}"), shown_errors(None):
        Board(pack.replacing({file: f"{pack.files[file]}{line}\n"}), "test")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("field,1.5", "field,1.3", "column 'leg'.*in steps of 0.25"),
        ("open,1", "open,0", "column 'leg'.*from 0.25"),
        ("open,1", "open,", "column 'leg'"),
        ("hindrance,5", "obstacle,", "column 'los'"),
        ("hindrance,3", "hindrance,", "column 'hindrance'"),
        ("hindrance,3", "clear,3", "column 'hindrance'"),
        ("uphill,1,3,3,0,0,clear,\n", "", "no row for uphill"),
    ],
)
def test_a_bad_chart_is_named(old, new, complaint):
    with pytest.raises(BadInput, match=f"terrain.csv.*{complaint}"), shown_errors(None):
        Board(HOUSE.replacing({"terrain.csv": HOUSE.files["terrain.csv"].replace(old, new)}), "orchard-lane")


def test_an_unknown_map_is_named():
    with pytest.raises(BadInput, match="no hex of the map 'omaha'"), shown_errors(None):
        Board(HOUSE, "omaha")


@pytest.mark.rule("fighting-formations", "23.1")
def test_the_table_draws_the_footprints_that_sight_tests():
    ground = Board(HOUSE, "hedge-and-wire")
    art = SlowSight(ground).art

    for cell in landscape(ground)[0]:
        at = int(cell.hex)
        assert bool(cell.shapes) == (cell.terrain in ("building", "woods", "rough", "field"))
        if cell.shapes:
            drawn = union_all([Polygon(shape) for shape in cell.shapes])
            tested = affinity.scale(art[at], sqrt(3) / 24, 1 / 8, origin=(0, 0))
            assert Polygon(drawn.exterior).symmetric_difference(tested).area < 0.001
            assert drawn.contains(Point(cell.at)) == (
                at in ground.solid or cell.terrain in ("rough", "field")
            )


def test_a_hex_tells_its_costs_and_what_lies_around_it():
    ground = board(
        (3, 3), terrain={"woods": "0202"}, roads=["0201 0202 0203"], hexsides={"bocage": ["0202 0301"]}
    )
    cells, routes, edges, _ = landscape(ground)

    assert {fact.label: fact.value for fact in cells[4].facts} == {
        "Move cost": "leg 2, track impassable, wheel impassable",
        "Cover": "2",
        "Line of sight": "Obstacle",
        "Level": "0",
        "Vehicles": "By road only, In Column",
        "Road": "North and south: leg 1, track ½, wheel ¼",
        "Bocage": "North-east: leg +2, track +6, wheel impassable; "
        "cover 4 against fire across it; hindrance 5",
    }
    assert [(each.kind, each.hexes) for each in (*routes, *edges)] == [
        ("road", ("0201", "0202", "0203")),
        ("hedge", ("0202", "0301")),
    ]
