"""Setting up, and the orders of battle."""

from collections import Counter

import pytest

import hexfront
from tests.games.winter_war.table import Table, block, position, rule

MAP = {
    "size": (9, 24),
    "arctic": 16,
    "countries": {"soviet": block("0601", "0924")},
    "places": [
        "0920 soviet city Leningrad 4",
        "0909 soviet city Kem 9",
        "0120 finnish city Turku",
        "0105 finnish city Oulu",
    ],
    "roads": [block("0901", "0909")],
}
LAYOUT = "side,title,unit,hexes\nsoviet,Ours,corps,0919 0918\nsoviet,Ours,cavalry,0919\nsoviet,Ours,nkvd,0101"


def set_up(*forces, layouts="side,title,unit,hexes", **keys):
    tables = {
        "forces": "\n".join(["scenario,option,side,count,unit,area", *(f",,{row}" for row in forces)]),
        "reinforcements": "turn,option,side,count,unit,bracketed\n2,,soviet,1,nkvd,no",
        "setups": layouts,
    }
    return position(phase="set-up", tables=tables, **MAP | keys)


@rule("3.0", "3.1", "3.2", "3.3", "25.0")
def test_the_ussr_sets_up_first_and_all_of_it_and_then_turn_one_begins():
    table = set_up("soviet,1,corps,anywhere", "soviet,2,air,anywhere", "finnish,1,regiment,anywhere")
    assert (table.to_move, table.refused("ready")) == ("soviet", "3.1")

    table.play("take corps; place 0620; ready")
    assert table.to_move == "finnish"
    table.play("take regiment; place 0520; ready")  # in a Soviet zone

    assert table.phase.startswith("Turn 1 of 11: Soviet")
    assert table.units == {"s001": "0620", "f001": "0520"}
    assert (table.state.air["soviet"], table.state.naval) == (2, ("gunfire", "amphibious"))
    assert table.track("soviet") == [("nkvd", 2)]


@rule("25.0", "25.1.1", "3.1", "18.1", "7.1")
def test_where_a_soviet_unit_may_start():
    table = set_up("soviet,3,big-corps,near Leningrad", terrain={"mountain": "0922"}).play("take big-corps")

    assert table.refused("place 0520") == "25.0"
    assert table.refused("place 0916") == "18.1"
    assert table.refused("place 0922") == "10.1"
    assert table.play("place 0919; take big-corps; place 0919; take big-corps").refused("place 0919") == "7.1"


@rule("25.1.1")
def test_a_group_may_be_split_between_two_cities():
    hexes = set_up("soviet,1,nkvd,near Leningrad or near Kem").play("take nkvd").choices("place")

    assert {hex_ for hex_ in hexes if hex_.startswith("09")} == set(block("0904", "0924").split())


@rule("3.1", "25.0")
def test_a_unit_starts_in_supply_which_an_hq_can_extend():
    table = set_up("soviet,1,corps,anywhere", "soviet,1,army-hq,anywhere")
    assert table.play("take corps").refused("place 0901") == "3.1"

    table.play("drop; take army-hq; place 0905; take corps; place 0901")
    assert "ready" in table.legal

    assert table.play("lift s001; place 0920").refused("ready") == "3.1"


@rule("3.1", "15.3")
def test_a_set_up_must_be_within_the_cities_capacity():
    table = set_up("soviet,2,corps,anywhere").play("take corps; place 0921; take corps; place 0922")

    assert table.refused("ready") == "3.1"
    assert "ready" in table.play("lift s002; place 0910").legal


@rule("25.1.1", "25.2.1")
def test_the_parts_of_a_corps_spread_five_hexes_from_one_hex_where_it_could_stand():
    table = set_up("soviet,1,corps,anywhere").play("take corps; break 1; take rifle-division; place 0924")

    assert "0914" in table.play("take rifle-division").choices("place")
    assert table.refused("place 0913") == "25.0"
    assert "0911" in set_up("soviet,1,corps,near Leningrad").play(
        "take corps; break 1; take rifle-division"
    ).choices("place")


@rule("25.1.2", "25.2.2")
def test_finnish_parts_keep_to_the_area_of_the_whole():
    table = set_up("finnish,1,regiment,north", "finnish,1,division,anywhere").play("ready")
    assert table.play("take division").refused("place 0106") == "18.1"

    table.play("drop; take regiment; break 1; take ski-battalion; place 0101; take ski-battalion")

    assert "0516" in table.choices("place")
    assert table.refused("place 0517") == table.refused("place 0616") == "25.0"


def test_parts_that_do_not_fit_are_no_dead_end():
    table = set_up("finnish,1,light-division,Oulu").play("ready")
    assert "clear" not in table.legal

    table.play("take light-division; break 1; take regiment; place 0105; take regiment")
    assert table.choices("place") == set()

    assert "ready" in table.play("drop; clear; take light-division; place 0105").legal


def test_a_suggested_set_up_places_only_what_is_in_the_game_and_legal():
    table = set_up("soviet,1,corps,anywhere", "soviet,1,nkvd,anywhere", layouts=LAYOUT).play("suggest 1")

    assert (table.at("0918"), table.at("0919")) == (["rifle-division"], ["rifle-division"])
    assert table.choices("take") == {"nkvd"}


def order_of_battle(side, scenario="historical", rules=""):
    """The factors of a side's start forces by area and of its arrivals by turn, from the shipped pack."""
    world = hexfront.new_game("winter-war", scenario, dict.fromkeys(rules.split(), "on"), seed=1).world
    found = {}
    for order in (*world.components.forces, *world.components.schedule):
        if order.side == side and order.applies(scenario, world.options):
            name = "air" if order.unit == "air" else world.counters[order.unit].factors
            found.setdefault(order.area or order.turn, Counter())[
                f"({name})" if order.bracketed else name
            ] += 1
    return found


def tally(text):
    """As in "2x6-4-2 air"."""
    return Counter({word.rpartition("x")[2]: int(word.rpartition("x")[0] or 1) for word in text.split()})


def start(found):
    return sum((units for where, units in found.items() if isinstance(where, str)), Counter())


def arrivals(found):
    return {turn: units for turn, units in found.items() if not isinstance(turn, str)}


@rule("25.1", "25.1.1")
def test_the_historical_soviet_order_of_battle():
    expected = {
        "near Leningrad": "0-1-2 2x20-12-2 4x6-4-2 5-3-3 2-2-3 2x2-1-2 1-1-3",
        "near Petrozavodsk": "0-1-2 20-12-2 12-8-2 6-4-2 2-1-2 1-1-3",
        "near Belomorsk or near Kandalaksha": "0-1-2 2x12-8-2 1-1-3",
        "near Murmansk": "0-1-2 3x6-4-2 1-1-3",
        "Murmansk": "0-2-0",
        "anywhere": "3xair",
        2: "2x6-4-2 2-1-3",
        3: "20-12-2 2-1-3",
        4: "0-1-2 20-12-2 12-8-2 6-4-2 2-1-3 1-1-3 air",
        5: "2x(2-1-2) (2-1-3)",
        6: "20-12-2 8-3-2 2-1-3 air",
        7: "2x(2-1-2) (2-1-3)",
        8: "0-1-2 20-12-2 8-3-2 2-1-3 1-1-3 air",
        9: "12-8-2 2x6-4-2 2-2-3",
        10: "2x6-4-2",
    }

    assert order_of_battle("soviet") == {where: tally(text) for where, text in expected.items()}


@rule("25.1", "25.1.2")
def test_the_historical_finnish_order_of_battle():
    expected = {
        "Mannerheim Line": "5x6-6-2",
        "Oulu": "4-4-2",
        "Ladoga Line": "2x6-6-2",
        "south": "4-4-2 2x2-2-3",
        "north": "2x2-2-3",
        "anywhere": "8x1-1-3 air",
        2: "0-1-3 6-6-2 2x2-2-3 2x1-1-3 5x0-0-3 4-2-R",
        3: "2-2-3 1-1-3",
        4: "6-6-2",
        5: "2x(1-1-3)",
        6: "4-4-2 air",
        7: "2x(1-1-3)",
        8: "3-3-3 2x2-2-3",
        9: "4-4-2 1-1-3",
        10: "2x(1-1-3)",
    }
    found = order_of_battle("finnish")

    assert {where: found.pop(where) for where in expected} == {
        where: tally(text) for where, text in expected.items()
    }
    assert list(found.values()) == [tally("0-1-0")] * 6


@rule("25.2", "25.2.1", "25.2.2")
@pytest.mark.parametrize(
    ("side", "anywhere", "fixed"),
    [
        ("soviet", "4x0-1-2 3x20-12-2 3x12-8-2 8x6-4-2 5-3-3 2-2-3 3x2-1-3 4x1-1-3 3xair", "0-2-0"),
        ("finnish", "7x6-6-2 2x4-4-2 4x2-2-3 8x1-1-3 air", "6x0-1-0"),
    ],
)
def test_the_free_set_up(side, anywhere, fixed):
    found = order_of_battle(side, "free")

    assert found.pop("anywhere") == tally(anywhere)
    assert start(found) == tally(fixed)
    assert arrivals(found) == arrivals(order_of_battle(side))


@rule("25.0", "25.1", "25.2")
@pytest.mark.parametrize("scenario", ["historical", "free"])
@pytest.mark.parametrize("rules", ["", "better-prepared full-mobilization scandinavian-alliance"])
def test_every_suggested_set_up_is_complete_and_legal(scenario, rules):
    table = Table(hexfront.new_game("winter-war", scenario, dict.fromkeys(rules.split(), "on"), seed=1))
    for _ in table.game.sides:
        assert table.choices("suggest")
        for number in sorted(table.choices("suggest")):
            assert "ready" in table.play(f"suggest {number}").legal
        table.play("ready")

    assert table.phase.startswith("Turn 1")


@rule("2.1")
def test_the_sheet_tells_what_each_hex_is_and_nothing_lies_beyond_it():
    table = position(
        "nkvd at 0101", size=(2, 2), arctic=1, terrain={"forest": "0101"}, places=["0202 soviet city Kem 9"]
    )
    facts = {
        cell.hex: {fact.label: fact.value for fact in cell.facts}
        for cell in table.game.rules.sheet(table.game.world).cells
    }

    assert facts["0101"] == {
        "Country": "Finland",
        "To enter": "2 MP, skiers 1",
        "Defence": "1 column left, for Finland",
        "Stacking": "1",
    }
    assert (facts["0202"]["Supply capacity"], facts["0202"]["Stacking"]) == ("9 divisions", "2")
    assert table.play("select s001").refused("move 0103") == "2.1"
