import pytest

import hexfront
from hexfront.ai.players import make_player
from tests.games.table import answers
from tests.games.winter_war.table import position, rule

pytestmark = rule("aid/standing")
DIVISION, FINNS, SKIERS = "rifle-division at 0504", "regiment at 0505", "ski-battalion at 0505"
FOREST = {"forest": "0606"}


def battle(result, *units, **keys):
    return position(*units, phase="soviet combat", result=result, **keys).play("attack 0505")


def withdrawal(*units, **keys):
    return position(*units, phase="finnish withdrawal", arctic=9, **keys)


def test_the_first_value_asks_and_the_prompt_names_its_order():
    table = battle("DW", DIVISION, FINNS)
    assert (answers(table), table.view.prompt.standing) == ([], ("retreat",))


def test_a_stack_retreats_together_to_cover_or_away():
    table = battle("DW", DIVISION, "army-hq at 0706 suppressed", FINNS, SKIERS, terrain=FOREST)
    assert answers(table, retreat="cover") == ["all 0606"]
    assert answers(table, retreat="away") == ["all 0406"]


def test_the_least_is_lost_in_a_fort():
    units = ("corps at 0504", "regiment at 0505", "regiment at 0505")
    table = battle("EX", *units, places=["0505 finnish fortification Line"])
    assert (table.to_move, answers(table, losses="least")) == ("finnish", ["pay"])


def test_no_order_acts_in_a_sides_own_turn():
    for table in (
        battle("AW", DIVISION, FINNS),
        battle("EX", DIVISION, FINNS),
        battle("DE", DIVISION, FINNS),
    ):
        assert (table.to_move, table.view.prompt.standing) == ("soviet", ())
        assert answers(table, retreat="cover", losses="least", pursuit="follow") == []


def test_skiers_stand_or_withdraw_and_may_hold_places():
    table = withdrawal(DIVISION, SKIERS, terrain=FOREST)
    assert answers(table, withdrawal="stand") == ["done"]
    assert answers(table, withdrawal="open") == answers(table, withdrawal="always") == ["withdraw 0606"]

    table = withdrawal(DIVISION, SKIERS, "ski-battalion at 0404", places=["0404 finnish town Salla"])
    assert answers(table, withdrawal="always")[0].startswith("withdraw")
    assert answers(table, withdrawal="open")[0] == "select f001"
    table = withdrawal(DIVISION, SKIERS, places=["0505 finnish town Salla"])
    assert answers(table, withdrawal="open") == ["done"]


def test_skiers_are_followed_as_ordered():
    table = withdrawal(DIVISION, SKIERS).play("withdraw 0506")
    assert answers(table, pursuit="hold") == ["done"]
    assert answers(table, pursuit="follow") == ["advance 0505"]


@pytest.mark.parametrize("order", ["ask", "stand", "open", "always"])
def test_a_face_down_unit_is_asked_about_alike_whatever_it_is(order):
    for unit in (FINNS, SKIERS):
        table = withdrawal(DIVISION, unit, rules="fog-of-war")
        assert bool(answers(table, withdrawal=order)) == (order != "ask")


def test_a_severe_climate_takes_the_strongest():
    victims = ("nkvd at 0701", "tank-brigade at 0703", "naval-brigade at 0705", "t28 at 0707")
    keys = {"phase": "soviet events", "soviet_event": "severe climate"}
    table = position(*(f"{unit} suppressed" for unit in victims), **keys)
    assert answers(table, climate="strongest") == ["lose s004", "lose s003", "lose s002"]


def test_with_orders_nobody_is_asked_in_the_enemys_turn():
    game = hexfront.new_game("winter-war", options={"fog-of-war": True}, seed=3)
    orders = {order.name: list(order.values)[-1] for order in game.rules.standing_orders}
    bot, answered = make_player("basic", game.rules, 1), 0
    while game.result is None and game.world.state.turn < 4:
        seat = game.seat(game.to_move)
        interrupted = seat.side != game.world.state.side
        game.apply(game.rules.standing_answer(seat, orders) if interrupted else bot.choose(seat))
        answered += interrupted
    assert answered > 5
