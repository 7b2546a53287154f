"""Victory."""

import pytest

from tests.games.finnish_front.table import position, rule

NAMES = [
    "Viipuri",
    "Salla",
    "Kem",
    "Volkhov",
    "Alakurtti",
    "Kestenga",
    "Petrozavodsk",
    "Oulu",
    "Kemi",
    "Schlusselberg",
]
HEXES = {name: f"01{2 * row + 1:02}" for row, name in enumerate(NAMES)}
MAP = {
    "size": (1, 20),
    "places": [f"{at} town {name}" for name, at in HEXES.items()],
    "regions": {"occupied": "0101 0103", "finland": "0115 0117"},
    "areas": {"murmansk-belomorsk": "0105"},
}
ALL_THREE = "Viipuri Salla Kem Volkhov Alakurtti Kestenga"
GARRISONS = "s-x at 0101", "s-y at 0103"


def ending(axis, *units, soviet="", dead=0, scenario="short", **keys):
    """The result when the last turn ends, with these places changing hands."""
    control = {
        side: " ".join(HEXES[name] for name in names.split())
        for side, names in (("axis", axis), ("soviet", soviet))
    }
    boxes = {"dead": [*(f"f-d{number}" for number in range(dead)), "f-2-bde"]}
    keys = {"turn": 6 if scenario == "short" else 12} | keys
    result = position(*units, scenario=scenario, control=control, boxes=boxes, **MAP, **keys).game.result
    return result and (result.winner, result.level)


@rule("20.1", "20.2", "20.3", "20.4", "21.4")
@pytest.mark.parametrize(
    ("axis", "result"),
    [
        ("", ("soviet", "tactical")),
        ("Alakurtti", ("soviet", "tactical")),
        ("Alakurtti Kestenga Viipuri", (None, "draw")),
        ("Viipuri Salla", (None, "draw")),
        ("Viipuri Salla Kem", ("axis", "tactical")),
        ("Viipuri Salla Schlusselberg Kestenga Petrozavodsk", ("axis", "operational")),
        (ALL_THREE, ("axis", "strategic")),
    ],
)
def test_the_level_is_the_difference_in_conditions_met(axis, result):
    assert ending(axis) == result


@rule("21.4")
def test_the_soviet_conditions_of_the_short_game():
    assert ending("", *GARRISONS, dead=4) == ("soviet", "strategic")
    assert ending("", *GARRISONS, dead=3) == ending("", GARRISONS[0], dead=4) == ("soviet", "operational")


@rule("21.4")
def test_the_soviet_conditions_of_the_long_game():
    assert ending("", soviet="Oulu Kemi", dead=8, scenario="long") == ("soviet", "strategic")
    assert ending("Salla", soviet="Oulu", dead=7, scenario="long") == (None, "draw")


@rule("21.5")
def test_sudden_death_takes_all_three_against_none():
    assert ending(ALL_THREE, turn=3) == ("axis", "epic")
    assert ending("", *GARRISONS, dead=4, turn=3) == ("soviet", "epic")
    assert ending(ALL_THREE, dead=4, turn=3) is None


@rule("28.2")
def test_one_who_commits_alone_needs_a_strategic_victory():
    assert ending("Viipuri Salla Kem", committed=["axis"]) == ("soviet", "tactical")
    assert ending("Viipuri Salla", committed=["soviet"]) == ("axis", "tactical")
    assert ending(ALL_THREE, committed=["axis"]) == ("axis", "strategic")
    assert ending("Viipuri Salla Kem", committed=["axis", "soviet"]) == ("axis", "tactical")
