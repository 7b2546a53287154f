"""Where two ways to one hex differ in effect, the player chooses (10.0, 10.2, 14.3, 14.4)."""

from random import Random

import pytest

from tests.games.table import answers
from tests.games.winter_war.table import block, position, selected

rule = pytest.mark.rule
DIVISION, FINNS = "rifle-division at 0504", "regiment at 0505"
SALLA = {"places": ["0506 finnish town Salla"], "taken": "0506"}


def battle(result, *units, **keys):
    return position(*units, phase="soviet combat", result=result, **keys).play("attack 0505")


def ways(table, verb, hex_):
    return {way for way in table.choices(verb) if way.startswith(hex_)}


@rule("winter-war", "14.3")
@pytest.mark.parametrize(("way", "captured"), [("0607", {"0506": "soviet"}), ("0607 via 0506", {})])
@pytest.mark.parametrize("verb", ["retreat", "all"])
def test_a_retreat_may_pass_through_a_town_or_by_it(verb, way, captured):
    table = battle("DP", DIVISION, FINNS, *[FINNS] * (verb == "all"), **SALLA)

    assert ways(table, verb, "0607") == {"0607", "0607 via 0506"}
    assert "Takes Salla" in table.offer(f"{verb} 0607 via 0506").detail
    assert table.play(f"{verb} {way}").captured == captured


@rule("winter-war", "14.3")
def test_a_retreat_with_one_end_asks_only_if_its_ways_differ():
    sea = {"terrain": {"sea": "0406 0407 0507 0705 0706"}}

    assert battle("DP", DIVISION, FINNS, **sea).units["f001"] == "0607"
    table = battle("DP", DIVISION, FINNS, **sea, **SALLA)
    assert table.legal == {"retreat 0607", "retreat 0607 via 0506"}
    assert "Write 'retreat 0607' or 'retreat 0607 via 0506'" in table.refusal("retreat 0607 via 0406")
    assert answers(table, retreat="cover") == ["retreat 0607 via 0506"]
    assert table.game.rules.bots["basic"](1).choose(table.game.seat("finnish")) == "retreat 0607 via 0506"


@rule("winter-war", "14.4")
def test_the_second_hex_of_an_advance_is_any_neighbour():
    table = battle("DZ", DIVISION, FINNS, places=["0505 finnish town Salla"])

    assert table.choices("advance") == {"0505", "0504", "0506", "0405", "0406", "0605", "0606"}
    assert not table.offer("advance 0504").confirm
    assert (table.play("advance 0504").units, table.captured) == ({"s001": "0504"}, {"0505": "soviet"})


@rule("winter-war", "14.4")
def test_a_full_stack_may_advance_and_come_back_but_is_asked_if_that_takes_nothing():
    table = battle("DZ", DIVISION, DIVISION, FINNS)

    assert "takes nothing" in table.offer("all 0504").confirm
    assert table.play("all 0504").choices("advance") == set()


@rule("winter-war", "14.4")
def test_an_advance_may_pass_through_either_hex_that_was_attacked():
    keys = {"phase": "soviet combat", "result": "DZ", "places": ["0605 finnish town Salla"]}
    table = position(DIVISION, FINNS, "regiment at 0605", **keys).play("select s001; aim 0605; attack 0505")

    assert {"0606", "0606 via 0505", "0505", "0505 via 0605"} <= table.choices("advance")
    assert table.play("advance 0505 via 0605").captured == {"0605": "soviet"}


@rule("winter-war", "10.0")
def test_equal_marches_with_other_effects_are_both_offered():
    table = selected(FINNS, **SALLA)

    assert {table.offer(f"move {way}").path[1] for way in ways(table, "move", "0607")} == {"0506", "0606"}
    assert ways(table, "move", "0503") == {"0503"}
    assert "move in stages" in table.refusal("move 0503 via 0504")


@rule("winter-war", "10.0", "24.2")
def test_a_face_down_unit_may_take_a_dear_step_to_keep_off_a_road_abroad():
    keys = {"terrain": {"forest": "0506"}, "countries": {"soviet": "0606"}, "roads": ["0505 0606 0506"]}
    for way, seen, spent in (("0506", True, 2), ("0506 direct", False, 4)):
        unit = selected(FINNS, rules="fog-of-war", **keys).play(f"move {way}").state.units["f001"]
        assert (unit.seen, unit.spent) == (seen, spent)


LOOP = {
    "rails": ["0501 0502 0503 0504 0505 0506 0507 0508 0509", "0503 0604 0704 0705 0706 0607 0507"],
    "places": ["0705 finnish town Salla"],
}


@rule("winter-war", "10.2")
def test_a_journey_by_rail_may_take_the_longer_line_to_retake_a_town():
    table = selected("regiment at 0501", taken="0705", **LOOP).play("board; move 0705; move 0509; drop")

    assert (table.units, table.captured, table.state.units["f001"].spent) == ({"f001": "0509"}, {}, 2)
    assert table.play("select f001").refused("board") == "10.1"
    assert selected("regiment at 0501", **LOOP).refused("board") == "10.2"


@rule("winter-war", "10.2")
def test_a_journey_in_stages_ends_in_an_enemy_zone():
    table = selected("regiment at 0501", "nkvd at 0408", taken="0705", **LOOP).play("board")

    assert table.refused("move 0509") == "10.2"
    assert table.play("move 0507").legal == {"end", "select f001"}


def outcome(game):
    unit = game.world.state.units["f001"]
    return unit.hex, unit.seen, frozenset(game.world.state.taken)


def outcomes_of_play(game):
    """The least that each outcome costs, by any actions on offer."""
    best, queue = {}, [game]
    for here in queue:
        if "select f001" in here.legal_actions():
            (here := here.copy()).apply("select f001")
            for action in (each for each in here.legal_actions() if each.startswith("move")):
                (there := here.copy()).apply(action)
                if (spent := there.world.state.units["f001"].spent) < best.get(outcome(there), 99):
                    best[outcome(there)] = spent
                    queue.append(there)
    return best


def outcomes_of_rules(world, at, spent=0, seen=False, taken=None):
    """Of every march of a regiment, hex by hex."""
    taken = frozenset(world.state.taken) if taken is None else taken
    for to, cost in world.board.ways(world.counters["regiment"].gait, False).edges[at]:
        if spent + cost <= 6:
            after = seen or world.board.country[to] == "soviet", taken - {f"{to:04}"}
            yield (to, *after), spent + cost
            yield from outcomes_of_rules(world, to, spent + cost, *after)


@rule("winter-war", "10.0")
@pytest.mark.parametrize("seed", range(6))
def test_whatever_a_march_could_do_can_be_played(seed):
    random = Random(seed)
    *towns, abroad, forest, marsh = random.sample(["0504", "0506", "0405", "0406", "0605", "0606"], 5)
    game = position(
        FINNS,
        phase="finnish movement",
        rules="fog-of-war",
        terrain={
            "forest": forest,
            "marsh": marsh,
            "sea": block("0101", "0312") + " " + block("0701", "0912"),
        },
        countries={"soviet": abroad},
        roads=["0505 0606 0506 0406 0405 0504 0605"],
        places=[f"{at} finnish town Town{at}" for at in towns],
        taken=" ".join(towns),
    ).game
    least = {}
    for result, cost in outcomes_of_rules(game.world, 505):
        least[result] = min(cost, least.get(result, cost))

    assert outcomes_of_play(game) == least
