"""Chapter 13."""

import pytest

from tests.games.freezing_inferno.table import position


@pytest.mark.rule("freezing-inferno", "13")
def test_the_order_of_a_round_with_every_module():
    table = position(
        "soviet hq at 0101",
        "finnish hq at 0909",
        round=4,
        phase="finnish actions",
        modules="weather technology diplomacy",
        funds={"soviet": 9, "finnish": 9},
        waiting={"soviet": ["aa"], "finnish": ["aa"]},
    ).play("end")
    phases = []
    while table.phase.startswith("Round 5"):
        phases.append(table.phase.partition(": ")[2])
        table.play(table.game.legal_actions()[-1])

    turn = ("research", "diplomacy", "turn", "new units")
    turns = [f"{side} {step}" for side in ("Soviet", "Finnish") for step in turn]
    assert phases == ["Soviet reinforcements", "Finnish reinforcements", *turns]
    assert table.log().index("Quiet") < table.log().index("Weather dice")


@pytest.mark.rule("freezing-inferno", "13", "11", "12")
def test_round_one_has_only_the_two_turns():
    table = position(modules="technology diplomacy", funds={"soviet": 9, "finnish": 9})

    assert table.play("end").phase == "Round 1 of 8: Finnish turn"
    assert table.play("end").phase == "Round 2 of 8: Soviet research"


@pytest.mark.rule("freezing-inferno", "13", "12")
def test_the_league_decides_as_round_seven_begins_before_anything_is_bought():
    table = position("finnish infantry 1 at 0101", round=6, modules="diplomacy", league="red")

    assert table.play("end; end").phase == "Round 7 of 8: the League decides"
    assert table.play("remove fi1").phase == "Round 7 of 8: Soviet reinforcements"
