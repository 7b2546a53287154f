from itertools import product

import pytest

from hexfront.games.fighting_formations.rules.chances import die_size
from tests.games.fighting_formations.shooting import PINNED, SHAKEN, aiming, chance, cited, hindrance
from tests.games.fighting_formations.table import ordered, position, rule

DUEL = ("rifles at 0505", "grenadiers at 0502")  # firepower 10 against morale 13
SHOT = "fire 0502 he"
TALL = (3, 16)


@rule("34", "34.1", "34.34")
def test_each_activated_unit_has_one_shot():
    table = aiming("rifles at 0505", "rifles at 0605", "grenadiers at 0502", dice=[1, 1])
    table.play(f"{SHOT}; decline")
    assert table.choices("select") == {"a2"}
    assert not table.unit("a1").active


@rule("34", "5.2")
def test_an_f_marker_bars_fire():
    table = aiming("rifles at 0505 suppressed", DUEL[1])
    assert table.legal == {"hold"}
    assert table.refused(SHOT) == "5.2"
    assert "cannot fire" in table.view.prompt.text


@rule("34.1")
def test_fire_needs_a_line_of_sight():
    table = aiming(*DUEL, terrain={"woods": "0503"})
    assert table.refused(SHOT) == table.why_not("0502") == "23.2"


@rule("34.1")
def test_units_in_between_are_not_touched():
    table = aiming(*DUEL, "grenadiers at 0503", "rifles at 0504", dice=[10, 10, 1, 1, SHAKEN]).play(SHOT)
    assert [id_ for id_ in table.units if table.hit(id_)] == ["g1"]


@rule("34.1")
def test_an_empty_hex_can_be_fired_on():
    table = aiming(*DUEL, dice=[9, 9])
    assert table.refused("fire 0503 he") == "34.15"
    table.play("area; fire 0503 he")
    assert table.step == "React"
    assert not cited(table, "34.15")


@rule("34.11")
def test_the_firer_picks_its_ammunition():
    assert aiming("sherman at 0505", "scout-car at 0502").choices("fire") == {"0502 he", "0502 ap"}
    assert aiming("rifles at 0505", "scout-car at 0502").refused("fire 0502 ap") == "34.11"


@rule("34.12", "34.13")
@pytest.mark.parametrize(
    ("span", "dice"), [(1, "2d12"), (2, "2d10"), (4, "2d10"), (5, "2d8"), (8, "2d8"), (9, "2d6"), (12, "2d6")]
)
def test_range_sets_the_dice(span, dice):
    table = aiming("rifles at 0201", f"grenadiers at 02{span + 1:02}", size=TALL)
    assert table.odds(f"fire 02{span + 1:02} he")["Dice"] == dice


@rule("34.12")
def test_nothing_carries_beyond_triple_range():
    assert aiming("rifles at 0201", "grenadiers at 0214", size=TALL).refused("fire 0214 he") == "34.12"


@rule("34.13")
def test_the_dice_ladder():
    assert [die_size(steps) for steps in range(-4, 4)] == [0, 0, 6, 8, 10, 12, 20, 20]


@rule("34.13", "32.1")
def test_assault_fire_loses_a_step():
    assert ordered("american assault", *DUEL).play("select a1; aim a1").odds(SHOT)["Dice"] == "2d8"


@rule("34.121", "34.13")
def test_a_gun_that_pivots_to_an_adjacent_hex_rolls_2d8():
    table = aiming("gun-57 at 0505 n", "grenadiers at 0506", dice=[1, 1])
    assert table.choices("fire") == {"0506 he s", "0506 he se", "0506 he sw"}
    assert table.refused("fire 0506 he") == table.refused("fire 0506 he ne") == "34.121"
    assert table.odds("fire 0506 he s")["Dice"] == "2d8"
    assert table.play("fire 0506 he se").unit("a1").facing == 2


@rule("34.13", "34.33")
def test_a_pivot_at_extreme_range_stands_without_a_roll_and_spends_nothing():
    table = aiming("mg-42 at 0215", "gun-57 at 0201 n", side="german", size=TALL, dice=[1, 1])
    table.play("fire 0201 he; select a1")
    assert chance(table, "fire 0215 he s") == 0
    table.play("fire 0215 he s")
    assert (table.unit("a1").facing, table.unit("a1").spent, table.world.dice.cast) == (3, False, 2)
    assert table.state.initiative == -2


@rule("34.121", "34.13")
def test_a_turret_fires_to_its_flank_or_pivots():
    table = aiming("sherman at 0502 n", "grenadiers at 0505")
    assert table.odds("fire 0505 he")["Dice"] == "2d8"
    assert table.odds("fire 0505 he s")["Dice"] == "2d6"


@rule("34.121")
def test_there_is_no_pivot_to_a_target_in_front():
    table = aiming("sherman at 0505 n", DUEL[1])
    assert table.choices("fire") == {"0502 he"}
    assert table.refused("fire 0502 he ne") == "34.121"


@rule("34.121", "5.2")
def test_an_m_marker_bars_the_pivot():
    assert aiming("sherman at 0502 n stalled", "grenadiers at 0505").choices("fire") == {"0505 he"}
    assert aiming("gun-57 at 0502 n pinned", "grenadiers at 0505").refused("fire 0505 he s") == "34.121"


@rule("34.14", "34.141", "23.31", "23.32", "23.33", "8", "8.2")
@pytest.mark.parametrize(
    ("keys", "highest_miss"),
    [
        ({}, 1),
        ({"terrain": {"rough": "0503"}}, 2),
        ({"terrain": {"rough": "0503 0504"}}, 2),
        ({"terrain": {"rough": "0502 0505"}}, 1),
        ({"terrain": {"rough": "0503 0504"}, "smoke": "0503"}, 5),
        ({"terrain": {"rough": "0503 0504"}, "smoke": "0503 0504"}, 5),
        ({"terrain": {"rough": "0503 0504"}, "smoke": "0505"}, 5),
        ({"smoke": "0502"}, 5),
        ({"thin_smoke": "0504"}, 2),
        ({"thin_smoke": "0504", "terrain": {"field": "0503"}}, 3),
        ({"smoke": "0603"}, 1),
        ({"smoke": "0503", "levels": {"2": "0502 0505"}}, 5),
    ],
)
def test_only_the_largest_hindrance_counts(keys, highest_miss):
    assert hindrance(aiming(*DUEL, **keys), SHOT) == highest_miss


@rule("8.2")
def test_smoke_hinders_along_its_hexside():
    assert hindrance(aiming("rifles at 0305", "grenadiers at 0505", smoke="0405"), "fire 0505 he") == 5


@rule("34.142")
@pytest.mark.parametrize(("dice", "defends"), [([2, 10], False), ([10, 2], False), ([3, 3], True)])
def test_either_die_within_the_hindrance_misses(dice, defends):
    table = aiming(*DUEL, terrain={"rough": "0503"}, dice=[*dice, 9, 9]).play(SHOT)
    assert bool(cited(table, "34.15")) == defends


@rule("34.142", "34.15", "34.16")
@pytest.mark.parametrize(("defence", "marker"), [([3, 4], ""), ([3, 3], "pinned")])
def test_the_defender_wins_a_tie(defence, marker):
    assert aiming(*DUEL, dice=[5, 5, *defence, PINNED]).play(SHOT).hit("g1") == marker


@rule("24.56")
@pytest.mark.parametrize(("levels", "total"), [({"1": "0505"}, 22), ({"3": "0505"}, 22), ({"1": "0502"}, 18)])
def test_height_is_worth_two_firepower(levels, total):
    table = aiming(*DUEL, levels=levels, dice=[5, 5, 9, 9]).play(SHOT)
    assert f"Attack total {total}," in table.log()


@rule("34.15")
@pytest.mark.parametrize(("ammo", "struck"), [("he", ["g1", "g3"]), ("ap", ["g2", "g3"])])
def test_ammunition_attacks_all_that_it_suits(ammo, struck):
    stack = ("grenadiers at 0502", "panzer-iv at 0502", "scout-car at 0502")
    table = aiming("sherman at 0505", *stack, dice=[10, 10, 1, 1, SHAKEN, 1, 1, SHAKEN])
    table.play(f"fire 0502 {ammo}")
    assert [id_ for id_ in table.units if table.hit(id_)] == struck


@rule("34.15")
@pytest.mark.parametrize(("facing", "defence"), [("s", 16), ("se", 16), ("ne", 11), ("n", 11)])
def test_a_shot_from_the_flank_meets_the_flank_defence(facing, defence):
    table = aiming("sherman at 0505", f"panzer-iv at 0502 {facing}", dice=[2, 2, 10, 10]).play("fire 0502 ap")
    assert f"defends with {defence + 20} " in table.log()


@rule("34.15")
def test_fire_into_a_melee_strikes_both_sides_and_the_active_one_rolls_first():
    table = aiming(*DUEL, "rifles at 0502", dice=[5, 5, 1, 1, SHAKEN, 9, 9])
    assert table.offer(SHOT).confirm
    table.play(SHOT)
    assert (table.hit("a2"), table.hit("g1")) == ("shaken", "")


@rule("34.15")
def test_the_active_side_rolls_first_under_return_fire_too():
    units = ("rifles at 0505 active", "grenadiers at 0502", "grenadiers at 0505")
    table = position(*units, order="american fire", dice=[1, 1, 5, 5, 1, 1, SHAKEN, 9, 9])
    table.play("select a1; melee; select g1; fire 0505 he")
    assert (table.hit("a1"), table.hit("g2")) == ("shaken", "")


@rule("34.15", "34.16", "6.2", "6.52")
def test_he_reveals_a_sighting_and_spares_what_it_hid():
    table = aiming("sherman at 0505", sightings=["german hidden at 0502 mg-42"], dice=[5, 5, 4, 5])
    assert table.choices("fire") == {"0502 he"}
    table.play(SHOT)
    assert (table.at("0502"), table.hit("g1"), len(cited(table, "34.15"))) == (["mg-42"], "", 1)


@rule("34.1", "34.15")
def test_the_chance_shown_is_of_hitting_any_enemy_in_the_hex():
    table = aiming(*DUEL, "mg-42 at 0502", terrain={"rough": "0502 0503"})
    rolls = [first + second for first, second in product(range(1, 11), repeat=2)]

    def safe(defence, total):
        return sum(defence + roll >= total for roll in rolls) / 100

    attacks = [10 + first + second for first, second in product(range(3, 11), repeat=2)]
    expected = sum(1 - safe(14, total) * safe(13, total) for total in attacks) / 100
    assert chance(table, SHOT) == pytest.approx(expected)
