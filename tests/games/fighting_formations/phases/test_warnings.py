"""The table asks first before friendly fire, and before anything is spent for nothing."""

import pytest

import hexfront
from tests.games.fighting_formations.shooting import aiming, asset_order, holding
from tests.games.fighting_formations.table import Table, ordered, position

ALL_ROWS = {"cubes": list(range(1, 11)), "initiative": 15}
DUEL = ("rifles at 0505", "grenadiers at 0502")


def asks(table, action):
    return bool(table.offer(action).confirm)


def idle_orders(table):
    """Those that ask first, whether the cube is taken with the order or before it."""
    direct = {
        each.action.split()[-1]: bool(each.confirm) for each in table.view.offers if "; order" in each.action
    }
    table.play("cube 10")
    later = {order: asks(table, f"order {order}") for order in table.choices("order")}
    assert direct.items() <= later.items()
    return {order for order, asked in later.items() if asked}


def test_orchard_lane_has_no_cards_to_draw_or_play():
    table = Table(hexfront.new_game("fighting-formations", scenario="orchard-lane", seed=1)).pass_set_up()
    table.play(f"cube {max(table.state.cubes)}")
    cards = [order for order in table.choices("order") if order.startswith(("asset", "support"))]
    assert len(cards) > 1
    assert all(asks(table, f"order {order}") for order in cards)


@pytest.mark.parametrize(
    ("units", "keys", "idle"),
    [
        (DUEL, {}, {"rally"}),
        (("rifles at 0505 shaken", DUEL[1]), {}, set()),
        (("rifles at 0505 pinned", DUEL[1]), {}, {"move", "advance"}),
        (("rifles at 0505 suppressed", DUEL[1]), {}, {"fire"}),
        (("rifles at 0505 panicked", DUEL[1]), {}, {"move", "advance", "assault", "fire"}),
        (DUEL, {"terrain": {"woods": "0503 0504"}}, {"rally", "fire"}),
        (("rifles at 0505 panicked", DUEL[1]), {"sightings": ["american hidden at 0705 rifles"]}, set()),
    ],
)
def test_an_order_that_no_unit_can_use(units, keys, idle):
    table = position(*units, american=holding("mortars") | {"available": 1}, **ALL_ROWS, **keys)
    assert idle_orders(table) == idle


@pytest.mark.parametrize(
    ("card", "available", "idle"),
    [("marksmen", 1, True), ("field-guns", 0, True), ("field-guns", 1, False), ("smoke-pots", 0, False)],
)
def test_an_asset_order_with_no_card_to_play(card, available, idle):
    table = position(*DUEL, american=holding(card) | {"available": available}, **ALL_ROWS)
    assert ("asset" in idle_orders(table)) == idle


def test_passing_asks_only_if_an_order_could_do_something():
    assert [asks(position(*DUEL, **ALL_ROWS).play(f"cube {row}"), "pass") for row in (1, 2)] == [False, True]


@pytest.mark.parametrize("back", ["dummy at 0502", "wire at 0502", "hidden at 0502 stug"])
def test_no_warning_tells_what_an_enemy_marker_hides(back):
    sightings = [f"german {back}"]
    assert "fire" not in idle_orders(position("rifles at 0505", sightings=sightings, **ALL_ROWS))
    table = asset_order("american", "mortars", "rifles at 0508", sightings=sightings)
    assert not asks(table.play("play mortars barrage"), "target 0502")


def test_paying_to_activate_a_unit_that_cannot_act():
    table = position(*DUEL, "rifles at 0605 suppressed", **ALL_ROWS).play("cube 3; order fire")
    assert (asks(table, "activate a1"), asks(table, "activate a2")) == (False, True)


@pytest.mark.parametrize(
    ("aim", "warning"),
    [("0508", "own pieces at 0508"), ("0507", "own pieces at 0508"), ("0506", "is 5%"), ("0908", "no enemy")],
)
def test_a_barrage_on_your_own_troops_or_on_nobody(aim, warning):
    table = asset_order("american", "mortars", "rifles at 0508", "grenadiers at 0504").play(
        "play mortars barrage"
    )
    assert warning in table.offer(f"target {aim}").confirm
    assert not asks(table, "target 0504")
    assert not asks(table.play("smoke"), f"target {aim}")


def test_a_barrage_that_cannot_harm_your_tanks_does_not_ask():
    units = ("rifles at 0509", "sherman at 0503", "grenadiers at 0502")
    assert not asks(asset_order("american", "mortars", *units).play("play mortars barrage"), "target 0502")


def test_aircraft_ask_when_your_own_unit_is_nearest():
    keys = {"air": "american", "command": ["american at 0509"], "dice": [20]}
    table = asset_order("american", "thunderbolts", "rifles at 0509", "grenadiers at 0501", **keys)
    table.play("play thunderbolts barrage")
    assert (asks(table, "target 0506"), asks(table, "target 0501")) == (True, False)
    table.play("target 0505")
    assert (asks(table, "target 0509"), asks(table, "target 0501")) == (True, False)


def test_op_fire_into_a_melee_asks_on_the_short_cut_too():
    units = ("greyhound at 0506", "mg-42 at 0502", "german-crew at 0505 panicked")
    table = ordered("american assault", *units).play("select a1; step 0505")
    assert asks(table, "select g1; fire 0505 he")


def test_your_own_mines_and_wire():
    sightings = ["german mines at 0202", "german wire at 0502", "german wire at 0802"]
    table = position("grenadiers at 0203", "scout-car at 0502", sightings=sightings, initiative=-5)
    assert (asks(table, "reveal s2"), asks(table, "reveal s3")) == (True, False)
    table.play("reveal s1")
    assert (asks(table, "lay 0203"), asks(table, "lay 0202")) == (True, False)


def test_a_shot_that_cannot_hit():
    table = aiming(*DUEL).play("area")
    assert (asks(table, "fire 0503 he"), asks(table, "fire 0502 he")) == (True, False)


def test_a_card_that_adds_nothing_to_the_shot():
    table = aiming("rifles at 0507", "grenadiers at 0504", "grenadiers at 0502", american=holding("mortars"))
    table.play("use lmg mortars")
    assert (asks(table, "fire 0504 he"), asks(table, "fire 0502 he")) == (True, False)


def test_smoke_on_full_smoke():
    table = asset_order("american", "smoke-pots", *DUEL, smoke="0504").play("play smoke-pots smoke")
    assert (asks(table, "target 0504"), asks(table, "target 0506")) == (True, False)


@pytest.mark.parametrize(("attack", "idle"), [([2, 2], True), ([5, 5], False)])
def test_a_card_or_fate_on_a_roll_that_cannot_fail(attack, idle):
    table = aiming(*DUEL, german=holding("foxholes"), ask_fate=True, dice=[*attack, 9, 9])
    assert not asks(table.play("fire 0502 he"), "reroll")
    assert asks(table.play("keep"), "play foxholes cover") == idle
    assert asks(table.play("decline"), "reroll") == idle


@pytest.mark.parametrize(("command", "idle"), [([], False), (["american at 0505"], True)])
def test_a_rally_card_at_the_top_of_the_dice_ladder(command, idle):
    keys = {"terrain": {"building": "0505"}, "command": command, "american": holding("old-hands")}
    assert asks(ordered("american rally", "rifles at 0505 pinned", **keys), "play old-hands rally") == idle
