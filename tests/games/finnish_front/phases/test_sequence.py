"""The command pool, activation and the end of a turn."""

import pytest

from tests.games.finnish_front.table import WINTER, during, on, position, rule


def drawn(chit, *units, **keys):
    return position(*units, cup=[chit, "tfo"], dice=[0, *keys.pop("dice", [])], **keys).play("draw")


@rule("4.1", "4.2", "4.3", "4.4")
def test_five_markers_make_five_phases_and_then_all_return():
    table, drawers = position(cup=["2nd", "3rd", "4th", "7th", "14th"]), []
    while table.state.turn == 1:
        drawers.append((table.to_move, len(table.state.cup)))
        table.play("draw")

    assert drawers == [("axis", 5), ("soviet", 4), ("axis", 3), ("soviet", 2), ("axis", 1)]
    assert (table.to_move, len(table.state.cup)) == ("axis", 16)


@rule("4.5")
def test_only_two_passes_in_a_row_end_the_turn():
    table = position(cup=["2nd", "3rd", "4th"]).play("pass; draw; draw; pass")
    assert table.state.turn == 1
    assert table.offer("pass").confirm == "The turn will end with 1 of your markers undrawn."
    assert table.play("pass").state.turn == 2


@rule("5.1", "5.2", "5.3", "5.5")
def test_the_markers_owner_acts_and_then_the_other_player_draws():
    table = drawn("7th", "s-54-div at 0101", "s-14-div at 0103", "f-2-div at 0909")
    assert (table.to_move, table.choices("select")) == ("soviet", {"s-54-div"})
    assert table.refused("select s-14-div") == "7.1"
    table.play("done; done")

    assert (table.to_move, table.step, table.state.commands) == ("soviet", "Draw", ())


@rule("4.2")
def test_a_phase_is_reinforcement_then_movement_then_combat():
    table = drawn(
        "2nd",
        "s-14-div at 0104",
        boxes={"refit": ["f-2-div"]},
        regions={"finland": "0101"},
        places=["0101 town Kemi"],
    )
    stages = [table.state.stage, table.play("refit f-2-div; place 0101").state.stage]
    stages.append(table.play("select f-2-div; move 0103; done").state.stage)

    assert stages == ["reinforcement", "movement", "combat"]


@rule("5.4", "21.10")
def test_the_northern_front_acts_with_one_army_and_two_air_strikes():
    units = "s-70-div at 0101", "s-14-div at 0103", "s-54-div at 0105"
    table = position(*units, cup=["n", "14th"], dice=[0, 0]).play("draw")
    assert table.choices("with") == {"7th", "14th", "23rd"}
    assert table.refused("with kar") == table.refused("with 7th 14th") == "21.10"
    table.play("with 14th")
    assert (table.choices("select"), table.state.sorties) == ({"s-70-div", "s-14-div"}, {"soviet": 2})

    table.play("select s-14-div; move 0203; done; done; draw")
    assert table.choices("select") == {"s-14-div"}


@rule("5.4", "21.19")
def test_what_the_axis_headquarters_can_call_on():
    finns, germans = ["tfo", "2nd", "3rd", "4th", "6th", "8th"], ["19th", "36th"]
    pairs = {f"{german} {finn}" for german in germans for finn in finns}

    assert drawn("a").choices("with") == set(finns)
    assert drawn("aokn").choices("with") == {*pairs, *finns, *germans}
    assert drawn("aokn", turn=7).choices("with") == {"19th 36th", *germans}
    assert drawn("aokn", turn=8).choices("with") == {"19th 36th", "19th 18th", "36th 18th", "18th", *germans}
    assert "with 19th 3rd" in drawn("aokn").refusal("with 3rd 19th")
    assert drawn("aokn", "g-5-mtn at 0101").play("alone").state.commands == ("aokn",)


@rule("21.7", "21.8")
def test_two_markers_join_the_pool_in_april_1942():
    before, after = (set(position(phase="turn", turn=turn).state.cup) for turn in (7, 8))

    assert (len(before), after - before) == (16, {"18th", "kar"})


@rule("5.7", "5.8")
def test_only_activated_units_attack_but_all_defend():
    units = "f-2-div at 0505", "f-4-div at 0505", "s-14-div at 0506", "s-54-div at 0506"
    battle = during("combat", "2nd", *units).state.battle

    assert (battle.attackers, battle.defenders) == (("f-2-div",), ("s-14-div", "s-54-div"))


@rule("27.1", "27.2")
@pytest.mark.parametrize(
    ("turn", "keys", "roll", "fate"),
    [
        (1, {}, 5, "0505"),
        (1, {}, 6, "dead"),
        (5, {}, 5, "0505"),
        (WINTER, {}, 4, "0505"),
        (WINTER, {}, 5, "dead"),
        (WINTER, {"entrenched": "0505"}, 5, "0505"),
        (WINTER, {"places": ["0505 town Kem"]}, 5, "0505"),
        (WINTER, {"places": ["0505 town Kem"]}, 6, "dead"),
        (1, {"supplied": True}, 6, "0505"),
        (1, {"options": {}}, 6, "0505"),
    ],
)
def test_attrition(turn, keys, roll, fate):
    keys = {"supplied": False, "options": on("attrition")} | keys

    assert position("f-2-bde at 0505", turn=turn, dice=[roll], **keys).where("f-2-bde") == fate


@rule("27.1", "27.2")
def test_attrition_rolls_for_each_unit_and_a_fortress_shelters_its_hex():
    units = "s-14-div at 0101", "f-2-bde at 0505", "f-1-fort at 0505"
    table = position(*units, turn=WINTER, dice=[5, 6, 5], supplied=False, options=on("attrition"))

    assert [table.where(id_) for id_ in ("f-2-bde", "f-1-fort", "s-14-div")] == ["0505", "dead", "dead"]


@rule("27.1", "21.40")
def test_an_enemy_lost_on_the_ice_no_longer_cuts_supply():
    keys = {"size": (1, 9), "terrain": {"lake": "0103"}, "areas": {"axis supply": "0101"}}
    table = position(
        "f-2-bde at 0105", "s-14-div at 0103", turn=WINTER, dice=[6], options=on("attrition"), **keys
    )

    assert (table.where("s-14-div"), table.where("f-2-bde")) == ("dead", "0105")
