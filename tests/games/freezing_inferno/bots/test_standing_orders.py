import pytest

import hexfront
from hexfront.ai.players import make_player
from tests.games.freezing_inferno.table import by_roll, position
from tests.games.table import answers

pytestmark = pytest.mark.rule("freezing-inferno", "aid/standing")
AIRPORTS = {
    "Base": "soviet 0501",
    "Guard": "finnish 0512 0612",
    "Near": "finnish 0516",
    "Rear": "finnish 0520",
}
RAID = ("soviet bomber 5 at 0501", "finnish infantry 5 at 0508", "finnish fighter 1 at 0512")


def sky(*units, **keys):
    return position(*units, size=(13, 24), airports=AIRPORTS, **keys)


def attacked(result, *others, **keys):
    table = position("soviet tank 5 at 0504", "finnish infantry 5 at 0505", *others, result=result, **keys)
    return table.play("select st1; attack 0505")


def test_the_first_value_asks_and_the_prompt_names_its_order():
    table = attacked("-/DR")
    assert (answers(table), table.view.prompt.standing) == ([], ("retreat",))


@pytest.mark.parametrize(
    ("order", "result", "answer"),
    [
        ("favourable", "-/1", "intercept ff2"),
        ("favourable", "1/1", "decline"),
        ("always", "1/-", "intercept ff2"),
        ("never", "-/1", "decline"),
    ],
)
def test_the_best_fighter_intercepts_as_ordered(order, result, answer):
    table = sky(*RAID, "finnish fighter 5 at 0612", result=result).play("select sb1; strike 0508")
    assert answers(table, intercept=order)[0] == answer


def test_an_interceptor_returns_to_base():
    table = sky(*RAID).play("select sb1; strike 0508")
    assert answers(table, intercept="always") == ["intercept ff1"]
    assert answers(table, intercept="always", landing="base") == ["intercept ff1", "land 0512"]


@pytest.mark.parametrize(
    ("order", "rest", "answer"),
    [
        ("favourable", "-/1", "counterattack"),
        ("favourable", "1/-", "decline"),
        ("always", "1/-", "counterattack"),
        ("never", "-/1", "decline"),
    ],
)
def test_a_counterattack_is_made_as_ordered(order, rest, answer):
    table = attacked("CA", tables={"ground_combat": by_roll("CA", rest)}, dice=[1, 1])
    assert answers(table, counterattack=order)[0] == answer


def test_a_retreat_is_avoided_only_where_the_result_allows():
    assert answers(attacked("-/1(DR)"), retreat="hold") == ["stay"]
    assert answers(attacked("-/1(DR)"), retreat="yield")[0].startswith("retreat")
    assert answers(attacked("-/DR"), retreat="hold")[0].startswith("retreat")


def test_a_retreat_keeps_out_of_enemy_zones_and_then_takes_cover():
    assert answers(attacked("-/DR", terrain={"forest": "0606"}), retreat="hold") == ["retreat 0606"]
    table = attacked("-/DR", "soviet infantry 5 at 0706", terrain={"forest": "0606"})
    assert answers(table, retreat="hold") == ["retreat 0406"]


def test_parked_aircraft_stay_or_flee_far_but_never_flee_to_be_lost():
    units, attack = ("soviet tank 5 at 0511", "finnish fighter 5 at 0512"), "select st1; attack 0512"
    table = sky(*units, air_result="-/1(DR)").play(attack)
    assert answers(table, aircraft="stay") == ["stay"]
    assert answers(table, aircraft="flee") == ["leave", "fly 0520"]

    table = position(*units, airports={"Only": "finnish 0512"}, air_result="-/1(DR)").play(attack)
    assert answers(table, aircraft="flee") == ["stay"]


@pytest.mark.parametrize("order", ["advance", "stay"])
def test_tanks_taken_in_a_counterattack_stand_as_ordered(order):
    table = attacked("CA", tables={"ground_combat": by_roll("CA", "DE")}, dice=[1, 2])
    assert answers(table, counterattack="always", capture=order) == ["counterattack", order]


@pytest.mark.parametrize(
    ("order", "die", "played"),
    [
        ("never", 2, ["keep"]),
        ("ask-grave", 1, ["keep"]),
        ("ask-grave", 2, []),
        ("reroll-grave", 1, ["keep"]),
        ("reroll-grave", 2, ["reroll"]),
    ],
)
def test_espionage_is_spent_on_grave_rolls(order, die, played):
    keys = {"tables": {"ground_combat": by_roll("-/1", "-/2")}, "markers": {"finnish espionage": 1}}
    table = attacked("", modules="technology", dice=[die, 1], **keys)
    assert answers(table, espionage=order) == played


def test_no_order_acts_in_a_sides_own_turn():
    table = attacked("-/-", modules="technology", markers={"soviet espionage": 1})
    assert (table.legal, table.view.prompt.standing) == ({"keep", "reroll"}, ())
    assert answers(table, espionage="never") == []


def test_with_orders_nobody_is_asked_in_the_enemys_turn():
    game = hexfront.new_game("freezing-inferno", options={"technology": True}, seed=3)
    orders = {order.name: list(order.values)[1] for order in game.rules.standing_orders}
    orders["espionage"] = "reroll-grave"
    bot, answered = make_player("basic", game.rules, 1), 0
    while game.result is None and game.world.state.round < 4:
        seat, state = game.seat(game.to_move), game.world.state
        interrupted = state.round > 0 and seat.side != state.side
        game.apply(game.rules.standing_answer(seat, orders) if interrupted else bot.choose(seat))
        answered += interrupted
    assert answered > 5
