"""The bit sets and the search, against plain slow versions."""

from itertools import pairwise
from math import dist, isclose

from hypothesis import given, settings
from hypothesis import strategies as st

from hexfront.hexmap.coordinates import (
    MAX_COLUMN,
    MAX_ROW,
    bearings,
    centre,
    distance,
    label,
    parse_hex,
    step,
)
from hexfront.hexmap.hex_sets import Grid
from hexfront.hexmap.paths import explore

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
any_hex = st.builds(
    lambda column, row: column * 100 + row, st.integers(1, MAX_COLUMN), st.integers(1, MAX_ROW)
)


@st.composite
def boards(draw):
    """A ragged map, in a corner of the range of numbers, and two sets of its hexes."""
    left, top = draw(st.sampled_from([1, 2, MAX_COLUMN - 6])), draw(st.sampled_from([1, MAX_ROW - 6]))
    columns, rows = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    box = [(left + column) * 100 + top + row for column in range(columns) for row in range(rows)]
    random = draw(st.randoms(use_true_random=True))
    hexes = [hex_ for hex_ in box if random.random() < 0.9] or box
    shares = random.random(), random.random()
    return hexes, *({hex_ for hex_ in hexes if random.random() < share} for share in shares)


def touching(hex_, among):
    return {other for other in among if isclose(dist(centre(hex_), centre(other)), 1, abs_tol=0.01)}


def grown(start, through):
    return start | {to for hex_ in start for to in touching(hex_, through)}


@seeded
@given(boards())
def test_sets_neighbours_and_surroundings(board):
    hexes, some, _ = board
    grid = Grid(hexes)
    assert grid.members(grid.set_of(some)) == sorted(some)
    named = [f"go {label(hex_)}" for hex_ in sorted(some)]
    assert grid.actions("go", grid.set_of(some)) == named
    assert all(set(grid.neighbours[hex_]) == touching(hex_, hexes) for hex_ in hexes)
    assert grid.members(grid.around(grid.set_of(some))) == [hex_ for hex_ in hexes if touching(hex_, some)]


@seeded
@given(boards())
def test_spread_flood_and_disc(board):
    hexes, start, through = board
    grid, start = Grid(hexes), set(sorted(start)[:2])
    slow = [start]
    while len(slow) < 5 or slow[-1] != slow[-2]:
        slow.append(grown(slow[-1], through))
    fast = grid.spread(grid.set_of(start), grid.set_of(through), 4)
    assert [set(grid.members(ring)) for ring in fast] == slow[:5]
    assert set(grid.members(grid.flood(grid.set_of(start), grid.set_of(through)))) == slow[-1]
    assert set(grid.members(grid.disc(hexes[0], 2))) == grown(grown({hexes[0]}, hexes), hexes)


@seeded
@given(boards())
def test_outnumbered_counts_the_touching_hexes(board):
    hexes, ours, theirs = board
    grid = Grid(hexes)
    slow = [hex_ for hex_ in hexes if len(touching(hex_, theirs)) >= max(1, len(touching(hex_, ours)))]
    assert grid.members(grid.outnumbered(grid.set_of(ours), grid.set_of(theirs))) == slow


@seeded
@given(boards(), st.integers(-1, 16), st.randoms(use_true_random=True))
def test_reach_finds_every_cheapest_path(board, budget, random):
    hexes, barred, stops = board
    start, barred = random.choice(hexes), set(sorted(barred)[::3])
    price = {(a, b): random.randint(1, 5) for a in hexes for b in sorted(touching(a, hexes))}
    edges = {hex_: tuple((b, cost) for (a, b), cost in price.items() if a == hex_) for hex_ in hexes}
    slow = {start: 0}
    for _ in hexes:
        for (a, b), cost in price.items():
            open_ = a in slow and (a == start or a not in stops) and b not in barred
            if open_ and slow[a] + cost < slow.get(b, budget + 1):
                slow[b] = slow[a] + cost

    reach = explore(edges, start, budget, barred, stops)

    assert reach.cost == slow
    for to, cost in slow.items():
        path = reach.path(to)
        assert (path[0], path[-1]) == (start, to)
        assert sum(price[leg] for leg in pairwise(path)) == cost
        assert not stops & set(path[1:-1])


@seeded
@given(any_hex, st.integers(0, 5), st.integers(1, 9))
def test_numbers_steps_distances_and_bearings_agree(hex_, direction, times):
    assert parse_hex(label(hex_)) == parse_hex(str(hex_)) == hex_
    if (to := step(hex_, direction, times)) is not None:
        assert distance(hex_, to) == distance(to, hex_) == times
        assert isclose(dist(centre(hex_), centre(to)), times, abs_tol=0.01)
        assert bearings(hex_, to) == (direction,)


def test_a_line_between_two_directions_has_both_bearings():
    assert bearings(505, 705) == (1, 2)


def test_what_is_not_a_hex_number():
    assert not any(map(parse_hex, ["", "12", "0100", "0001", "0199", "20001", "-101", "١٠١", "1e3"]))


def test_actions_name_each_hex_in_order():
    grid = Grid([101, 102, 201, 1203])

    assert grid.actions("move", grid.set_of([1203, 101, 201])) == ["move 0101", "move 0201", "move 1203"]
    assert (grid.actions("land", grid.bit[102]), grid.actions("move", 0)) == (["land 0102"], [])
