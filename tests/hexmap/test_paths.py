"""Reach by waves of hexes, against the search that takes one hex at a time."""

from itertools import pairwise
from random import Random

import pytest

from hexfront.hexmap.hex_sets import Grid
from hexfront.hexmap.paths import explore
from hexfront.hexmap.paths_by_sets import Network, cost_in, union


def ragged_map(random):
    """One-way steps of uneven cost, over a map with holes."""
    box = [column * 100 + row for column in range(1, 9) for row in range(1, 9)]
    grid = Grid(random.sample(box, 54))
    edges = {
        hex_: tuple((to, random.randint(1, 4)) for to in near if random.random() < 0.85)
        for hex_, near in grid.neighbours.items()
    }
    return grid, edges


@pytest.mark.parametrize("seed", range(40))
def test_waves_find_the_same_costs_as_the_search_and_paths_that_cost_that(seed):
    random = Random(seed)
    grid, edges = ragged_map(random)
    network, budget = Network(grid, edges), random.randint(0, 14)
    start, *others = random.sample(grid.hexes, 15)
    barred, stops = others[:6], others[6:]
    seeds = [grid.bit[start]] + [0] * budget

    waves = network.waves(seeds, grid.set_of(barred), grid.set_of(stops))

    expected = explore(edges, start, budget, barred, stops).cost
    assert {hex_: cost for cost, wave in enumerate(waves) for hex_ in grid.members(wave)} == expected
    assert union(waves) == grid.set_of(expected)
    assert cost_in(waves, grid.bit[barred[0]]) == budget + 1
    for to, cost in expected.items():
        path = network.trace(waves, seeds, grid.set_of(stops), to)
        assert (path[0], path[-1]) == (start, to)
        assert sum(dict(edges[a])[b] for a, b in pairwise(path)) == cost == cost_in(waves, grid.bit[to])
        assert not set(path[:-1]) & {*barred, *stops}


@pytest.mark.parametrize("seed", range(10))
def test_a_later_seed_starts_with_its_cost_already_spent(seed):
    random = Random(seed)
    grid, edges = ragged_map(random)
    network, (early, late) = Network(grid, edges), random.sample(grid.hexes, 2)

    waves = network.waves([grid.bit[early], 0, 0, grid.bit[late], 0, 0, 0, 0], 0, 0)

    first, second = explore(edges, early, 7, (), ()).cost, explore(edges, late, 4, (), ()).cost
    for hex_ in grid.hexes:
        assert cost_in(waves, grid.bit[hex_]) == min(first.get(hex_, 8), 3 + second.get(hex_, 5))
    assert network.beyond(grid.bit[early]) == grid.set_of(to for to, _ in edges[early])
    assert network.enterable == grid.set_of(to for steps in edges.values() for to, _ in steps)


@pytest.mark.parametrize("seed", range(20))
def test_a_toll_is_the_same_as_dearer_steps(seed):
    random = Random(seed)
    grid, edges = ragged_map(random)
    start, *dear = random.sample(grid.hexes, 20)
    dearer = {
        hex_: tuple((to, cost + 2 * (to in dear)) for to, cost in steps) for hex_, steps in edges.items()
    }
    network, toll, seeds = Network(grid, edges), (grid.set_of(dear), 2), [grid.bit[start]] + [0] * 14

    waves = network.waves(seeds, 0, 0, toll)

    assert waves == Network(grid, dearer).waves(seeds, 0, 0)
    for to in grid.members(union(waves)):
        path = network.trace(waves, seeds, 0, to, toll)
        assert sum(dict(dearer[a])[b] for a, b in pairwise(path)) == cost_in(waves, grid.bit[to])


@pytest.mark.parametrize("seed", range(20))
def test_a_flood_keeps_out_of_closed_hexes_and_a_line_may_end_in_one(seed):
    random = Random(seed)
    grid, edges = ragged_map(random)
    start, *closed = random.sample(grid.hexes, 15)
    network, rings = Network(grid, edges), [{start}]
    for _ in grid.hexes:
        rings.append(rings[-1] | {to for hex_ in rings[-1] - set(closed) for to, _ in edges[hex_]})

    assert network.flood(grid.bit[start], ~grid.set_of(closed)) == grid.set_of(rings[-1] - set(closed))
    for steps in range(5):
        assert network.within(grid.bit[start], steps, grid.set_of(closed)) == grid.set_of(rings[steps])


@pytest.mark.parametrize("two_way", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_a_flood_finds_what_the_search_does_however_often_it_is_asked(seed, two_way):
    random = Random(seed)
    grid, _ = ragged_map(random)
    steps = {(at, to) for at, near in grid.neighbours.items() for to in near if random.random() < 0.3}
    steps |= {(to, at) for at, to in steps if two_way}
    network = Network.priced(grid, lambda at, to: (at, to) in steps)
    closures = [random.sample(grid.hexes, 12) for _ in range(40)]

    for closed in random.choices(closures, k=200):
        starts = random.sample(grid.hexes, random.randint(0, 3))

        expected = {at for start in starts for at in explore(network.edges, start, 60, closed, ()).cost}
        assert network.flood(grid.set_of(starts), ~grid.set_of(closed)) == grid.set_of(expected)
