"""Chapters 1 and 2, with cities and capacity (3.2, 3.3)."""

import pytest

from tests.games.freezing_inferno.table import position

CITIES = {
    "Helsinki": "0101 finnish 6 key",
    "Oulu": "0103 finnish 3 key",
    "Petsamo": "0105 finnish 2 key",
    "Turku": "0107 finnish 4",
} | {f"Town {row}": f"090{row} soviet 2" for row in range(1, 8)}


@pytest.mark.rule("freezing-inferno", "1", "3.3")
@pytest.mark.parametrize(
    ("captured", "wins"),
    [
        ("0101 0103", True),
        ("0101 0103 0105", True),
        ("0103 0105 0901 0902", True),
        ("0103 0105 0901 0902 0903", False),
        ("0101 0107", False),
    ],
)
def test_the_ussr_needs_two_key_cities_and_five_of_its_own(captured, wins):
    table = position(cities=CITIES, captured=captured).play("end")
    assert table.game.result is None

    result = table.play("end").game.result
    assert (result and result.winner) == ("soviet" if wins else None)


@pytest.mark.rule("freezing-inferno", "1")
def test_finland_has_a_turn_in_which_to_retake_a_key_city():
    table = position("finnish infantry 3 at 0102", cities=CITIES, captured="0101 0103")

    table.play("end; select fi1; move 0101; end")

    assert table.phase == "Round 2 of 8: Soviet turn"


@pytest.mark.rule("freezing-inferno", "1")
@pytest.mark.parametrize(
    ("captured", "winner", "reason"),
    [
        ("0101 0103", "soviet", "Helsinki and Oulu at the end of round 8"),
        ("0101", "finnish", "only Helsinki"),
        ("0101 0103 0901 0902 0903", "finnish", "only 4 of its own"),
    ],
)
def test_round_eight_decides(captured, winner, reason):
    table = position(cities=CITIES, captured=captured, round=8, phase="finnish actions").play("end")

    assert (table.game.result.winner, table.to_move) == (winner, None)
    assert reason in table.game.result.reason


@pytest.mark.rule("freezing-inferno", "1", "2")
def test_eight_rounds_of_a_soviet_and_a_finnish_turn_and_finland_has_lasted():
    table, turns = position(), []
    while table.to_move:
        if "end" in table.legal:
            turns.append(table.to_move)
        table.play(*table.legal)

    assert turns == ["soviet", "finnish"] * 8
    assert table.game.result.winner == "finnish"


@pytest.mark.rule("freezing-inferno", "3.2")
def test_each_side_starts_with_nothing_and_collects_at_the_end_of_its_own_turn():
    table = position(cities=CITIES)

    assert table.funds == (0, 0)
    assert table.play("end").funds == (14, 0)
    assert table.play("end").funds == (14, 15)
    assert table.play("end").funds == (28, 15)


@pytest.mark.rule("freezing-inferno", "3.2", "4.8")
def test_a_city_costs_its_owner_its_value_and_gains_the_captor_one_until_it_is_retaken():
    table = position(
        "soviet tank 5 at 0207", "finnish infantry 3 at 0108", "soviet hq at 0607", cities=CITIES
    )

    table.play("select st1; move 0107")
    assert (table.income, table.captured) == ((15, 11), {"0107": "soviet"})

    table.play("done; end; end; select st1; move 0406; done; end")
    assert table.captured == {"0107": "soviet"}

    table.play("select fi1; move 0107")
    assert (table.income, table.captured) == ((14, 15), {})
