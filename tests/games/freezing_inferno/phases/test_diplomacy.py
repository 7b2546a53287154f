"""Chapter 12."""

import pytest

from tests.games.freezing_inferno.table import position

KEY_CITIES = {"Oulu": "0505 finnish 3 key", "Helsinki": "0101 finnish 6 key", "Turku": "0909 finnish 3"}


def marker(table):
    (track,) = table.panel("League").tracks
    return track.spaces[track.at]


def verdict(space, *units, **keys):
    return position(
        *units, round=7, phase="finnish league", modules="diplomacy", league=space, cities=KEY_CITIES, **keys
    )


@pytest.mark.rule("freezing-inferno", "12")
@pytest.mark.parametrize(
    ("side", "start", "die", "end"),
    [
        ("soviet", "even", 7, "red"),
        ("soviet", "even", 8, "even"),
        ("finnish", "even", 1, "blue"),
        ("finnish", "even", 10, "even"),
        ("soviet", "red", 1, "red"),
        ("finnish", "bluest", 1, "bluest"),
    ],
)
def test_lobbying_costs_three_works_up_to_seven_and_is_tried_once(side, start, die, end):
    table = position(
        round=2, phase=f"{side} diplomacy", modules="diplomacy", league=start, funds={side: 9}, dice=[die]
    )

    table.play("lobby")

    assert (marker(table), sum(table.funds), table.legal) == (end, 6, {"end"})


@pytest.mark.rule("freezing-inferno", "12")
def test_a_side_that_can_pay_may_lobby_in_rounds_two_to_six():
    table, asked = position(modules="diplomacy", funds={"soviet": 3, "finnish": 2}), []
    while table.to_move:
        if "lobby" in table.legal:
            asked.append((table.phase.split()[1], table.to_move))
        table.play(*table.legal - {"lobby"})

    assert asked == [(number, "soviet") for number in "23456"]
    assert marker(table) == "even"


@pytest.mark.rule("freezing-inferno", "12")
def test_a_pro_soviet_league_costs_finland_an_infantry_unit_of_its_choice():
    table = verdict(
        "red", "finnish infantry 5 at 0202", "finnish infantry 1 at 0303", "finnish tank 1 at 0404"
    )

    assert (table.to_move, table.legal) == ("finnish", {"remove fi1", "remove fi2"})
    assert set(table.play("remove fi2").units) == {"fi1", "ft1"}
    assert "Soviet reinforcements" in table.phase


@pytest.mark.rule("freezing-inferno", "12")
def test_aid_arrives_at_one_key_city_outside_soviet_zones_and_on_airfields():
    table = verdict("bluest", "soviet hq at 0507", airports={"A": "finnish 0901", "B": "soviet 0801"})
    assert table.legal == {"choose 0505", "choose 0101"}

    table.play("choose 0505; take tank 3")
    assert table.choices("place") == {"0505", "0504", "0405", "0406", "0605", "0606"}
    assert "zone of control" in table.refusal("place 0506")
    assert table.refused("place 0101") == "12"

    assert table.play("place 0505; take fighter 2").legal == {"place 0901"}
    table.play("place 0901; place 0504")
    assert table.units == {"sh1": ("0507", None), "ft1": ("0505", 3), "ff1": ("0901", 2), "fi1": ("0504", 4)}


@pytest.mark.rule("freezing-inferno", "12")
def test_aid_needs_a_key_city_that_finland_holds_and_is_otherwise_lost():
    assert verdict("blue", captured="0505").choices("place") == {"0101", "0102", "0201", "0202"}

    table = verdict("bluest", captured="0505 0101")
    assert (table.units, table.phase) == ({}, "Round 7 of 8: Soviet reinforcements")
    assert "these are lost: infantry of Strength 4, tank of Strength 3, fighter of Strength 2" in table.log()
