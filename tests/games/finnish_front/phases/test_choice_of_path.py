"""Where two ways to one hex differ in effect, the player can take either."""

import pytest

from hexfront.ai.players import make_player
from tests.games.finnish_front.fighting import ATTACKER, DEFENDER, combat, fought
from tests.games.finnish_front.table import always, during, on, rule

TOWN = "0405 town Kem"
DETOUR = {"roads": ["0505 0405 0504"], "terrain": {"rough": "0504"}}
LOOP = {
    "rails": ["0101 0102 0103 0104", "0101 0202 0203 0204 0104"],
    "places": ["0203 town Kem"],
    "control": {"axis": "0203"},
}


def held(table, at):
    return table.state.control[at]


@rule("7.2", "21.23")
def test_a_unit_can_step_straight_to_a_hex_that_is_cheaper_by_a_detour():
    for action, used, invaded in (("via 0504", 1, True), ("step 0504", 2, False)):
        table = during("movement", "n", "s-x at 0505", regions={"finland": "0405"}, **DETOUR)
        table.play(f"select s-x; plot; {action}")
        assert (table.used("s-x"), "invasion" in table.state.happened, table.step) == (used, invaded, "Go")


@rule("7.2", "9.4")
def test_a_straight_step_is_offered_only_if_it_differs_and_stops_in_a_zone():
    assert not during("movement", "a", "f-x at 0505", **DETOUR).play("select f-x; plot").choices("step")
    table = during("movement", "a", "f-x at 0505", "s-d at 0503", places=[TOWN], **DETOUR)
    table.play("select f-x; plot; step 0504")
    assert (held(table, "0405"), table.choices("select")) == ("soviet", set())


@rule("7.12", "21.35")
def test_a_train_can_be_led_through_a_town_and_is_still_one_train():
    table = during("movement", "n 7th", "s-x at 0101", "s-y at 0101", **LOOP).play("select s-x; entrain")
    assert table.why_not("0505") == "7.12"
    table.play("via 0203; via 0104; cancel")
    assert (held(table, "0203"), table.where("s-x"), table.state.trains) == ("soviet", "0104", 1)
    assert table.refused("select s-x") == "7.5"
    assert "entrain" not in table.play("select s-y").legal


@rule("7.12")
def test_a_train_that_has_not_left_costs_nothing():
    table = during("movement", "n", "s-x at 0101", **LOOP).play("select s-x; entrain; cancel")
    assert (table.state.trains, table.choices("select")) == (1, {"s-x"})


@rule("12.2", "21.23")
@pytest.mark.parametrize(("through", "invaded"), [("0404", True), ("0503", False)])
def test_a_pursuer_can_be_led_hex_by_hex(through, invaded):
    units = "s-a 6-3-5 at 0505", "f-d at 0504"
    table = fought("DE", *units, commands="n", regions={"finland": "0404"}, cup=["7th"]).play("plot")
    assert table.choices("step") == {"0504"}
    table.play(f"step 0504; step {through}; step 0403")
    assert (table.where("s-a"), "invasion" in table.state.happened) == ("0403", invaded)
    assert not table.choices("step")


@rule("12.2", "12.3")
def test_a_plotted_pursuit_ends_in_a_zone_or_when_stopped_and_the_next_unit_follows():
    def plotting():
        return fought("DE", ATTACKER, "f-b at 0505", DEFENDER, "s-e at 0502", places=[TOWN]).play("plot")

    for actions in ("step 0504; step 0503", "step 0504; cancel"):
        table = plotting().play(actions)
        assert (table.step, table.choices("select"), table.piece("f-b").active) == ("Pursuit", set(), True)
    assert plotting().play("cancel").choices("select") == {"f-b"}
    assert "plot" not in fought("DE").legal


@rule("11.3")
@pytest.mark.parametrize(("town", "end"), [("0404", "0402"), ("0604", "0602")])
def test_a_rout_that_goes_further_for_want_of_room_may_pass_any_full_hex(town, end):
    ring = ["0502", "0403", "0603", "0303", "0703", "0304", "0704", "0305", "0705"]
    full = [f"s-{number}{letter} at {at}" for number, at in enumerate(ring) for letter in "ab"]
    keys = {"terrain": {"swamp": " ".join(ring)}, "places": [f"{town} town Kem"], "control": {"axis": town}}
    table = fought("DP", ATTACKER, DEFENDER, *full, dice=[2], **keys).play(f"retreat {end}")
    assert sorted("takes Kem" in offer.label for offer in table.view.offers) == [False, True]


@rule("22.4", "11.6")
def test_an_enemy_who_conducts_a_rout_chooses_whether_it_passes_a_fortress():
    units = ATTACKER, DEFENDER, "s-f 3-1-0 fortress at 0404"
    table = combat(*units, tables=always("DP"), options=on("tactical-advantage"), dice=[6, 1, 1, 2])
    table.play("assault; retreat 0403")
    assert ["may halt at 0404" in offer.label for offer in table.view.offers] == [False, True]
    assert table.play("path 2").choices("halt") == {"0404"}


@pytest.mark.parametrize("player", ["basic", "easy", "strong:0.05", "passive"])
def test_the_computer_can_take_over_in_the_middle_of_a_way(player):
    for table in (
        during("movement", "n", "s-x at 0101", **LOOP).play("select s-x; entrain; via 0203"),
        fought("DE", places=[TOWN]).play("plot; step 0504"),
    ):
        bot = make_player(player, table.game.rules, 1)
        assert bot.choose(table.game.seat(table.to_move)) in table.legal


@rule("11.3")
@pytest.mark.parametrize("town", ["0406", "0606"])
def test_a_rout_that_goes_two_hexes_further_may_take_either_side(town):
    """Two lanes part at 0507 and meet at 0503. All but their first hexes are full."""
    crowded = ["0405", "0605", "0404", "0604"]
    land = {"0508", "0507", "0407", "0607", "0406", "0606", *crowded, "0503"}
    sea = " ".join(at for x in range(1, 10) for y in range(1, 10) if (at := f"0{x}0{y}") not in land)
    full = [f"s-{number}{letter} at {at}" for number, at in enumerate(crowded) for letter in "ab"]
    terrain = {"sea": sea, "swamp": " ".join(crowded)}
    keys = {"terrain": terrain, "places": [f"{town} town Kem"], "control": {"axis": town}}
    table = fought("DP", "f-a 6-3-5 at 0508", "s-d at 0507", *full, dice=[3], **keys)
    assert sorted("takes Kem" in offer.label for offer in table.view.offers) == [False, True]


@rule("22.4", "11.6")
@pytest.mark.parametrize("town", ["0404", "0503"])
@pytest.mark.parametrize("takes", [True, False])
def test_an_enemy_who_conducts_a_fatal_rout_chooses_the_path_to_the_fortress(town, takes):
    land = {"0505", "0504", "0503", "0404", "0403"}
    sea = " ".join(at for x in range(1, 10) for y in range(1, 10) if (at := f"0{x}0{y}") not in land)
    keys = {"terrain": {"sea": sea}, "places": [f"{town} town Kem"], "control": {"axis": town}}
    units = ATTACKER, DEFENDER, "s-f 3-1-0 fortress at 0403"
    table = combat(*units, tables=always("DP"), options=on("tactical-advantage"), dice=[6, 1, 1, 5], **keys)
    table.play("assault; path 1; halt 0403")
    assert table.to_move == "axis"
    table.play(next(offer.action for offer in table.view.offers if ("takes Kem" in offer.label) == takes))
    assert (table.where("s-d"), held(table, town)) == ("0403", "soviet" if takes else "axis")


def striking(patrol):
    units = ATTACKER, DEFENDER, "s-e at 0605", f"b-raf-air at {patrol}"
    return combat(*units, boxes={"ready": ["f-1-air"]}, options=on("air-patrol"))


@rule("18.2", "25.1")
def test_the_attacker_chooses_the_hex_for_air_support_where_the_patrols_differ():
    assert {action for action in striking("0604").legal if action.startswith("air")} == {"air f-1-air"}
    table = striking("0503")
    assert table.offer("air f-1-air").label == "Finnish air strike on 0605, with no patrol"
    assert table.offer("air f-1-air 0504").label == "Finnish air strike on 0504, patrolled from 0503"
    assert make_player("basic", table.game.rules, 1).choose(table.game.seat("axis")) != "air f-1-air 0504"
    assert table.play("air f-1-air").to_move == "axis"
    assert striking("0503").play("air f-1-air 0504").legal == {"allow", "patrol b-raf-air"}
