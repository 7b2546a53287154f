"""Activating, deploying, mustering and abandoning (25, 30.1, 30.2)."""

import pytest

from tests.games.fighting_formations.table import MISSION, position, rule


def activating(*units, order="move", command=MISSION[:1], **keys):
    return position(*units, order=f"american {order}", command=command, **keys)


@rule("30.1", "4.32")
def test_activation_costs_nothing_one_or_two():
    command = ["american at 0101", "american at 0505 tactical"]
    table = activating("rifles at 0101", "rifles at 0505", "rifles at 0909", command=command)

    paid = [-table.play(f"activate {id_}").state.initiative for id_ in ("a1", "a2", "a3")]

    assert paid == [0, 1, 3]
    assert table.refused("activate a1") == "30.1"


@rule("30.1")
def test_nothing_is_paid_past_twenty_but_what_is_free_stays_open():
    command = ["american at 0101", "american at 0505 tactical"]
    units = "rifles at 0101", "rifles at 0505", "rifles at 0909", "rifles at 0505", "grenadiers at 0901"
    table = activating(*units, command=command, initiative=-19)
    assert table.choices("activate") == {"a1", "a2", "a4"}
    assert table.refused("activate a3") == table.refused("activate g1") == "30.1"

    assert table.play("activate a2").choices("activate") == {"a1"}


@rule("30.1", "30.3")
def test_only_activated_units_act_and_each_order_may_take_the_same_unit():
    table = activating("rifles at 0505", "rifles at 0505", initiative=9).play("activate a1; begin")
    assert table.refused("select a2") == "30.3"

    table.play("select a1; step 0504; stop; cube 2; order move; activate a1; begin; select a1; step 0503")

    assert (table.units["a1"], table.used("a1")) == ("0503", 1)


@rule("30.1", "36")
def test_a_unit_that_cannot_move_may_be_activated_but_a_fresh_one_not_to_rally():
    units = "rifles at 0505 pinned", "rifles at 0505"

    assert activating(*units).choices("activate") == {"a1", "a2"}
    assert activating(*units, order="rally").refused("activate a2") == "36"


@rule("30.2", "30.21", "3.3")
def test_a_hit_platoon_deploys_into_three_squads_of_which_one_keeps_the_marker():
    table = activating("sherman-platoon at 0505 se jammed", command=["american at 0505 tactical"])
    assert table.refused("deploy a1") == "30.21"

    table.play("activate a1; deploy a1")

    assert table.at("0505") == ["sherman"] * 3
    assert [table.hit(id_) for id_ in table.units] == ["jammed", "", ""]
    assert {(unit.facing, unit.active) for unit in table.state.units.values()} == {(2, True)}
    assert table.state.initiative == -1


@rule("30.2", "30.21", "30.22", "4.32")
def test_it_takes_command_to_deploy_or_muster():
    units = "rifles-platoon at 0101", *["browning at 0101"] * 3
    table = activating(*units, american={"available": 1})
    table.play("activate a1; activate a2; activate a3; activate a4")
    assert (table.refused("deploy a1"), table.refused("muster a2 a3 a4")) == ("30.21", "30.22")

    table.play("command; post 0101; deploy a1; muster a2 a3 a4")

    assert table.at("0101") == ["browning-platoon", "rifles", "rifles", "rifles"]


@rule("30.2")
def test_no_unit_both_deploys_and_musters():
    deployed = activating("rifles-platoon at 0505").play("activate a1; deploy a1")
    mustered = activating(*["rifles at 0505"] * 3).play(
        "activate a1; activate a2; activate a3; muster a1 a2 a3"
    )

    assert deployed.refused("muster a1 a2 a3") == "30.22"
    assert mustered.refused("deploy a1") == "30.21"


@rule("30.22")
@pytest.mark.parametrize("third", ["rifles at 0504", "browning at 0505", "rifles at 0505 shaken"])
def test_squads_muster_only_if_fresh_alike_and_together(third):
    table = activating("rifles at 0505", "rifles at 0505", third).play(
        "activate a1; activate a2; activate a3"
    )

    assert table.refused("muster a1 a2 a3") == "30.22"


@rule("30.22")
def test_a_mustered_platoon_faces_as_any_of_its_squads():
    table = activating("stuart at 0505 n", "stuart at 0505 n", "stuart at 0505 sw")
    table.play("activate a1; activate a2; activate a3")
    assert table.choices("muster") == {"a1 a2 a3", "a3 a1 a2"}
    assert "'muster a1 a2 a3'" in table.refusal("muster a2 a1 a3")

    platoon = table.play("muster a3 a1 a2").unit("a3")

    assert (table.at("0505"), platoon.facing, platoon.active) == (["stuart-platoon"], 4, True)


@rule("30.22")
@pytest.mark.parametrize(("third", "inside"), [("inside", "w1"), ("", "")])
def test_a_mustered_platoon_is_inside_only_if_all_were(third, inside):
    units = "rifles at 0505 inside", "rifles at 0505 inside", f"rifles at 0505 {third}"
    table = activating(*units, fortifications=["entrenchments at 0505"])

    assert table.play("activate a1; activate a2; activate a3; muster a1 a2 a3").unit("a1").inside == inside


@rule("25")
@pytest.mark.parametrize(
    ("unit", "crews"),
    [("gun-57 at 0101 pinned", 1), ("sherman at 0101", 1), ("sherman-platoon at 0101 burning", 3)],
)
def test_abandoning_leaves_fresh_activated_crews_and_gives_no_points(unit, crews):
    table = activating(unit)
    assert table.refused("abandon a1") == "25"

    table.play("activate a1; abandon a1")

    assert table.at("0101") == ["us-crew"] * crews
    assert {(each.hit, each.facing, each.active) for each in table.state.units.values()} == {
        (None, None, True)
    }
    assert table.state.points == 0
    assert table.refused("abandon a1") == "25"
    assert table.play("begin; select a1; step 0102").units["a1"] == "0102"
