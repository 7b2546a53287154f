import pytest

from hexfront.hexmap.coordinates import distance
from tests.games.finnish_front.fighting import ATTACKER, DEFENDER, combat, fought
from tests.games.finnish_front.table import always, during, rule

TANKS = "f-a 3-3-6 armor brigade at 0509", "s-d at 0508"


def furthest(table, start):
    return max(distance(start, int(at)) for at in table.choices("pursue"))


@rule("12.1", "12.2")
def test_pursuit_begins_in_the_vacated_hex_and_spends_the_rating_as_mp():
    table = fought("DE", terrain={"rough": "0503"})
    assert table.offer("pursue 0503").cost == "3"
    assert table.offer("pursue 0605").path == ("0505", "0504", "0605")
    assert table.refused("pursue 0502") == "12.2"
    assert table.play("done").where("f-a") == "0505"


@rule("12.2", "12.5")
def test_the_first_hex_can_always_be_afforded_and_a_railway_is_only_a_road():
    assert fought("DE", "f-a 6-1-5 at 0505", DEFENDER, terrain={"mountain": "0504"}).choices("pursue") == {
        "0504"
    }
    table = fought("DE", "f-a 6-1-5 at 0505", DEFENDER, rails=["0505 0504 0503 0502 0501"])
    assert table.choices("pursue") == {"0504", "0503"}


@rule("12.4")
def test_a_tank_brigade_rated_three_pursues_with_six_mp_if_supplied():
    assert furthest(fought("DE", *TANKS), 509) == 6
    assert furthest(fought("DE", *TANKS, supplied=False), 509) == 3


@rule("12.4", "14.8")
def test_supply_for_a_pursuit_is_that_of_the_battle():
    assert furthest(fought("DE", *TANKS, areas={"axis supply": "0507"}), 509) == 3


@rule("12.3")
def test_a_pursuer_stops_in_a_zone_of_control_and_keeps_its_national_bans():
    assert fought("DW").play("retreat 0503").choices("pursue") == {"0504"}
    assert fought("DE", ATTACKER, DEFENDER, places=["0503 city Leningrad"], cup=["7th"]).step == "Draw"


@rule("12.3", "12.4", "15.3")
@pytest.mark.parametrize(("rating", "answers"), [(2, {"allow"}), (3, {"allow", "block"})])
def test_from_zone_to_zone_a_pursuer_infiltrates_with_its_printed_rating(rating, answers):
    table = combat(
        "f-a 3-3-6 armor at 0505", DEFENDER, "f-b at 0705", f"s-e 4-{rating}-4 at 0605", tables=always("DE")
    )
    table.play("select 0505; add 0504; declare; fight 0504; assault")
    assert table.legal == {"infiltrate 0504", "done"}
    assert table.play("infiltrate 0504").legal == answers
    assert table.play("allow").where("f-a") == "0504"


@rule("12.2", "10.23/AE")
def test_a_pursuing_defender_keeps_out_of_zones_of_control():
    table = fought("AE", ATTACKER, "f-b 2nd at 0507", DEFENDER)
    assert {"0505", "0406"} <= table.choices("pursue")
    assert table.refused("pursue 0506") == "10.23"


@rule("12.5")
def test_pursuers_go_their_own_ways_or_stay():
    table = fought("DE", ATTACKER, "f-b at 0505", "f-c at 0505", DEFENDER)
    table.play("select f-b; pursue 0504; stay; pursue 0503")
    assert [table.where(id_) for id_ in ("f-a", "f-b", "f-c")] == ["0505", "0504", "0503"]


@rule("12.2")
def test_a_pursuer_can_take_a_town_on_its_way():
    table = fought("DE", places=["0404 town Kem"]).play("via 0404")
    assert table.choices("pursue") == {"0403", "0503", "0504", "0405", "0303", "0304"}
    assert table.play("pursue 0503").state.control == {"0404": "axis"}


@rule("12.12")
def test_a_fortress_never_pursues():
    assert fought("DE", "f-f 1-2-0 fortress at 0505", DEFENDER, cup=["7th"]).step == "Draw"


@rule("12.6", "12.7", "12.9")
def test_pursuit_combat_is_optional_picks_its_target_and_chains():
    table = fought("DE", ATTACKER, DEFENDER, "s-e at 0502", "s-f at 0403", "s-g at 0401").play("pursue 0503")
    assert table.legal == {"press 0503", "done"}
    table.play("press 0503; add 0502; declare")
    assert table.state.battle.defenders == ("s-e",)
    assert table.play("assault; infiltrate 0502; allow").legal == {"press 0502", "done"}


@rule("12.11")
def test_a_defender_can_be_attacked_again():
    table = fought("BT", dice=[1, 1]).play("retreat 0503; pursue 0504; press 0504; add 0503; declare")
    assert table.state.battle.defenders == ("s-d",)


@rule("12.6")
def test_pursuers_may_attack_with_units_that_have_not_yet():
    table = fought("BT", ATTACKER, "s-d 4-4-4 at 0504", "f-b at 0502", dice=[1, 1])
    table.play("retreat 0503; pursue 0504; press 0504; add 0503; add 0502; declare")
    assert set(table.state.battle.attackers) == {"f-a", "f-b"}


@rule("12.6", "12.7")
def test_pursuers_reach_a_declared_target_only_by_joining_its_battle_which_comes_next():
    units = ATTACKER, DEFENDER, "f-b at 0501", "s-e at 0502", "f-c at 0909", "s-f at 0908"
    table = combat(*units, tables=always("DE")).play("fight 0504; assault; pursue 0503")
    assert table.legal == {"join 0503 0502", "fight 0502", "fight 0908"}
    assert set(table.play("join 0503 0502").state.battle.attackers) == {"f-a", "f-b"}
    table = combat(*units, tables=always("DE")).play("fight 0504; assault; pursue 0503")
    assert table.play("fight 0908; assault; done").state.battle.attackers == ("f-b",)


@rule("12.8")
def test_only_one_stack_of_pursuers_attacks_again_wherever_its_units_came_from():
    units = ATTACKER, "f-b at 0605", DEFENDER, "s-e at 0403"
    table = fought("DE", *units).play("pursue 0503; pursue 0404; press 0503; add 0403")
    assert table.refused("add 0404") == "10.9"
    assert table.play("declare").state.battle.attackers == ("f-a",)
    table = fought("DE", *units).play("pursue 0503; pursue 0503; press 0503; add 0403; declare")
    assert table.state.battle.attackers == ("f-a", "f-b")


@rule("12.10")
def test_pursuit_combat_has_its_own_supply_check_and_only_unused_markers():
    keys = {"areas": {"axis supply": "0509"}, "boxes": {"ready": ["f-1-air"]}, "tables": always("DE")}
    table = combat(ATTACKER, DEFENDER, "s-e at 0502", **keys).play("air f-1-air")
    assert "Attackers out of supply" not in table.odds("assault")
    table.play("assault; pursue 0503; press 0503; add 0502; declare")
    assert "Attackers out of supply" in table.odds("assault")
    assert "Air support" not in table.odds("assault")
    assert table.legal == {"assault", "mobile"}


def stormed(result, *others):
    """Soviet marines, with no supply line, attack 0504 from the sea."""
    coast = {"terrain": {"sea": "0505"}, "waters": {"white": "0504 0505 0506"}, "places": ["0506 town Kem"]}
    units = "s-m 2-2-4 marine at 0506", "f-d 2-1-4 at 0504", *others
    table = during("movement", "n", *units, **coast, supplied=False, tables=always(result), cup=["7th"])
    table.play("select s-m")
    table.play(next(action for action in table.legal if action.startswith("storm")))
    while table.step != "Support":
        table.play("done")
    assert "Attackers out of supply" not in table.odds("assault")
    return table.play("assault")


@rule("12.10", "17.3")
def test_marines_must_get_ashore_and_have_their_free_supply_for_one_attack():
    assert stormed("AW").where("s-m") == "dead"
    assert stormed("DE").play("done").where("s-m") == "dead"
    table = stormed("DE", "f-e at 0503").play("pursue 0504; press 0504; add 0503; declare")
    assert "Attackers out of supply" in table.odds("assault")


@rule("12.5")
def test_pointing_at_another_pursuer_out_of_reach_is_no_fault():
    table = fought("DE", "f-a 6-1-5 at 0505", "f-b at 0503", DEFENDER).play("select f-a")
    assert (table.why_not("0503"), table.why_not("0502")) == (None, "12.2")
