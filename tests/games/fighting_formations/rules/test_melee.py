import pytest

from tests.games.fighting_formations.shooting import SHAKEN, aiming, chance, hindrance
from tests.games.fighting_formations.table import ordered, rule

BRAWL = ("rifles at 0505", "grenadiers at 0505")  # each needs 12
LANE = {"terrain": {"woods": "0505"}, "passable": "0505"}


@rule("34.2")
def test_a_unit_in_melee_attacks_only_there():
    table = aiming(*BRAWL, "mg-42 at 0502")
    assert table.legal == {"melee", "hold"}
    assert table.refused("fire 0502 he") == "34.2"
    assert aiming("rifles at 0505", "mg-42 at 0504").refused("melee") == "34.2"


@rule("34.2", "34.23", "34.232", "34.24")
@pytest.mark.parametrize(("dice", "marker"), [([6, 6], "shaken"), ([5, 6], "")])
def test_melee_hits_on_its_number_whatever_the_cover(dice, marker):
    table = aiming(*BRAWL, terrain={"building": "0505"}, dice=[*dice, SHAKEN])
    assert table.play("melee").hit("g1") == marker


@rule("34.21")
def test_the_defender_picks_the_one_unit_that_is_attacked():
    table = aiming(*BRAWL, "mg-42 at 0505", dice=[10, 10, SHAKEN]).play("melee")
    assert (table.to_move, table.choices("expose")) == ("german", {"g1", "g2"})
    table.play("expose g2")
    assert (table.hit("g1"), table.hit("g2")) == ("", "shaken")


@rule("34.21", "34.32")
def test_return_fire_in_melee_strikes_the_unit_that_fired():
    table = aiming(*BRAWL, "bazooka at 0505", dice=[2, 2, 10, 10, SHAKEN]).play("melee; select g1; melee")
    assert (table.hit("a1"), table.hit("a2")) == ("shaken", "")


@rule("34.21", "34.2", "35.63")
def test_the_mover_says_which_of_a_group_takes_op_fire_in_melee():
    units = ("sherman at 0506", "stuart at 0506", "grenadiers at 0505")
    table = ordered("american assault", *units, dice=[4, 10, SHAKEN])
    table.play("select a1; add a2; step 0505; select g1; melee")
    assert (table.to_move, table.odds("expose a2")["Dice"]) == ("american", "2d10")
    table.play("expose a2")
    assert (table.hit("a1"), table.hit("a2"), table.unit("g1").spent) == ("", "rattled", True)


@rule("34.21")
def test_a_dash_ends_the_attack_without_a_roll():
    table = aiming("us-crew at 0505", "panther at 0505")
    assert chance(table, "melee") == 0
    assert (table.play("melee").step, table.world.dice.cast) == ("React", 0)


@rule("34.22")
@pytest.mark.parametrize(
    ("units", "keys", "dice"),
    [
        (BRAWL, {}, "2d10"),
        (("rifles-platoon at 0505", BRAWL[1]), {}, "2d12"),
        ((BRAWL[0], "stug at 0505"), LANE, "2d12"),
        (("rifles-platoon at 0505", "stug at 0505"), LANE, "2d20"),
        (("sherman at 0505", BRAWL[1]), LANE, "2d8"),
        ((BRAWL[0], "grenadiers at 0505 inside"), {"fortifications": ["bunker at 0505 n"]}, "2d8"),
        (("sherman at 0505", "mg-42 at 0505 inside"), {"fortifications": ["bunker at 0505 n"]} | LANE, "2d6"),
    ],
)
def test_melee_dice(units, keys, dice):
    assert aiming(*units, **keys).odds("melee")["Dice"] == dice


@rule("34.22")
def test_an_assault_costs_no_step_in_melee():
    assert ordered("american assault", *BRAWL).play("select a1; aim a1").odds("melee")["Dice"] == "2d10"


@rule("34.231", "34.232", "8.2")
def test_only_smoke_hinders_melee():
    assert hindrance(aiming(*BRAWL, terrain={"field": "0505"}), "melee") == 1
    assert hindrance(aiming(*BRAWL, thin_smoke="0505"), "melee") == 2
    table = aiming(*BRAWL, smoke="0505", dice=[5, 10])
    assert chance(table, "melee") == pytest.approx(0.25)
    assert not table.play("melee").hit("g1")


@rule("34.24")
def test_a_second_hit_in_melee_eliminates():
    assert aiming(BRAWL[0], "grenadiers at 0505 shaken", dice=[9, 9]).play("melee").at("0505") == ["rifles"]
