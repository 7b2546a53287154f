import pytest

from tests.games.fighting_formations.shooting import SHAKEN, aiming, cited, holding
from tests.games.fighting_formations.table import ordered, rule

CARD = {"american": holding("mortars")}
TALL = (3, 18)


def cards(table):
    army = table.state.armies["american"]
    return army.hand, army.discards


@rule("aid/apcr", "3.27")
@pytest.mark.parametrize(
    ("span", "bonus"), [*zip(range(1, 9), range(8, 0, -1), strict=True), (9, 0), (12, 0)]
)
def test_apcr_fades_with_range(span, bonus):
    at = f"02{span + 1:02}"
    table = aiming("gun-57 at 0201 s", f"marder at {at}", size=TALL, dice=[2, 2, 10, 10], **CARD)
    assert table.play("use apcr mortars").choices("fire") == {f"{at} ap"}
    assert f"with firepower {15 + bonus} " in table.play(f"fire {at} ap").log()


@rule("aid/heat", "10")
def test_heat_adds_eight_at_any_range_and_the_cards_own_text_is_ignored():
    table = aiming("bazooka at 0508", "stug at 0502", american=holding("marksmen"), dice=[2, 2, 9, 9])
    assert cards(table.play("use heat marksmen")) == (("marksmen",), ())
    assert "with firepower 18 " in table.play("fire 0502 ap").log()
    assert cards(table) == ((), ("marksmen",))


@rule("aid/heat", "35.6")
def test_heat_goes_with_op_fire_but_not_against_infantry():
    keys = {"german": holding("mortars")}
    table = ordered("american move", "sherman at 0506", "panzerschreck at 0503", **keys)
    table.play("select a1; step 0505; select g1; use heat mortars")
    assert table.odds("fire 0505 ap")["HEAT"] == "+8"
    table = ordered("american move", "rifles at 0506", "panzerschreck at 0503", **keys)
    assert table.play("select a1; step 0505; select g1").refused("use heat mortars") == "aid/heat"


@rule("3.27")
def test_a_special_action_needs_its_letter_a_fresh_unit_and_a_card():
    assert aiming("rifles at 0505", **CARD).refused("use heat mortars") == "3.27"
    assert aiming("bazooka at 0505 shaken", **CARD).refused("use heat mortars") == "3.27"
    assert aiming("bazooka at 0505").refused("use heat mortars") == "aid/heat"


@rule("10")
def test_a_shot_that_is_not_taken_costs_no_card():
    assert cards(aiming("bazooka at 0505", **CARD).play("use heat mortars; hold")) == (("mortars",), ())


@rule("aid/lmg")
def test_an_lmg_adds_to_the_range_before_it_is_tripled():
    units = ("rifles at 0201", "grenadiers at 0206", "grenadiers at 0216", "grenadiers at 0217")
    table = aiming(*units, size=TALL, american=holding("mortars", "mortars")).play("use lmg mortars")
    assert {aim: table.odds(f"fire {aim}")["Dice"] for aim in table.choices("fire")} == {
        "0206 he": "2d10",
        "0216 he": "2d6",
    }
    assert table.refused("use lmg mortars") == "aid/lmg"


@rule("aid/lmg", "35.6")
def test_an_lmg_brings_a_mover_into_range_of_op_fire():
    table = ordered(
        "american move", "rifles at 0217", "grenadiers at 0201", size=TALL, german=holding("runner")
    )
    assert table.play("select a1; step 0216; select g1; use lmg runner").choices("fire") == {"0216 he"}


@rule("aid/lmg", "aid/flamethrower", "9")
@pytest.mark.parametrize(
    ("unit", "actions"),
    [("rifles", "use lmg fate; fire 0504 he"), ("engineers", "use flamethrower fate; flame g1")],
)
def test_fate_saves_the_card(unit, actions):
    units = (f"{unit} at 0505", "grenadiers at 0504")
    table = aiming(*units, fate="american", **CARD).play(actions)
    assert (cards(table), table.state.fate) == ((("mortars",), ()), "german")
    assert actions.split(";")[0] not in aiming(*units, fate="german", **CARD).legal
    assert actions.split(";")[0] not in aiming(*units, fate="american").legal


@rule("aid/flamethrower")
def test_a_flamethrower_hits_one_adjacent_unit_without_a_roll():
    units = ("engineers at 0505", "mg-42 at 0504 inside", "panther at 0504", "grenadiers at 0503")
    table = aiming(*units, fortifications=["bunker at 0504 s"], dice=[SHAKEN], **CARD)
    assert table.play("use flamethrower mortars").choices("flame") == {"g1", "g2"}
    table.play("flame g1")
    assert (table.hit("g1"), table.hit("g2"), table.world.dice.cast, table.step) == ("shaken", "", 1, "React")


@rule("aid/flamethrower", "34.2")
def test_a_flamethrower_in_melee_stays_in_its_hex():
    table = aiming("engineers at 0505", "mg-42 at 0505", "mg-42 at 0504", **CARD)
    assert table.play("use flamethrower mortars").choices("flame") == {"g1"}


@rule("aid/flamethrower", "aid/smoke")
def test_flame_and_smoke_are_never_reactions():
    table = ordered("american move", "rifles at 0506", "pioneers at 0504", german=holding("mortars"))
    assert table.play("select a1; step 0505; select g1").choices("use") == set()


@rule("aid/smoke", "8.1")
def test_smoke_replaces_the_attack():
    table = aiming("sherman at 0505", "grenadiers at 0502", thin_smoke="0502", **CARD)
    table.play("use smoke mortars; fire 0502 ap")
    assert (table.state.smoke, table.world.dice.cast, cards(table)) == ({"0502": 5}, 0, ((), ("mortars",)))


@rule("aid/smoke")
def test_smoke_needs_a_shot_that_could_be_rolled():
    table = ordered("american assault", "engineers at 0509", **CARD).play(
        "select a1; aim a1; use smoke mortars"
    )
    assert ("0505 he" in table.choices("fire"), "0504 he" in table.choices("fire")) == (True, False)


@rule("aid/barrage", "26.1")
def test_a_mortar_spots_for_its_own_barrage_and_can_be_answered():
    keys = {"terrain": {"woods": "0403 0603"}, "command": ["american at 0301"], "dice": [20, 1, 1]}
    table = aiming("mortar-60 at 0506", "mg-42 at 0502", **keys, **CARD).play("use barrage mortars")
    assert table.refused("target 0301") == "26.1"
    table.play("target 0502")
    assert (len(cited(table, "26.5")), table.step, cards(table)) == (1, "React", ((), ("mortars",)))


@rule("aid/barrage")
def test_a_mortars_barrage_needs_a_fire_order_outside_melee():
    table = ordered("american assault", "mortar-60 at 0506", **CARD).play("select a1; aim a1")
    assert table.refused("use barrage mortars") == "aid/barrage"
    assert (
        aiming("mortar-60 at 0506", "mg-42 at 0506", **CARD).refused("use barrage mortars") == "aid/barrage"
    )
