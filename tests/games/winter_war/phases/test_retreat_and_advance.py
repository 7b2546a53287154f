"""Retreats (14.3), advances (14.4), the skiers' withdrawal (19.1) and captured equipment (24.4)."""

import pytest

from tests.games.winter_war.table import position

rule = pytest.mark.rule
DIVISION, FINNS, SKIERS = "rifle-division at 0504", "regiment at 0505", "ski-battalion at 0505"
BEHIND = {"0406", "0506", "0606"}


def battle(result, *units, **keys):
    return position(*units, phase="soviet combat", result=result, **keys).play("attack 0505")


def withdrawal(*units, arctic=9, **keys):
    return position(*units, phase="finnish withdrawal", arctic=arctic, **keys)


@rule("winter-war", "14.3")
def test_a_retreat_avoids_enemies_their_zones_and_closed_ground():
    table = battle("DW", DIVISION, FINNS, "regiment at 0405 suppressed", terrain={"mountain": "0406"})

    assert table.choices("retreat") == {"0506", "0606"}
    assert table.refusal("retreat 0504") == "The enemy holds 0504 (14.3)"
    assert table.refusal("retreat 0405") == "0405 is in an enemy zone of control (14.3)"
    assert table.refused("retreat 0406") == "10.1"
    assert table.refused("retreat 0507") == "14.3"


@rule("winter-war", "14.3")
def test_a_unit_with_no_way_out_is_eliminated():
    assert battle("DW", DIVISION, "army-hq at 0506", FINNS).at("0505") == []
    assert "f001" not in battle("DP", DIVISION, FINNS, terrain={"sea": "0406 0606 0407 0507 0607"}).units


@rule("winter-war", "14.3")
def test_a_suppressed_enemy_does_not_block_the_hexes_around_it():
    table = battle("DW", DIVISION, "army-hq at 0506 suppressed", FINNS)

    assert table.choices("retreat") == {"0406", "0606"}


@rule("winter-war", "14.3")
def test_the_only_way_is_taken_without_asking():
    assert battle("DW", DIVISION, FINNS, terrain={"sea": "0406 0606"}).units["f001"] == "0506"


@rule("winter-war", "14.3")
def test_a_retreat_that_would_overstack_goes_on():
    table = battle("DW", DIVISION, FINNS, *["regiment at 0506"] * 2, terrain={"sea": "0406 0606"})

    assert table.choices("retreat") == {"0407", "0507", "0607"}
    assert table.refused("retreat 0506") == "7.1"


@rule("winter-war", "14.3")
@pytest.mark.parametrize(
    ("actions", "hexes"),
    [("all 0506", ("0506", "0506")), ("select f002; retreat 0406; retreat 0606", ("0606", "0406"))],
)
def test_a_stack_retreats_together_or_apart(actions, hexes):
    units = battle("DW", DIVISION, FINNS, FINNS).play(actions).units

    assert (units["f001"], units["f002"]) == hexes


@rule("winter-war", "14.3")
@pytest.mark.parametrize(("kind", "left"), [("town", []), ("city", ["coast"]), ("fortification", ["coast"])])
def test_a_static_unit_holds_a_city_or_fortification_and_elsewhere_is_lost(kind, left):
    table = battle("DW", DIVISION, FINNS, "coast at 0505", places=[f"0505 finnish {kind} Hanko"])

    assert table.play("retreat 0506").at("0505") == left
    assert bool(table.choices("advance")) == (not left)


@rule("winter-war", "14.3", "24.1")
@pytest.mark.parametrize("result", ["DW", "DP"])
def test_a_laager_ignores_retreats(result):
    table = battle(result, DIVISION, FINNS, laagers="0505", rules="laagers")

    assert table.units == {"s001": "0504", "f001": "0505"}
    assert table.phase.endswith("Finnish movement")


@rule("winter-war", "14.3", "13.0", "14.2/EX")
def test_a_unit_that_retreated_into_a_later_battle_adds_nothing_but_shares_the_result():
    chart = "roll,0\n1,DW\n2,EX\n3,NE\n4,NE\n5,NE\n6,NE"
    units = (DIVISION, "corps at 0507 suppressed", FINNS, "ski-battalion at 0506")
    table = battle("NE", *units, tables={"combat": chart}, dice=[1, 2]).play("retreat 0506; done")

    assert table.odds("attack 0506")["Attack to defence"] == "12:1 = 1200%"
    assert table.play("attack 0506").at("0506") == []
    assert "at least 3 attack factors" in table.view.prompt.text


@rule("winter-war", "19.2", "19.2/nkvd")
def test_the_nkvd_holds_its_own_stack_in_attack():
    table = battle("AW", DIVISION, "nkvd at 0504", "rifle-division at 0506", FINNS).play("retreat 0507")

    assert table.units == {"s001": "0504", "s002": "0504", "s003": "0507", "f001": "0505"}


@rule("winter-war", "19.2/nkvd")
@pytest.mark.parametrize(("company", "retreats"), [([DIVISION], False), ([], True)])
def test_the_nkvd_holds_in_defence_unless_it_is_alone(company, retreats):
    table = position("nkvd at 0504", *company, FINNS, phase="finnish combat", result="DP").play("attack 0504")

    assert bool(table.choices("retreat")) == retreats


@rule("winter-war", "14.4")
def test_an_advance_is_voluntary_and_stops_at_the_stacking_limit():
    units = (DIVISION, DIVISION, "rifle-division at 0506", "army-hq at 0506", FINNS)

    assert battle("DE", *units).play("done").at("0505") == []
    assert battle("DE", *units).choices("select") == {"s002", "s003"}
    table = battle("DE", *units).play("all 0505")
    assert (table.at("0505"), table.choices("advance")) == (["rifle-division"] * 2, set())


@rule("winter-war", "14.4")
def test_an_advance_ignores_zones_but_not_enemies():
    table = battle("DZ", DIVISION, FINNS, "regiment at 0506")

    assert table.refused("advance 0506") == table.refused("advance 0507") == "14.4"
    assert table.play("advance 0606").units["s001"] == "0606"


@rule("winter-war", "14.4")
def test_an_advance_takes_the_places_that_it_passes():
    table = battle("DZ", DIVISION, FINNS, places=["0505 finnish town Salla"]).play("advance 0506")

    assert table.captured == {"0505": "soviet"}


@rule("winter-war", "14.4", "18.1")
@pytest.mark.parametrize(
    ("unit", "keys", "advances"),
    [
        ("tank-brigade at 0506", {"terrain": {"forest": "0505"}}, False),
        ("tank-brigade at 0506", {"terrain": {"forest": "0505"}, "roads": ["0505 0506"]}, True),
        ("big-corps at 0506", {"arctic": 5}, False),
        ("corps at 0506", {"arctic": 5}, True),
    ],
)
def test_a_unit_advances_only_where_it_could_move(unit, keys, advances):
    assert bool(battle("DE", unit, FINNS, **keys).choices("advance")) == advances


@rule("winter-war", "19.1/ski")
@pytest.mark.parametrize("skiers", [SKIERS, "ski-detachment at 0505"])
def test_skiers_withdraw_a_hex_and_the_enemy_may_follow(skiers):
    table = withdrawal(DIVISION, skiers)

    assert (table.to_move, table.choices("withdraw")) == ("finnish", BEHIND)
    assert table.refused("withdraw 0405") == "14.3"
    table.play("withdraw 0506")
    assert (table.to_move, table.legal) == ("soviet", {"advance 0505", "done"})
    assert table.play("advance 0505").refusal("end") == "Attacks are still owed on 0506 (13.2)"


@rule("winter-war", "19.1/ski")
def test_nobody_follows_until_the_hex_is_empty():
    table = withdrawal(DIVISION, SKIERS, "ski-detachment at 0505").play("withdraw 0506")

    assert table.refused("select f001") == "19.1/ski"
    assert table.play("done").phase.endswith("Soviet combat")


@rule("winter-war", "19.1/ski", "16.1", "23.0", "24.1", "24.5")
@pytest.mark.parametrize(
    ("units", "keys"),
    [
        ((FINNS,), {}),
        ((SKIERS, "coast at 0505"), {}),
        ((f"{SKIERS} suppressed",), {}),
        ((SKIERS,), {"arctic": 4}),
        ((SKIERS,), {"low_morale": True}),
        ((SKIERS,), {"laagers": "0505", "rules": "laagers"}),
        ((SKIERS, "cavalry at 0405"), {"rules": "better-prepared"}),
        ((SKIERS, "ski-brigade at 0405"), {"rules": "better-prepared"}),
    ],
)
def test_who_may_not_withdraw(units, keys):
    assert withdrawal(DIVISION, *units, **keys).phase.endswith("Soviet combat")


@rule("winter-war", "24.5")
def test_soviet_skiers_stop_no_withdrawal_without_the_option():
    assert withdrawal("ski-brigade at 0504", SKIERS).choices("withdraw") == BEHIND


@rule("winter-war", "19.1/ski", "24.3")
def test_infiltrators_withdraw_and_retreat_through_zones_only_in_the_north():
    everywhere = BEHIND | {"0405", "0605"}

    assert withdrawal(DIVISION, SKIERS, rules="infiltration").choices("withdraw") == everywhere
    assert battle("DW", DIVISION, SKIERS, rules="infiltration", arctic=9).choices("retreat") == everywhere
    assert battle("DW", DIVISION, SKIERS, rules="infiltration").choices("retreat") == BEHIND


def trap(*soviets, result="DW", rules="captured-equipment", **keys):
    units = (*(f"{unit} at 0504" for unit in soviets), FINNS, "regiment at 0503")
    table = position(*units, phase="finnish combat", result=result, rules=rules, **keys)
    return table.play("attack 0504; done")


@rule("winter-war", "24.4")
@pytest.mark.parametrize(
    ("soviets", "prize"),
    [
        (["tank-corps"], []),
        (["rifle-division"], ["ski-battalion"]),
        (["rifle-division", "tank-corps"], ["ski-battalion"]),
        (["rifle-division", "rifle-division"], ["regiment"]),
    ],
)
def test_units_trapped_by_finnish_zones_yield_equipment(soviets, prize):
    assert trap(*soviets).track("finnish") == [(unit, 2) for unit in prize]


@rule("winter-war", "24.4")
@pytest.mark.parametrize(
    "keys",
    [
        {"rules": ""},
        {"result": "DE"},
        {"counts": {"ski-battalion": 0}},
        {"terrain": {"forest": "0404 0405 0604 0605"}},
    ],
    ids=["no option", "no retreat", "no counter", "trapped by the ground"],
)
def test_what_yields_no_equipment(keys):
    assert trap("tank-corps", "tank-corps", **keys).track("finnish") == []


@rule("winter-war", "24.4")
def test_a_trapped_soviet_attacker_arms_finland_in_the_same_turn():
    units = ("corps at 0504", FINNS, "regiment at 0503")
    table = battle("AW", *units, rules="captured-equipment")

    assert (table.phase, table.choices("take")) == ("Turn 1 of 11: Finnish reinforcement", {"regiment"})
