"""The order of battle and the set-up, on the house pack."""

from collections import Counter

import pytest

import hexfront
from hexfront.games.finnish_front.constants import COMMANDS
from tests.games.finnish_front.table import Table, position, rule

COUNTERS = hexfront.new_game("finnish-front", seed=1).world.counters


def new(**keys):
    return Table(hexfront.new_game("finnish-front", seed=1, **keys))


def land(side):
    return [each for each in COUNTERS.values() if each.side == side and each.command]


def markers(side):
    found = (each for each in COUNTERS.values() if each.side == side and not each.command)
    return Counter((each.nation, each.type, each.pool or each.turn) for each in found)


@rule("21.9", "2.7", "21.1")
def test_the_soviet_forces_at_the_start():
    starters = [each for each in land("soviet") if each.area]

    assert Counter((each.command, each.area) for each in starters) == {
        ("14th", "14th army"): 9,
        ("7th", "7th army"): 7,
        ("23rd", "23rd army"): 10,
        ("n", "soviet side"): 14,
        ("n", "hango"): 1,
    }
    assert sum(each.static for each in starters) == 8
    mobile = [each for each in starters if each.type in ("armor", "motorized", "airborne")]
    assert [each.size for each in mobile] == ["division"] * 7


@rule("21.18", "21.33", "2.9")
def test_the_axis_forces_at_the_start():
    starters = [each for each in land("axis") if each.area]
    commands = {"2nd": 4, "3rd": 3, "4th": 5, "6th": 5, "8th": 3, "tfo": 2, "a": 21, "36th": 4, "19th": 5}
    areas = {"north finland": 7, "south finland": 17, "finland": 23, "petsamo": 1, "norway": 4}

    assert Counter(each.command for each in starters) == commands
    assert Counter(each.area for each in starters) == areas
    assert Counter(each.nation for each in starters) == {"finnish": 44, "german": 8}
    kinds = Counter((each.nation, each.type, each.size) for each in starters)
    assert (kinds["finnish", "infantry", "division"], kinds["finnish", "fortress", "brigade"]) == (15, 10)
    lent = {each.id for each in starters if each.nation != COMMANDS[each.command].nation}
    assert lent == {"f-6-div", "f-p-ski", "g-163-div"}


@rule("21.11", "21.13")
def test_the_soviet_schedule():
    later = Counter(each.pool or each.turn for each in land("soviet") if not each.area)

    assert later == {3: 3, 4: 1, 7: 1, 8: 13, "contingency": 3}
    assert markers("soviet") == {
        ("soviet", "air strike", 0): 3,
        ("soviet", "naval", 0): 1,
        ("british", "air strike", 2): 1,
        ("soviet", "air strike", 8): 1,
    }


@rule("21.21", "21.23")
def test_the_axis_schedule():
    later = Counter(each.pool or each.turn for each in land("axis") if not (each.area or each.replaces))
    conversions = {(each.replaces, each.turn, each.command) for each in land("axis") if each.replaces}

    assert later == {2: 1, 4: 5, 5: 1, 7: 1, 8: 3, 9: 1, "contingency": 4, "invasion": 5}
    assert conversions == {("g-nord-mot", 8, "18th"), ("f-ps-arm", 10, "a")}
    assert markers("axis") == {
        ("german", "air strike", 0): 3,
        ("german", "air supply", 0): 1,
        ("finnish", "air strike", 0): 2,
        ("german", "naval", "contingency"): 1,
    }


@rule("2.4", "2.5", "2.6", "7.3")
def test_types_and_factors():
    units = [each for each in COUNTERS.values() if each.command]

    assert {each.type for each in units if each.mechanized} == {"armor", "motorized", "machinegun"}
    assert all(each.static == (each.type == "fortress") for each in units)
    assert [each.id for each in units if "+" in each.factors] == ["s-kar-art"]
    counter = position("f-2-div 7-3-5 at 0505").world.counters["f-2-div"]
    assert str(counter) == "Finnish 2 infantry division (7-3-5)"


@rule("21.8")
def test_no_unit_is_due_before_its_command():
    late = [each for each in COUNTERS.values() if each.command and COMMANDS[each.command].late]

    assert min(each.turn for each in late) == 8


@rule("3.1", "3.2", "3.3", "3.4", "21.6", "21.7")
def test_the_soviets_set_up_first_and_the_axis_draws_first():
    table = new()
    assert (table.to_move, table.refused("ready")) == ("soviet", "21.9")
    assert table.play("suggest; ready").to_move == "axis"
    table.play("suggest; ready")

    assert (table.to_move, table.step, len(table.state.cup)) == ("axis", "Draw", 16)
    for each in COUNTERS.values():
        at = table.state.units[each.id].hex
        assert bool(at) == bool(each.area)
        assert not at or table.world.board.areas[each.area] & table.world.grid.bit[at]


@rule("21.9", "21.28")
def test_a_unit_keeps_to_its_area():
    table = new().play("take s-h-mar")
    (hango,) = table.choices("place")

    assert table.world.board.places[int(hango)].name == "Hango"
    assert (table.state.control[hango], table.world.board.region[int(hango)]) == ("soviet", "finland")
    assert table.play("cancel; take s-14-div").refused(f"place {hango}") == "21.9"


@rule("21.6", "15.1")
def test_a_set_up_is_hidden_until_it_is_ready():
    table = new().play("suggest")

    assert table.game.scene("axis").pieces == ()
    assert len(table.play("ready").game.scene("axis").pieces) == 41


@rule("21.18", "8.1", "8.6")
def test_the_axis_may_set_up_in_enemy_zones_but_not_overstacked():
    table = position(
        phase="set-up",
        regions={"finland": "0101 0102"},
        terrain={"swamp": "0102"},
        areas={"hango": "0103", "norway": "0102 0103"},
    )
    table.play("suggest; ready; take g-2-mtn")
    assert table.refused("place 0103") == "8.3"
    table.play("place 0102; take g-3-mtn; place 0102")

    assert table.at("0102") == ["g-3-mtn", "g-2-mtn"]
    assert "take g-1-fort" not in table.legal


@rule("21.3")
@pytest.mark.parametrize(
    ("scenario", "last"), [("short", "November-December 1941"), ("long", "September 1942")]
)
def test_the_length_of_a_game(scenario, last):
    game = hexfront.new_game("finnish-front", scenario=scenario, seed=1)
    while game.result is None:
        legal = game.legal_actions()
        game.apply(next((verb for verb in ("ready", "suggest", "pass") if verb in legal), legal[0]))

    assert last in game.scene(None).phase
