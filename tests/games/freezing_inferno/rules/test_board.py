"""Chapter 3: the map and its terrain."""

import pytest

from tests.games.freezing_inferno.table import by_roll, position

CORRIDOR = (1, 12)


@pytest.mark.rule("freezing-inferno", "3")
def test_no_unit_leaves_the_map():
    assert position("soviet tank 5 at 0901").play("select st1").refused("move 1001") == "3"


@pytest.mark.rule("freezing-inferno", "3", "3.4")
def test_the_sheet_tells_what_each_hex_is_and_costs():
    sheet = position(
        terrain={"forest": "0101", "sea": "0102", "lake": "0103"},
        countries={"neutral": "0104", "border": "0105"},
        roads=["0106 0107"],
        cities={"Oulu": "0201 finnish 3 key"},
        airports={"Utti": "finnish 0202 0203"},
    ).game.sheet()
    cells = {cell.hex: (cell.title, *(fact.value for fact in cell.facts)) for cell in sheet.cells}

    assert len(cells) == 9 * 12
    assert cells["0101"] == ("Forest", "Finland", "4 MP", "usually -1")
    assert cells["0102"] == ("Sea", "impassable")
    assert cells["0103"] == ("Lake", "3 MP, when it can be crossed")
    assert cells["0104"] == ("Clear", "closed to both sides")
    assert cells["0105"] == ("Clear", "On the border", "3 MP")
    assert cells["0106"][-1] == "3 MP, or 2 along the road"
    assert cells["0201"][:2] == ("Oulu, a Key City", "3")
    assert [(place.hex, place.kind) for place in sheet.places] == [
        ("0201", "city"),
        ("0202", "tower"),
        ("0203", "runway"),
    ]


@pytest.mark.rule("freezing-inferno", "3.1")
def test_a_neutral_country_is_closed_in_play_but_the_border_is_open():
    table = position("soviet tank 5 at 0101", size=CORRIDOR, countries={"border": "0102", "neutral": "0103"})

    assert table.play("select st1").choices("move") == {"0102"}
    assert table.refused("move 0103") == "3.1"


@pytest.mark.rule("freezing-inferno", "3.1")
def test_no_aircraft_flies_over_a_neutral_country():
    airports = {"A": "soviet 0101", "B": "soviet 0104"}
    table = position(
        "soviet fighter 5 at 0101", size=CORRIDOR, countries={"neutral": "0103"}, airports=airports
    )

    assert table.play("select sf1").refused("fly 0104") == "3.1"


@pytest.mark.rule("freezing-inferno", "3.4")
@pytest.mark.parametrize(
    ("place", "cost"),
    [
        ({}, 3),
        ({"terrain": {"forest": "0102"}}, 4),
        ({"terrain": {"hills": "0102"}}, 5),
        ({"terrain": {"mountains": "0102"}}, 6),
        ({"terrain": {"mountains": "0101"}}, 3),
        ({"terrain": {"fortification": "0102"}}, 3),
        ({"cities": {"Kem": "0102 soviet 1"}}, 3),
        ({"airports": {"Kem": "soviet 0102"}}, 3),
        ({"terrain": {"mountains": "0102"}, "roads": ["0102 0101"]}, 2),
        ({"terrain": {"mountains": "0102"}, "roads": ["0102 0103"]}, 6),
    ],
)
def test_example_a_move_costs_what_the_hex_entered_does(place, cost):
    assert (
        position("soviet infantry 5 at 0101", size=CORRIDOR, **place).play("select si1").cost("0102") == cost
    )


@pytest.mark.rule("freezing-inferno", "3.4")
@pytest.mark.parametrize("unit", ["infantry 5", "artillery 5", "tank 5", "hq", "aa"])
@pytest.mark.parametrize("water", ["lake", "sea", "frozen sea"])
@pytest.mark.parametrize("card", ["", "frozen sea"])
def test_who_crosses_water_and_nobody_stops_on_it(unit, water, card):
    table = position(f"soviet {unit} at 0101", size=CORRIDOR, terrain={water: "0102"}, effects=card)
    table.play(f"select {next(iter(table.units))}")

    assert table.refused("move 0102") == "3.4"
    if water == card or (water, unit) == ("lake", "infantry 5"):
        assert table.cost("0103") == 6
    else:
        assert table.refused("move 0103") == "3.4"


@pytest.mark.rule("freezing-inferno", "3.4", "4.6")
def test_a_lake_in_an_enemy_zone_cannot_be_crossed():
    table = position(
        "soviet infantry 5 at 0101", "finnish hq at 0202", size=(2, 6), terrain={"lake": "0102"}
    ).play("select si1")

    assert table.refused("move 0103") == "4.6"


def modifiers(defender, **place):
    """For infantry, artillery, a tank and a bomber."""
    attackers = ("infantry 5 at 0504", "artillery 5 at 0503", "tank 5 at 0506", "bomber 5 at 0501")
    units = (*(f"soviet {unit}" for unit in attackers), f"finnish {defender} at 0505")
    table, found = position(*units, airports={"A": "soviet 0501"}, **place), []
    for id_, verb in (("si1", "attack"), ("sa1", "attack"), ("st1", "attack"), ("sb1", "strike")):
        found.append(table.play(f"select {id_}").modifier(f"{verb} 0505"))
        table.game.undo()
    return found


@pytest.mark.rule("freezing-inferno", "3.4.1")
@pytest.mark.parametrize(
    ("place", "against_tanks", "against_others"),
    [
        ({}, [0, 0, 0, 0], [0, 0, 0, 0]),
        ({"terrain": {"forest": "0504 0503 0506"}}, [0, 0, 0, 0], [0, 0, 0, 0]),
        ({"terrain": {"forest": "0505"}}, [1, -1, 0, -1], [-1, -1, -1, -1]),
        ({"terrain": {"hills": "0505"}}, [1, -1, 0, -1], [-1, -1, -1, -1]),
        ({"terrain": {"mountains": "0505"}, "roads": ["0504 0505"]}, [1, -1, 0, -1], [-1, -1, -1, -1]),
        ({"terrain": {"fortification": "0505"}}, [0, -1, 0, -2], [-1, -1, -1, -2]),
        ({"cities": {"Oulu": "0505 finnish 1"}}, [-1, -1, -1, -1], [-1, -1, -1, -1]),
    ],
)
def test_the_defenders_terrain_modifies_the_die(place, against_tanks, against_others):
    assert modifiers("tank 5", **place) == against_tanks
    for defender in ("infantry 5", "artillery 5", "hq", "aa"):
        assert modifiers(defender, **place) == against_others


@pytest.mark.rule("freezing-inferno", "3.4.1", "6.2")
def test_the_modifier_moves_the_roll_to_another_row():
    table = position(
        "soviet tank 5 at 0504",
        "finnish infantry 5 at 0505",
        terrain={"forest": "0505"},
        tables={"ground_combat": by_roll("1/-", "2/-", "3/-")},
        dice=[3],
    )

    assert table.play("select st1; attack 0505").units["st1"] == ("0504", 3)


@pytest.mark.rule("freezing-inferno", "3.4.1")
@pytest.mark.parametrize(
    ("defender", "result", "may_hold"),
    [
        ("infantry 5", "-/2", True),
        ("infantry 4", "-/2", False),
        ("infantry 3", "-/DR", True),
        ("infantry 2", "-/DR", False),
        ("tank 5", "-/1", False),
    ],
)
def test_fortified_infantry_may_hold_until_it_is_down_to_two(defender, result, may_hold):
    table = position(
        "soviet tank 5 at 0504",
        f"finnish {defender} at 0505",
        terrain={"fortification": "0505"},
        result=result,
    ).play("select st1; attack 0505")

    assert table.choices("retreat") == {"0406", "0506", "0606"}
    if may_hold:
        assert table.play("stay").units == {"st1": ("0504", 5), "fi1": ("0505", 3)}
    else:
        assert table.refused("stay") == "6.2"
