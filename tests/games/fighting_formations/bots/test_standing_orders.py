import pytest

from hexfront.games.fighting_formations.bots.standing_orders import STANDING_ORDERS
from hexfront.server.workers.auto_answer import AutoAnswerer
from tests.games.fighting_formations.shooting import aiming, asset_order, holding
from tests.games.fighting_formations.table import ordered, rule

pytestmark = rule("aid/standing")
LED = {"command": ["german at 0502"]}
SPARED = [5, 5, 10, 10]


def answers(table, **orders):
    """What the German standing orders play before anybody is asked."""
    return AutoAnswerer({"german": orders}).answer(table.game.copy())


def moved(*units, **keys):
    return ordered("american move", "rifles at 0506", *units, **keys).play("select a1; step 0505")


def test_by_default_the_player_is_asked():
    assert answers(moved("mg-42 at 0502", **LED)) == []


def values(name):
    return next(order.values for order in STANDING_ORDERS if order.name == name)


@pytest.mark.parametrize("value", values("reaction"))
@pytest.mark.parametrize("command", [[], ["german at 0502 tactical"], ["german at 0502"]])
@pytest.mark.parametrize("sightings", [[], ["german dummy at 0702"]])
def test_each_fire_order_does_what_it_says_with_the_other_orders_untouched(value, command, sightings):
    keys = {"command": command, "sightings": sightings}
    fired_on = aiming("rifles at 0505", "mg-42-platoon at 0502", dice=[1, 1], ask_fate=True, **keys)
    expected = {"ask": [], "fire": ["select g1", "fire 0505 he"], "hold": ["decline"]}[
        value.partition("-")[0]
    ]
    for table in (moved("mg-42-platoon at 0502", **keys), fired_on.play("fire 0502 he; keep")):
        assert answers(table, reaction=value) == expected


def test_the_markers_are_asked_about_after_the_ordered_shots():
    table = moved("mg-42 at 0502", sightings=["german dummy at 0702"], dice=SPARED)
    assert answers(table, reaction="fire-5", fate="never") == ["select g1", "fire 0505 he", "keep", "keep"]


@pytest.mark.parametrize("value", values("ambush"))
def test_a_unit_that_can_fire_asks_whatever_the_markers_are_told(value):
    assert answers(moved("mg-42 at 0502", sightings=["german dummy at 0101"]), ambush=value) == []


@pytest.mark.parametrize("value", values("defence"))
def test_the_order_of_defence_rolls(value):
    table = aiming("rifles at 0505", "grenadiers at 0502", "mg-42 at 0502", ask_fate=True, dice=[5, 5])
    assert answers(table.play("fire 0502 he; keep"), defence=value) == {"ask": [], "hit": ["proceed"]}[value]


def test_hold_fire_declines():
    table = moved("mg-42 at 0502", sightings=["german dummy at 0602"], **LED)
    assert answers(table, reaction="hold") == ["decline"]


def test_the_best_shot_is_fired_first():
    table = moved("grenadiers at 0502", "mg-42 at 0502", dice=SPARED * 2, **LED)
    played = [action for action in answers(table, reaction="fire-10", fate="never") if action != "keep"]
    assert played == ["select g2", "fire 0505 he", "select g1", "fire 0505 he"]


@pytest.mark.parametrize("least", [5, 10, 20, 30])
@pytest.mark.parametrize("terrain", ["open", "rough", "building"])
def test_the_chance_decides_whether_to_fire_or_ask(least, terrain):
    table = moved("grenadiers at 0502", terrain={terrain: "0505"}, **LED)
    good = table.offer("select g1; fire 0505 he").odds.outcomes[0].chance >= least / 100
    assert answers(table, reaction=f"fire-{least}") == (
        ["select g1", "fire 0505 he"] if good else ["decline"]
    )
    assert answers(table, reaction=f"ask-{least}") == ([] if good else ["decline"])


@pytest.mark.parametrize(("command", "cost"), [(["german at 0502 tactical"], 1), ([], 2)])
@pytest.mark.parametrize("price", [0, 1, 2])
def test_a_shot_costs_no_more_than_is_allowed(command, cost, price):
    played = answers(moved("mg-42 at 0502", command=command), reaction="fire-5", price=str(price))
    assert played[0] == ("select g1" if cost <= price else "decline")


@pytest.mark.parametrize(
    "units", [("infantry-gun at 0504 n",), ("mg-42 at 0502", "german-crew at 0505 panicked")]
)
def test_it_neither_pivots_nor_fires_on_friends(units):
    table = ordered("american assault", "greyhound at 0506", *units, **LED).play("select a1; step 0505")
    assert "select g1" in table.legal
    assert answers(table, reaction="fire-5") == ["decline"]


def test_it_returns_fire_and_fights_in_melee():
    table = aiming("rifles at 0502", "grenadiers at 0502", dice=[1, 1], **LED).play("melee")
    assert answers(table, reaction="fire-10") == ["select g1", "melee"]


@pytest.mark.parametrize("back", ["dummy at {}", "wire at {}", "hidden at {} mg-42"])
@pytest.mark.parametrize(
    ("ambush", "at", "asked"),
    [("ask", "0101", True), ("near", "0101", False), ("near", "0501", True), ("hide", "0501", False)],
)
@pytest.mark.parametrize("reaction", ["ask", "ask-10", "fire-10"])
def test_a_marker_asks_alike_whatever_it_hides(reaction, back, ambush, at, asked):
    table = moved(sightings=[f"german {back.format(at)}"])
    assert answers(table, reaction=reaction, ambush=ambush) == ([] if asked else ["decline"])


@pytest.mark.parametrize(
    ("marker", "defence", "asking"),
    [
        ("", [9, 9], {"ask"}),
        ("", [1, 1], {"ask", "against"}),
        ("shaken", [1, 1], {"ask", "against", "grave"}),
    ],
)
def test_fate_asks_by_what_is_at_stake(marker, defence, asking):
    table = aiming("rifles at 0505", f"grenadiers at 0502 {marker}", ask_fate=True, dice=[5, 5, *defence])
    table.play("fire 0502 he; keep")
    assert {each for each in ("ask", "against", "grave", "never") if not answers(table, fate=each)} == asking


@pytest.mark.parametrize("card", ["foxholes", "flak-screen", "mortars"])
def test_cards_ask_alike_whatever_is_held(card):
    under_fire = aiming("rifles at 0505", "grenadiers at 0502", dice=[5, 5], german=holding(card))
    shelled = asset_order("american", "mortars", "rifles at 0505", german=holding(card))
    for table in (under_fire.play("fire 0502 he"), shelled.play("play mortars barrage; target 0502")):
        assert (answers(table, cards="ask"), answers(table, cards="never")) == ([], ["decline"])


@pytest.mark.parametrize(("marker", "exposed"), [("", "g2"), ("shaken", "g1")])
def test_the_safest_unit_takes_a_melee_attack(marker, exposed):
    table = aiming("rifles at 0505", "mg-42 at 0505", f"grenadiers at 0505 {marker}").play("melee")
    assert (answers(table), answers(table, melee="safest")) == ([], [f"expose {exposed}"])
