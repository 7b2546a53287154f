from itertools import combinations, permutations
from math import atan2, degrees
from random import Random

import pytest

from hexfront.games.fighting_formations.components.sight import in_front
from hexfront.hexmap.coordinates import centre, label, step
from hexfront.wargame.inline_maps import rectangle
from tests.games.fighting_formations.ground import board
from tests.games.fighting_formations.slow_sight import SlowSight


def rule(*sections):
    return pytest.mark.rule("fighting-formations", *sections)


def view(a, b, **keys):
    """The section that blocks the line, or else its hindrance. It must be the same from both ends."""
    sight = board(**keys).sight
    there, back = (
        line.section if line.blocked else line.hindrance for line in (sight.line(a, b), sight.line(b, a))
    )
    assert there == back
    assert sight.sees(a, b) == isinstance(there, int)
    return there


def profile(text):
    """The view from end to end of a column of hexes, each written like 0 or 1:building."""
    levels, terrain, words = {}, {}, text.split()
    for row, word in enumerate(words, 1):
        level, _, kind = word.partition(":")
        for table, key in ((levels, level), (terrain, kind or "open")):
            table[key] = f"{table.get(key, '')} {300 + row}"
    return view(301, 300 + len(words), levels=levels, terrain=terrain)


def random_board(seed, size=(8, 7)):
    dice, hexes = Random(seed), rectangle(*size)
    kinds = ("open",) * (2 + seed % 3 * 4) + (
        "building",
        "woods",
        "woods",
        "rough",
        "rough",
        "field",
        "crater",
    )
    heights = ((0,), (0, 0, 0, 0, 1), (-1, 0, 0, 0, 0, 1, 1, 2, 3, 4), (0, 1, 1, 1))[seed % 4]
    terrain = {at: dice.choice(kinds) for at in hexes}
    level = {at: dice.choice(heights) for at in hexes}
    roads, sides = [], {"joined": [], "bocage": [], "obstacle": [], "stream": []}
    for a in hexes:
        for b in (to for way in range(3) if (to := step(a, way)) in terrain):
            pair = f"{label(a)} {label(b)}"
            if road := dice.random() < 0.3:
                roads.append(pair)
            joinable = ("woods", "rough", "field") if road else ("woods", "rough", "field", "building")
            if terrain[a] == terrain[b] in joinable and dice.random() < 0.7:
                sides["joined"].append(pair)
            if dice.random() < 0.15:
                sides[dice.choice(("bocage", "obstacle", "stream"))].append(pair)

    def grouped(values):
        return {
            str(each): " ".join(label(at) for at in hexes if values[at] == each) for each in values.values()
        }

    return board(size, terrain=grouped(terrain), levels=grouped(level), roads=roads, hexsides=sides)


@rule("23", "23.1", "23.2", "24.4")
@pytest.mark.parametrize(
    ("kind", "through"),
    [
        ("building", "23.2"),
        ("woods", "23.2"),
        ("rough", 2),
        ("field", 3),
        ("crater", 1),
        ("trench", 1),
        ("open", 1),
    ],
)
def test_terrain_counts_between_the_ends_and_never_in_them(kind, through):
    assert profile(f"0 0:{kind} 0") == through
    assert profile(f"0:{kind} 0 0:{kind}") == 1


@rule("23.1")
def test_a_hex_sees_itself_and_its_neighbours():
    ground = random_board(2)

    for at, around in ground.grid.neighbours.items():
        for to in (at, *around):
            assert (ground.sight.sees(at, to), ground.sight.line(at, to).hindrance) == (True, 1)


@rule("23.1")
def test_a_line_slips_between_two_houses_unless_they_are_joined():
    houses = {"building": "0302 0303"}

    assert view(203, 403, terrain=houses) == 1
    assert view(203, 403, terrain=houses, hexsides={"joined": ["0302 0303"]}) == "23.2"


@rule("23.1")
def test_a_line_may_cross_a_hex_and_miss_its_footprint():
    sight = board(terrain={"building": "0303"}).sight

    assert sight.sees(203, 603)  # along its side
    assert sight.sees(203, 803)
    assert sight.sees(203, 903)  # through its margin
    assert not sight.sees(203, 503)


@rule("23.1")
def test_a_clearing_opens_no_view():
    assert view(301, 303, terrain={"woods": "0302"}, passable="0302") == "23.2"


@rule("23.1", "24.8")
@pytest.mark.parametrize(("kind", "otherwise"), [("building", "23.2"), ("field", 3)])
def test_a_line_is_clear_only_straight_along_a_road(kind, otherwise):
    terrain = {kind: "0303"}

    assert view(301, 305, terrain=terrain, roads=["0302 0303 0304"]) == 1
    assert view(301, 305, terrain=terrain, roads=["0302 0303 0404"]) == otherwise
    assert view(203, 404, terrain=terrain, roads=["0302 0303 0304"]) == otherwise


@rule("23.3", "23.31", "23.32")
def test_only_the_largest_hindrance_counts():
    assert profile("0 0:rough 0") == 2
    assert profile("0 0:rough 0:rough 0") == 2
    assert profile("0 0:rough 0:field 0:rough 0") == 3


@rule("23.3")
@pytest.mark.parametrize(("kind", "hindrance"), [("bocage", 5), ("obstacle", 2), ("stream", 1)])
def test_a_hexside_hinders_unless_it_borders_an_end(kind, hindrance):
    hexsides = {kind: ["0302 0303"]}

    assert view(301, 304, hexsides=hexsides) == hindrance
    assert view(203, 403, hexsides=hexsides) == hindrance  # along it
    assert view(202, 602, hexsides={kind: ["0401 0402"]}) == 1
    assert view(202, 602, hexsides={kind: ["0301 0402"]}) == hindrance  # by its end
    assert view(302, 305, hexsides=hexsides) == 1


@rule("23.33", "24.54")
def test_smoke_can_lie_in_the_ends_and_along_the_sides_at_any_level():
    ground = board(levels={"3": "0203"})

    assert ground.grid.members(ground.sight.line(301, 304).touched) == [301, 302, 303, 304]
    assert ground.grid.members(ground.sight.line(203, 403).touched) == [203, 302, 303, 403]
    assert ground.grid.members(ground.sight.line(203, 203).touched) == [203]


@rule("24.5", "24.51", "24.512")
@pytest.mark.parametrize(
    ("hexes", "expected"),
    [
        ("1 0 0 0", 1),
        ("1 1 0 0", "24.512"),
        ("1 0 1 0", "24.512"),
        ("0 1 2 3 4", 1),
        ("0 1 2 2", "24.512"),
        ("0 -1 -1", 1),
        ("0 0 -1", "24.512"),
        *((f"2 2 {level}", 1 if level >= 2 else "24.512") for level in range(-1, 5)),
        *((f"2 3 {level}", {4: 1, 3: "24.512", 2: "24.513"}.get(level, "24.512")) for level in range(-1, 5)),
        ("2 3 4 4", "24.512"),
    ],
)
def test_only_the_edge_of_a_terrace_sees_down(hexes, expected):
    assert profile(hexes) == expected


@rule("24.513")
def test_higher_ground_between_blocks():
    assert profile("1 2 1") == "24.513"
    assert profile("1 1 0 1") == 1


@rule("24.511")
def test_along_a_hexside_the_lower_hex_counts():
    assert view(203, 403, levels={"1": "0302"}) == 1
    assert view(203, 403, levels={"1": "0302 0303"}) == "24.513"
    assert view(201, 401, levels={"1": "0301"}) == "24.513"  # at the edge of the map


@rule("24.52")
def test_hills_see_over_a_lower_obstacle():
    assert profile("1 0:building 1") == 1
    assert profile("1 1:building 1") == "24.52"


@rule("24.53")
@pytest.mark.parametrize(
    ("hexes", "expected"),
    [
        ("0 -1 -1:building", 1),
        ("0 -1 -1:building -1", "24.53"),
        ("0 -1 -1:building -1 -1", 1),
        ("0 -1 -1:building 0", 1),
        ("1 1 1:building 2", 1),
        ("1 1:building 1 2", "24.53"),
        ("4 1:woods 0", "24.53"),
        ("4 0:woods 1", 1),
    ],
)
def test_a_lower_obstacle_hides_one_hex(hexes, expected):
    assert profile(hexes) == expected


@rule("24.54")
def test_terrain_hinders_only_at_the_level_of_both_ends():
    assert profile("1 1:field 1") == 3
    assert profile("1 0:field 1") == 1
    assert profile("1 0:field 0") == 1
    assert view(301, 304, levels={"1": "0301"}, hexsides={"bocage": ["0302 0303"]}) == 1


def test_a_line_names_what_is_in_the_way():
    terrain = {"rough": "0302", "woods": "0305", "building": "0307"}
    sight = board(terrain=terrain, levels={"1": "0309"}, hexsides={"bocage": ["0303 0304"]}).sight

    assert [(line.at, line.why) for line in (sight.line(301, to) for to in (302, 303, 305, 308))] == [
        (None, ""),
        (302, "rough in ⟦0302⟧"),
        (303, "bocage between ⟦0303⟧ and ⟦0304⟧"),
        (305, "woods in ⟦0305⟧"),
    ]
    assert sight.line(309, 306).why == "the blind hex behind the building in ⟦0307⟧"


@rule("3.4")
@pytest.mark.parametrize("at", [505, 606])
@pytest.mark.parametrize("facing", range(6))
def test_the_front_arc_is_120_degrees(at, facing):
    x, y = centre(at)

    for other in set(rectangle(11, 11)) - {at}:
        bearing = degrees(atan2(centre(other)[0] - x, y - centre(other)[1]))
        assert in_front(at, facing, other) == (abs((bearing - 60 * facing + 180) % 360 - 180) < 60.1)


@rule("23.1")
@pytest.mark.parametrize("seed", range(4))
def test_sight_is_the_same_from_both_ends(seed):
    ground = random_board(seed, (12, 9))
    sight = ground.sight

    for a, b in combinations(ground.grid.hexes, 2):
        there, back = sight.line(a, b), sight.line(b, a)
        assert (there.blocked, there.hindrance, there.touched) == (back.blocked, back.hindrance, back.touched)
        assert bool(sight.seen_from(b) & ground.grid.bit[a]) == sight.sees(a, b) == (not there.blocked)


@rule("23.1", "23.3", "24.51")
@pytest.mark.parametrize("seed", range(12))
def test_sight_agrees_with_slow_geometry(seed):
    ground = random_board(seed, (11, 8))
    slow, outcomes = SlowSight(ground), set()

    for a, b in Random(seed).sample(list(permutations(ground.grid.hexes, 2)), 300):
        line = ground.sight.line(a, b)
        assert (line.blocked, line.hindrance, ground.grid.members(line.touched)) == slow.line(a, b), (a, b)
        assert set(ground.sight.entered_from(a, b)) == slow.entered_from(a, b)
        outcomes.add((line.blocked, line.hindrance > 1))

    assert len(outcomes) == 3
