import pytest

from tests.games.finnish_front.fighting import ATTACKER, DEFENDER, combat
from tests.games.finnish_front.table import THAW, WINTER, on, rule

GERMAN_AIR = ["g-1-air", "g-2-air", "g-3-air"]
SOVIET_AIR = ["s-1-air", "s-2-air", "s-3-air"]


def with_all_air(table):
    while strikes := sorted(table.choices("air")):
        table.play(f"air {strikes[0]}")
    return table.odds("assault").get("Air support")


@rule("18.2")
def test_each_marker_shifts_a_column_for_either_nation_and_is_then_used():
    table = combat(
        "g-a a at 0505", DEFENDER, boxes={"ready": ["f-1-air", "f-2-air", *GERMAN_AIR, *SOVIET_AIR]}
    )
    assert table.refused("air g-1-air") == "21.20"
    assert with_all_air(table) == "2 right"
    assert (table.to_move, table.where("f-1-air")) == ("axis", "used")


@rule("18.2", "5.4")
@pytest.mark.parametrize(("commands", "shift"), [("n", "1 right"), ("n 14th", "2 right")])
def test_the_soviets_add_one_marker_for_each_command(commands, shift):
    table = combat(ATTACKER, DEFENDER, commands=commands, boxes={"ready": SOVIET_AIR})
    assert with_all_air(table) == shift
    assert table.refused("air s-3-air") == "18.2"


@rule("18.2")
@pytest.mark.parametrize(("commands", "shift"), [("aokn", "2 right"), ("aokn 19th", "3 right")])
def test_it_takes_two_german_commands_to_send_three_strikes(commands, shift):
    assert (
        with_all_air(combat("g-a at 0505", DEFENDER, commands=commands, boxes={"ready": GERMAN_AIR})) == shift
    )


@rule("18.2", "21.29")
def test_finnish_aircraft_give_no_support_beyond_the_railway():
    table = combat(ATTACKER, DEFENDER, boxes={"ready": ["f-1-air"]}, areas={"no finnish air": "0504"})
    assert table.refused("air f-1-air") == "21.29"


def shore(waters, marker, **keys):
    return combat(
        ATTACKER, DEFENDER, waters={waters: "0504 0505"}, boxes={"ready": [marker, *SOVIET_AIR]}, **keys
    )


@rule("19.1", "19.2")
@pytest.mark.parametrize("waters", ["barents", "white"])
def test_the_fleet_shifts_one_column_once_and_adds_to_air_support(waters):
    table = shore(waters, "s-northern-navy", commands="n").play("bombard; air s-1-air")
    assert table.odds("assault")["Naval bombardment"] == table.odds("assault")["Air support"] == "1 right"
    assert (table.refused("bombard"), table.where("s-northern-navy")) == ("19.3", "used")


@rule("19.1", "19.3")
def test_the_fleet_needs_a_northern_coast_and_its_command():
    assert shore("ladoga", "s-northern-navy", commands="n").refused("bombard") == "19.3"
    for command, able in (("14th", True), ("7th", False)):
        keys = {"commands": command, "waters": {"white": "0505"}, "boxes": {"ready": ["s-northern-navy"]}}
        assert ("bombard" in combat(ATTACKER, f"s-d {command} at 0504", **keys).legal) == able


@rule("21.44")
def test_klabautermann_bombards_on_the_great_lakes_but_not_in_winter():
    for waters, turn in (("ladoga", 1), ("onega", THAW)):
        assert (
            shore(waters, "g-opnk-navy", turn=turn).play("bombard").odds("mobile")["Naval bombardment"]
            == "1 right"
        )
    assert shore("white", "g-opnk-navy").refused("bombard") == "21.44"
    assert shore("onega", "g-opnk-navy", turn=WINTER).refused("bombard") == "21.44"


def patrolled(at, **keys):
    return combat(ATTACKER, DEFENDER, f"b-raf-air at {at}", boxes={"ready": ["f-1-air", "f-2-air"]}, **keys)


@rule("25.1")
def test_a_patrol_turns_back_one_marker_and_goes_home():
    table = patrolled("0503", options=on("air-patrol")).play("air f-1-air")
    assert (table.to_move, table.legal) == ("soviet", {"allow", "patrol b-raf-air"})
    table.play("patrol b-raf-air; air f-2-air")
    assert table.odds("assault")["Air support"] == "1 right"
    assert table.where("b-raf-air") == table.where("f-1-air") == "used"


@rule("25.1")
def test_a_patrol_is_optional_and_needs_the_rule_and_the_range():
    table = patrolled("0504", options=on("air-patrol")).play("air f-1-air; allow")
    assert (table.odds("assault")["Air support"], table.where("b-raf-air")) == ("1 right", "0504")
    assert patrolled("0502", options=on("air-patrol")).play("air f-1-air").to_move == "axis"
    assert patrolled("0503").play("air f-1-air").to_move == "axis"
