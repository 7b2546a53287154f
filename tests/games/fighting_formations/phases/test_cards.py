"""Every ability of every card in both decks is played."""

import pytest

from hexfront.games.fighting_formations.components.cards import ORDERS, REACTIONS
from hexfront.games.fighting_formations.constants import ENEMY
from tests.games.fighting_formations.shooting import SHAKEN, aiming, asset_order, cited, holding
from tests.games.fighting_formations.table import ordered, position, rule

pytestmark = rule("10")
DECKS = position().world.components.decks
INFANTRY = {"american": "rifles", "german": "grenadiers"}  # each has firepower 10, morale 13 and ROF 4
TESTED = set()


def each_card(effect):
    TESTED.add(effect)
    cases = [
        pytest.param(side, id_, card.abilities[effect], id=f"{side}-{id_}")
        for side, deck in DECKS.items()
        for id_, card in deck.items()
        if effect in card.abilities
    ]
    return pytest.mark.parametrize(("side", "card", "ability"), cases)


def squads(side, own, enemy):
    return f"{INFANTRY[side]} at {own}", f"{INFANTRY[ENEMY[side]]} at {enemy}"


def spent_card(table, side, card):
    army = table.state.armies[side]
    return (army.hand, army.discards) == ((), (card,))


@rule("26", "33")
@each_card("barrage")
def test_barrage(side, card, ability):
    keys = {"command": [f"{side} at 0509"], "air": side, "dice": [19 - ability.amount, 20, 20, SHAKEN]}
    table = asset_order(side, card, *squads(side, "0509", "0503"), **keys).play(f"play {card} barrage")
    assert ("smoke" in table.legal) == ability.smoke
    table.play("target 0503")
    assert "lands on target" in table.log()
    assert f"needs {table.world.components.weapons[ability.weapon].numbers['soft']} " in table.log()
    assert table.hit(f"{ENEMY[side][0]}1") == "shaken"
    assert spent_card(table, side, card)


@rule("1.4")
@each_card("barrage")
def test_only_aircraft_need_air_support(side, card, ability):
    table = asset_order(side, card, command=[f"{side} at 0509"], air=ENEMY[side])
    assert (f"play {card} barrage" in table.legal) != ability.aircraft
    assert not ability.aircraft or table.refused(f"play {card} barrage") == "1.4"


@rule("1.4")
@each_card("air")
def test_air_support(side, card, ability):
    assert asset_order(side, card, air=ENEMY[side]).play(f"play {card} air").state.air == side
    assert asset_order(side, card, air=side).refused(f"play {card} air") == "1.4"


@rule("7")
@each_card("demolish")
def test_demolition(side, card, ability):
    own, enemy = squads(side, "0505", "0504 inside")
    works = ["pillbox at 0504 s", "mines at 0506", "wire at 0503"]
    table = asset_order(side, card, own, enemy, fortifications=works).play(f"play {card} demolish")
    assert table.choices("target") == {"w1", "w2"}
    assert (set(table.play("target w1").state.works), table.unit(f"{ENEMY[side][0]}1").inside) == (
        {"w2", "w3"},
        "",
    )
    assert (
        asset_order(side, card, f"{own} shaken", fortifications=works).refused(f"play {card} demolish")
        == "33"
    )


@each_card("breach")
def test_breach(side, card, ability):
    sides = {"bocage": ["0505 0504", "0504 0503"], "obstacle": ["0505 0506"], "stream": ["0505 0605"]}
    table = asset_order(side, card, f"{INFANTRY[side]} at 0505", hexsides=sides).play(f"play {card} breach")
    assert table.choices("target") == {"0505 0504", "0505 0506"}
    assert table.play("target 0505 0504").state.breaches == ((504, 505),)


@rule("8.1")
@each_card("smoke")
def test_smoke(side, card, ability):
    table = asset_order(side, card, *squads(side, "0505", "0101")).play(f"play {card} smoke")
    assert len(table.choices("target")) == 7
    assert table.play("target 0504").state.smoke == {"0504": 5}


@rule("7")
@each_card("entrench")
def test_digging_in(side, card, ability):
    own = [f"{INFANTRY[side]} at {at}" for at in ("0505", "0101", "0202 shaken", "0303", "0909")]
    keys = {"terrain": {"building": "0101"}, "fortifications": ["bunker at 0303 n"]}
    table = asset_order(side, card, *own, squads(side, "", "0909")[1], **keys).play(f"play {card} entrench")
    digger = f"{side[0]}1"
    assert table.choices("target") == {digger}
    work = table.play(f"target {digger}").state.works[table.unit(digger).inside]
    assert (work.kind, work.hex) == ("entrenchments", 505)


@rule("4.4")
@each_card("recall")
def test_recalling_command(side, card, ability):
    army = asset_order(side, card, **{side: {"pending": 2}}).play(f"play {card} recall").state.armies[side]
    assert (army.pending, army.available) == (1, 1)
    assert asset_order(side, card).refused(f"play {card} recall") == "4.4"


@each_card("aim")
def test_more_firepower_adds_up(side, card, ability):
    table = aiming(*squads(side, "0505", "0502"), side=side, dice=[2, 2, 9, 9], **{side: holding(card, card)})
    table.play(f"play {card} aim; play {card} aim; fire 0502 he")
    assert f"with firepower {10 + 2 * ability.amount} " in table.log()
    assert table.state.armies[side].discards == (card, card)


@rule("35.63")
@each_card("steady")
def test_a_steady_unit_is_not_spent(side, card, ability):
    table = ordered(
        f"{ENEMY[side]} move", *squads(side, "0502", "0506"), dice=[1, 1], **{side: holding(card)}
    )
    table.play(f"select {ENEMY[side][0]}1; step 0505; select {side[0]}1; play {card} steady; fire 0505 he")
    assert not table.unit(f"{side[0]}1").spent
    assert spent_card(table, side, card)


@rule("36")
@each_card("rally")
def test_a_better_rally_lasts_one_roll(side, card, ability):
    units = [f"{INFANTRY[side]} at 0505 panicked"] * 2
    table = ordered(f"{side} rally", *units, dice=[12, 1], **{side: holding(card)})
    table.play(f"play {card} rally; rally {side[0]}1")
    assert (table.hit(f"{side[0]}1"), table.odds(f"rally {side[0]}2")["Dice"]) == ("", "2d10")


@rule("34.15")
@each_card("cover")
def test_better_defence_helps_infantry_and_not_vehicles(side, card, ability):
    car = {"american": "greyhound", "german": "scout-car"}[side]  # morale 17
    units = (*squads(side, "0502", "0505"), f"{car} at 0502")
    table = aiming(*units, side=ENEMY[side], dice=[2, 2, 5, 5, 5, 5], **{side: holding(card)})
    table.play(f"fire 0502 he; play {card} cover")
    assert [text.split(" with ")[1][:2] for text in cited(table, "34.15")] == [str(23 + ability.amount), "27"]


@rule("26.2")
@each_card("disrupt")
def test_spoiling_a_barrage(side, card, ability):
    keys = {"command": [f"{ENEMY[side]} at 0509"], "dice": [11], side: holding(card)}
    table = asset_order(ENEMY[side], "mortars", **keys).play("play mortars barrage; target 0505")
    assert (
        f"accuracy {8 - ability.amount:+}, the spotting round lands at"
        in table.play(f"play {card} disrupt").log()
    )


def test_no_effect_is_left_untested_or_out_of_the_decks():
    printed = {effect for deck in DECKS.values() for card in deck.values() for effect in card.abilities}
    assert TESTED == printed == {*ORDERS, *REACTIONS}
    assert all(sum(card.count for card in deck.values()) >= 20 for deck in DECKS.values())


def test_the_inactive_side_reacts_first():
    units = ("rifles at 0505", "grenadiers at 0502", "rifles at 0502")
    table = aiming(*units, dice=[5, 5], american=holding("hit-the-dirt"), german=holding("foxholes"))
    assert table.play("fire 0502 he").to_move == "german"
    assert table.play("decline").choices("play") == {"hit-the-dirt cover"}


@pytest.mark.parametrize(
    ("german", "asked"),
    [
        (holding("foxholes"), True),
        (holding("mortars"), True),
        (holding(), False),
        (holding("mortars") | {"discards": ["foxholes"] * DECKS["german"]["foxholes"].count}, False),
    ],
)
def test_a_side_is_asked_whenever_it_could_hold_the_card(german, asked):
    table = aiming("rifles at 0505", "grenadiers at 0502", dice=[5, 5, 9, 9], german=german)
    assert (table.play("fire 0502 he").step == "Incoming") == asked


@rule("33")
def test_an_asset_order_plays_one_order_card():
    hand = holding("thunderbolts", "radio-net", "marksmen") | {"pending": 1}
    table = asset_order("american", "", air="german", american=hand)
    assert table.refused("play marksmen aim") == "10"
    assert table.play("play thunderbolts air").step == "TakeCube"


@rule("33")
def test_with_no_cards_the_asset_order_is_lost_but_paid_for():
    table = position(initiative=5).play("cube 3; order asset")
    assert (table.step, table.state.initiative) == ("TakeCube", 2)


@rule("38")
@pytest.mark.parametrize("count", [1, 2, 3])
def test_support_draws_cards_that_the_enemy_does_not_see(count):
    table = position(initiative=15).play(f"cube 10; order support-{count}")
    hand = table.state.armies["american"].hand
    assert len(hand) == count
    assert all(DECKS["american"][card].title in table.log("american") for card in hand)
    assert not any(DECKS["american"][card].title in table.log("german") for card in hand)


@rule("38")
@pytest.mark.parametrize("count", [1, 3])
def test_the_discards_are_shuffled_the_moment_the_deck_runs_out(count):
    last, *rest = position().state.armies["american"].deck
    table = position(initiative=15, american={"discards": rest}).play(f"cube 10; order support-{count}")
    army = table.state.armies["american"]
    assert last in army.hand
    assert (len(army.hand), len(army.deck), army.discards) == (count, len(rest) + 1 - count, ())


def test_a_card_that_is_only_readied_shows_the_enemy_nothing():
    def seen_by_the_enemy(table):
        sample = table.game.seat("german").sample(0).world
        return table.game.view("german"), table.log("german"), sample.state, sample.steps

    units = ("rifles at 0505", "grenadiers at 0502")
    readied = aiming(*units, american=holding("marksmen")).play("play marksmen aim")
    assert seen_by_the_enemy(readied) == seen_by_the_enemy(aiming(*units, american=holding("mortars")))
