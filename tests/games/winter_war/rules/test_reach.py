"""Movement by waves of hexes, against the rules taken one step at a time, on random maps."""

from itertools import pairwise
from random import Random

import pytest

from hexfront.games.winter_war.rules.movement import RAIL_COST, allowance, closed_zone, moves, refuse_move
from hexfront.games.winter_war.rules.stacking import refuse_bounds
from hexfront.hexmap.coordinates import label
from tests.games.winter_war.table import block, position, rule

FOOT, RIDING, RIDDEN = range(3)


def random_war(random):
    hexes = block("0101", "0608").split()
    grid = position(size=(6, 8)).game.world.grid

    def route():
        chain = [random.choice(grid.hexes)]
        for _ in range(14):
            chain.append(random.choice(grid.neighbours[chain[-1]]))
        return " ".join(map(label, chain))

    rails = [route(), block("0301", "0308")]
    random.shuffle(hexes)
    movers = random.choices(["regiment", "division", "ski-battalion", "tank-detachment"], k=5)
    units = [f"{name} at {hexes.pop()}{' suppressed' * (random.random() < 0.1)}" for name in movers]
    units += [f"{name} at {hexes.pop()}" for name in ("nkvd", "cavalry")]
    kinds = {"forest": 9, "marsh": 4, "mountain": 2}
    return position(
        *(unit for unit in units if not (unit.startswith("division") and unit[14:16] == "01")),
        size=(6, 8),
        arctic=1,
        phase="finnish movement",
        rules="infiltration better-prepared",
        terrain={kind: " ".join(hexes.pop() for _ in range(count)) for kind, count in kinds.items()},
        countries={"soviet": block("0601", "0608")},
        roads=[route()],
        rails=rails,
        interdicted=hexes.pop(),
    ).game.world


def steps_from(world, unit, here, stage):
    """Each single step that the rules allow, with its cost and the stage of the journey after it."""
    board, bit, counter = world.board, world.grid.bit, world.counter(unit)
    for to in world.grid.neighbours[here]:
        if board.refuse_step(counter.gait, here, to, False) or refuse_bounds(world, counter, to):
            continue
        if bit[to] & world.occupied["soviet"]:
            continue
        if bit[here] & world.zone("soviet") and (
            here != unit.hex or bit[to] & closed_zone(world, unit, here)
        ):
            continue
        yield to, board.step_cost(counter.gait, here, to, False), RIDDEN if stage else FOOT
        at_home = board.country[here] == board.country[to] == "finnish"
        open_ = at_home and not unit.suppressed and not {here, to} & set(world.state.interdicted)
        if (here, to) in board.rails and open_ and stage != RIDDEN:
            yield to, 0 if stage == RIDING else RAIL_COST, RIDING


def slow_costs(world, unit):
    budget, best, queue = allowance(world, unit), {}, [(unit.hex, 0, FOOT)]
    for here, spent, stage in queue:
        for to, cost, after in steps_from(world, unit, here, stage):
            total = spent + cost if spent else min(cost, budget)  # one hex is always possible
            if to != unit.hex and total < best.get((to, after), budget + 1):
                best[to, after] = total
                queue.append((to, total, after))
    return {to: min(cost for (at, _), cost in best.items() if at == to) for to, _ in best}


@rule("9.2", "10.0", "10.1", "10.2")
@pytest.mark.parametrize("seed", range(25))
def test_reach_costs_paths_and_refusals_agree_with_single_steps(seed):
    world = random_war(Random(seed))
    for unit in world.units_of("finnish"):
        found, expected = moves(world, unit), slow_costs(world, unit)

        assert {to: found.leg(to).cost for to in world.grid.members(found.reached)} == expected
        assert {to for to in world.grid.hexes if refuse_move(world, unit, to) is None} == expected.keys()
        for to in expected:
            path = found.leg(to).path
            assert (path[0], path[-1]) == (unit.hex, to)
            assert all(b in {step[0] for step in steps_from(world, unit, a, FOOT)} for a, b in pairwise(path))
