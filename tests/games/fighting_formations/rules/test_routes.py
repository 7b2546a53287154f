"""Routes against step-by-step play."""

import random

import pytest

from hexfront.engine.steps import choices_of
from hexfront.games.fighting_formations.rules.routes import routes
from hexfront.hexmap.coordinates import label
from hexfront.wargame.inline_maps import rectangle
from tests.games.fighting_formations.table import rule
from tests.games.fighting_formations.walks import moving

GROUPS = [["rifles"], ["gun-57"], ["sherman"], ["greyhound"], ["stuart-platoon"], ["rifles", "stuart"]]


def countryside(seed, group):
    """A bit of everything that decides a step, but nothing that rolls a die."""
    hexes = [label(at) for at in rectangle(5, 5) if at != 303]
    random.Random(seed).shuffle(hexes)
    return moving(
        *(f"{unit} at 0303" for unit in group),
        f"m10 at {hexes[0]}",
        f"german-crew at {hexes[9]} shattered",
        size=(5, 5),
        order="assault" if seed % 2 else "move",
        terrain={"woods": " ".join(hexes[:4]), "rough": " ".join(hexes[4:6]), "field": " ".join(hexes[6:8])},
        passable=" ".join(hexes[:3]),
        levels={"1": " ".join(hexes[10:13])},
        roads=["0301 0302 0303 0404"],
        hexsides={"stream": ["0202 0203"], "obstacle": ["0303 0304", "0402 0403"]},
        breaches=["0303 0304"] * (seed % 3 == 0),
        fortifications=[f"wire at {hexes[13]}", f"roadblock at {hexes[14]}"],
    )


def by_steps(table):
    """The least that the group spends to reach each hex and facing, found by playing every step and pivot."""
    ids, cheapest, frontier = table.state.group, {}, [(0, table.world)]
    while frontier:
        spent, world = frontier.pop(min(range(len(frontier)), key=lambda number: frontier[number][0]))
        unit = world.state.units[ids[-1]]
        if (unit.hex, unit.facing) in cheapest:
            continue
        cheapest[unit.hex, unit.facing] = spent
        for action in world.legal("american") if world.state.group else ():
            if action.startswith(("step", "pivot")):
                after = world.copy()
                after.act("american", action)
                frontier.append((spent + price(world, action), after))
    return cheapest


def price(world, action):
    """Read before the group can finish, which would wipe what it has spent."""
    trial = world.copy()
    depth = len(trial.steps)
    choices_of(trial.steps.pop(), "american").play(trial, action)
    while len(trial.steps) > depth:
        trial.steps.pop().run(trial)
    return sum(trial.state.units[id_].used - world.state.units[id_].used for id_ in world.state.group)


@rule("35", "35.1", "35.2")
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("group", GROUPS, ids="+".join)
def test_routes_reach_just_what_steps_do_and_as_cheaply(group, seed):
    table = countryside(seed, group)
    if len(group) > 1:
        table.play("add a2")

    found = routes(table.world, table.world.among(table.state.group))

    assert {place: sum(route.costs) for place, route in found.items()} == by_steps(table)
    assert len(found) > 1


@rule("35")
@pytest.mark.parametrize("group", GROUPS[:4], ids="+".join)
def test_every_offered_route_can_be_played_along_its_path(group):
    table = countryside(0, group)
    far = [offer for offer in table.view.offers if offer.onward]
    assert far

    for offer in far:
        game, path = table.game.copy(), ["0303"]
        for action in (offer.action, *offer.onward):
            game.apply(action)
            path += [label(game.world.state.units["a1"].hex)] * action.startswith("step")
        assert (tuple(path), path[-1]) == (offer.path, offer.hex)


def test_a_route_takes_the_road_round_and_never_leads_through_mines():
    keys = {"terrain": {"rough": "0504"}, "roads": ["0505 0605 0504"]}
    by_road = moving("greyhound at 0505 ne", **keys)
    mined = moving("rifles at 0505", fortifications=["mines at 0504"])

    assert routes(by_road.world, [by_road.unit("a1")])[504, 5].costs == (6,)
    assert 504 not in [leg.hex for leg in routes(mined.world, [mined.unit("a1")])[503, None].legs()]


def test_what_one_game_has_on_the_map_does_not_shape_anothers_routes():
    def reach(*others, **keys):
        table = moving("rifles at 0505", *others, **keys)
        return routes(table.world, [table.unit("a1")])[503, None].costs

    assert [reach("grenadiers at 0504"), reach(), reach(fortifications=["wire at 0504"])] == [
        (12,),
        (8,),
        (12,),
    ]
