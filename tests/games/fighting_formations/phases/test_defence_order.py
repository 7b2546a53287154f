import pytest

from tests.games.fighting_formations.shooting import PINNED, SHAKEN, aiming, cited
from tests.games.fighting_formations.table import rule

pytestmark = rule("34.15")
SAFE, STRUCK = [10, 10], [1, 1]


def under_fire(*units, attack=(5, 5), dice=(), firer="rifles", **keys):
    table = aiming(f"{firer} at 0505", *units, ask_fate=True, dice=[*attack, *dice], **keys)
    return table.play("fire 0502 he; keep")


@pytest.mark.parametrize(("first", "hits"), [("g1", ("pinned", "")), ("g2", ("", "pinned"))])
def test_the_owner_says_which_piece_rolls_first(first, hits):
    table = under_fire("grenadiers at 0502", "mg-42 at 0502", dice=[*STRUCK, PINNED, *SAFE])
    assert (table.to_move, table.legal) == ("german", {"proceed", "defend g1", "defend g2"})
    table.play(f"defend {first}; keep; keep")
    assert (table.hit("g1"), table.hit("g2")) == hits


def test_each_result_is_seen_before_the_next_choice():
    table = under_fire("grenadiers at 0502", "mg-42 at 0502", "german-crew at 0502", dice=SAFE * 3)
    assert table.play("defend g3; keep").choices("defend") == {"g1", "g2"}
    assert table.play("defend g2; keep").step == "Defence"


def test_rolling_for_all_takes_hit_units_first():
    table = under_fire("grenadiers at 0502", "mg-42 at 0502 shaken", dice=SAFE * 2).play("proceed; keep")
    assert ["Grenadiers" in line for line in cited(table, "34.15")] == [False, True]


@pytest.mark.parametrize(
    ("second", "attack", "asked"),
    [
        ("grenadiers at 0502", (5, 5), False),
        ("grenadiers at 0502 shaken", (5, 5), True),
        ("grenadiers-platoon at 0502", (5, 5), True),
        ("panzer-iv at 0502", (5, 5), False),  # HE cannot harm it
        ("mg-42 at 0502", (2, 2), False),  # neither can be hit
        ("german-crew at 0502", (2, 3), False),  # only the crew can be hit
    ],
)
def test_nobody_is_asked_when_the_order_cannot_matter(second, attack, asked):
    assert (under_fire("grenadiers at 0502", second, attack=attack).step == "DefenceOrder") == asked


@pytest.mark.parametrize(("marker", "asked"), [("", False), ("shaken", True)])
def test_sure_hits_have_an_order_only_if_a_marker_goes_back_in_the_cup(marker, asked):
    units = ("mg-42 at 0502", f"german-crew at 0502 {marker}")
    table = under_fire(*units, firer="rifles-platoon", attack=(10, 10), levels={"1": "0505"})
    assert (table.step == "DefenceOrder") == asked


@pytest.mark.parametrize("back", ["dummy at 0502", "wire at 0502", "hidden at 0502 grenadiers"])
def test_the_question_does_not_tell_what_a_marker_hides(back):
    table = under_fire("grenadiers at 0502", sightings=[f"german {back}"])
    assert table.choices("defend") == {"g1", "s1"}


def test_in_a_melee_each_side_orders_its_own_rolls_and_the_active_side_begins():
    units = ("rifles at 0502", "browning at 0502", "grenadiers at 0502", "mg-42 at 0502")
    table = under_fire(*units, dice=[*SAFE, *STRUCK, SHAKEN])
    assert (table.to_move, table.choices("defend")) == ("american", {"a2", "a3"})
    table.play("defend a3; keep; keep")
    assert (table.hit("a2"), table.to_move, table.choices("defend")) == ("shaken", "german", {"g1", "g2"})


@rule("34.16", "22.3", "4.34")
@pytest.mark.parametrize(("second", "holder", "commands"), [(STRUCK, "american", 1), (SAFE, "german", 0)])
def test_a_unit_that_falls_to_the_same_attack_takes_nothing(second, holder, commands):
    table = under_fire(
        "rifles at 0502 shaken",
        "grenadiers at 0502 shaken",
        dice=[*STRUCK, *second],
        terms={"objectives": {"0502": 5}},
        control={"0502": "american"},
        command=["american at 0502"],
    ).play("keep; keep")
    assert "a2" not in table.units
    assert (table.state.control, len(table.state.commands)) == ({"0502": holder}, commands)
