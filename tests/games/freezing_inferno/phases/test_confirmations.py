"""A choice that plainly does nothing asks first."""

import pytest

from tests.games.freezing_inferno.table import by_roll, position

RICH = {"funds": {"soviet": 50, "finnish": 50}}
LAB = RICH | {"phase": "soviet research", "modules": "technology weather"}
LEAGUE = RICH | {"round": 2, "phase": "soviet diplomacy", "modules": "diplomacy"}
SHOP = RICH | {"round": 8, "cities": {"Kem": "0505 soviet 1", "Oulu": "0101 finnish 1"}}
SPIES = {"modules": "technology", "markers": {"finnish sabotage": 1, "soviet espionage": 1}}


@pytest.mark.parametrize(
    ("action", "useful", "change"),
    [
        ("lobby", LEAGUE, {"league": "red"}),
        ("research meteorology", LAB | {"round": 2}, {"modules": "technology"}),
        ("research meteorology", LAB | {"round": 5}, {"round": 7}),
        ("research kv2", LAB | {"round": 7}, {"round": 8}),
        (
            "research sabotage",
            LAB | {"round": 8, "research": {"soviet sabotage": 2, "finnish sabotage": 2}},
            {"phase": "finnish research"},
        ),
        ("form hq 1", SHOP | {"phase": "soviet purchases"}, {"phase": "finnish purchases"}),
        ("form hq 1", SHOP | {"phase": "soviet purchases"}, {"captured": "0505"}),
    ],
)
def test_spending_on_nothing(action, useful, change):
    assert not position(**useful).offer(action).confirm
    assert position(**useful | change).offer(action).confirm


@pytest.mark.parametrize(("mark", "round_", "asks"), [("", 7, False), (" nont", 7, True), ("", 8, True)])
def test_sabotage_of_a_unit_with_no_turn_to_lose(mark, round_, asks):
    table = position(f"soviet tank 5 at 0505{mark}", round=round_, phase="finnish actions", **SPIES)
    assert bool(table.play("sabotage").offer("target st1").confirm) == asks


@pytest.mark.parametrize(("die", "asks"), [(1, False), (2, True), (8, True)])
def test_rerolling_the_best_result(die, asks):
    units = "soviet tank 5 at 0505", "finnish hq at 0504"
    table = position(*units, tables={"ground_combat": by_roll("1/-", "DE")}, dice=[die], **SPIES)
    assert bool(table.play("select st1; attack 0504").offer("reroll").confirm) == asks


@pytest.mark.parametrize(("refuge", "asks"), [({"B": "finnish 0101"}, False), ({}, True)])
def test_fleeing_to_nowhere(refuge, asks):
    units = "soviet tank 5 at 0505", "finnish fighter 5 at 0504"
    table = position(*units, airports={"A": "finnish 0504"} | refuge, air_result="-/1(DR)")
    assert bool(table.play("select st1; attack 0504").offer("leave").confirm) == asks
