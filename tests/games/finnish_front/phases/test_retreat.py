import pytest

from hexfront.hexmap.coordinates import distance
from tests.games.finnish_front.fighting import ATTACKER, DEFENDER, FLANKS, FORT, NORTH, STRIP, combat, fought
from tests.games.finnish_front.table import WINTER, always, rule


def full(at):
    return [f"s-u{at}{number} at {at}" for number in range(4)]


@rule("11.1", "11.2", "11.4")
def test_the_owner_retreats_one_hex_whatever_it_would_cost():
    table = fought("DW", ATTACKER, "s-d 4-2-1 at 0504", terrain={"mountain": "0503"})
    assert (table.to_move, table.choices("retreat")) == ("soviet", NORTH)
    assert table.refused("retreat 0502") == "11.3"
    assert table.play("retreat 0503").where("s-d") == "0503"
    assert table.used("s-d") == 0


@rule("11.2", "11.3")
def test_a_retreat_keeps_out_of_closed_hexes():
    table = fought("DW", terrain={"lake": "0503"}, regions={"norway": "0404"})
    assert table.where("s-d") == "0604"


@rule("11.3", "15.3")
def test_a_zone_of_control_is_open_only_to_a_better_rating():
    assert fought("DW", ATTACKER, "s-d 4-3-4 at 0504").choices("retreat") == NORTH
    assert fought("DW", ATTACKER, "s-d 4-4-4 at 0504").choices("retreat") == NORTH | FLANKS
    table = fought("DW", ATTACKER, "f-b 1-4-5 2nd at 0505", "s-d 4-4-4 at 0504")
    assert table.choices("retreat") == NORTH
    assert "bar its way at 0405 and 0605" in table.log("soviet")


@rule("11.2", "11.3")
def test_a_unit_with_no_way_out_is_eliminated():
    assert fought("DW", ATTACKER, "f-b at 0503", DEFENDER).where("s-d") == "refit"


@rule("11.3")
def test_a_full_hex_is_passed_through_only_if_no_other_has_room():
    assert fought("DW", ATTACKER, DEFENDER, *full("0503")).choices("retreat") == NORTH - {"0503"}
    assert fought("DW", ATTACKER, DEFENDER, *full("0503"), **STRIP).where("s-d") == "0502"


@rule("11.3")
def test_a_retreat_ends_on_ice_only_if_it_must():
    assert fought("DW", terrain={"lake": "0503"}, turn=WINTER).choices("retreat") == NORTH - {"0503"}
    assert fought("DW", terrain={"lake": " ".join(NORTH)}, turn=WINTER).choices("retreat") == NORTH


@rule("11.3", "11.5")
def test_each_unit_routs_by_its_own_roll_and_path_in_the_owners_order():
    table = fought("DP", ATTACKER, DEFENDER, "s-e at 0504", dice=[3, 1]).play("first s-e")
    assert {distance(504, int(at)) for at in table.choices("retreat")} == {3}
    assert table.play("retreat 0501").choices("retreat") == NORTH
    assert (table.where("s-e"), table.where("s-d")) == ("0501", "0504")


@rule("11.3")
def test_a_rout_that_runs_out_of_map_is_eliminated_in_its_last_hex():
    table = fought("DP", dice=[4], **STRIP)
    assert "at 0501 cannot retreat far enough" in table.log()
    assert table.where("s-d") == "refit"


@rule("11.3")
def test_a_rout_must_take_a_path_that_it_survives():
    assert {distance(504, int(at)) for at in fought("DP", dice=[4]).choices("retreat")} == {4}


@rule("11.6")
def test_a_hex_with_a_fortress_may_stand_or_abandon_it():
    units = ATTACKER, DEFENDER, f"{FORT} 0504"
    assert fought("DP", *units).play("stand").at("0504") == ["s-d", "s-f"]
    table = fought("DW", *units).play("leave; retreat 0503")
    assert (table.where("s-d"), table.where("s-f")) == ("0503", "refit")


@rule("11.6")
def test_an_attacker_can_stand_by_a_fortress_that_did_not_attack():
    table = fought("AW", ATTACKER, "f-f 1-2-0 fortress 2nd at 0505", DEFENDER)
    assert table.world.shown(table.state.units["f-f"])
    assert table.play("stand").where("f-a") == "0505"


@rule("11.6", "16.5")
def test_a_fortress_serves_only_its_own_hex_and_an_entrenchment_is_none():
    assert fought("DW", ATTACKER, DEFENDER, f"{FORT} 0506").play("stand").choices("retreat") == NORTH
    assert fought("DW", entrenched="0504").choices("retreat") == NORTH


@rule("11.6")
def test_a_rout_may_halt_at_a_fortress_and_must_if_it_would_else_be_lost():
    units = ATTACKER, DEFENDER, f"{FORT} 0503"
    assert fought("DP", *units, dice=[3], **STRIP).choices("retreat") == {"0501", "0503"}
    table = fought("DP", *units, dice=[6], **STRIP)
    assert table.legal == {"retreat 0503"}
    assert table.play("retreat 0503").where("s-d") == "0503"


@rule("11.7")
def test_a_unit_that_retreats_into_a_declared_battle_defends_there():
    table = combat(ATTACKER, "s-d 4-4-4 at 0504", "f-b at 0502", "s-e at 0503", tables=always("DW"))
    table.play("fight 0504; assault; retreat 0503; done")
    assert table.state.battle.defenders == ("s-e", "s-d")


@rule("10.7", "11.7")
def test_units_that_have_not_fought_may_attack_one_that_retreats_next_to_them():
    table = fought("DW", ATTACKER, "s-d 4-4-4 at 0504", "f-b at 0502").play("retreat 0503; done")
    assert table.legal == {"select 0502", "done"}
    assert table.play("select 0502; add 0503; declare").state.battle.attackers == ("f-b",)


@rule("11.3")
@pytest.mark.parametrize(("takes", "holder"), [(True, "soviet"), (False, "axis")])
def test_the_path_of_a_rout_is_chosen_where_it_matters(takes, holder):
    table = fought("DP", dice=[2], places=["0604 town Kem"], control={"axis": "0604"}).play("retreat 0603")
    way = next(offer for offer in table.view.offers if ("takes Kem" in offer.label) == takes)

    assert len(table.legal) == 2
    assert (table.play(way.action).where("s-d"), table.state.control["0604"]) == ("0603", holder)
