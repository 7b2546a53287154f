import pytest

import hexfront
from tests.games.finnish_front.fighting import ATTACKER, DEFENDER, combat, fought
from tests.games.finnish_front.table import always, during, position, rule

TWO_BATTLES = ATTACKER, DEFENDER, "s-secret at 0504", "f-b at 0909", "s-e at 0908"


def places(table, id_):
    return {table.game.seat("axis").sample(seed).world.state.units[id_].hex for seed in range(12)}


@rule("15.1")
def test_a_stack_is_shown_when_its_battle_begins_and_not_when_it_is_declared():
    table = combat(*TWO_BATTLES)
    assert "1 hidden unit" in table.offer("fight 0504").detail
    assert not table.world.shown(table.state.units["s-secret"])
    assert "secret" not in table.log("axis")
    assert "secret" in table.play("fight 0504").log("axis")
    assert "undo" not in {offer.action for offer in table.view.offers}


@rule("15.1")
def test_units_are_hidden_again_when_the_phase_ends():
    table = fought("AW", ATTACKER, DEFENDER, "s-secret at 0504", cup=["7th"])
    assert table.world.shown(table.state.units["s-secret"])
    assert not table.play("retreat 0506").world.shown(table.state.units["s-secret"])


@rule("15.1")
@pytest.mark.parametrize("strength", [1, 40])
def test_the_proposal_does_not_go_by_hidden_strength(strength):
    units = (
        ATTACKER,
        "f-b 2-3-5 at 0604",
        DEFENDER,
        "s-e at 0605",
        "s-f at 0605",
        f"s-secret {strength}-2-4 at 0504",
    )
    table = combat(*units, tables=always("DW")).play("accept")
    assert [(each.origins, each.targets) for each in table.state.attacks] == [
        ((505,), (504,)),
        ((604,), (605,)),
    ]


@rule("15.1", "15.2")
def test_a_guess_shuffles_only_what_is_hidden_and_interdiction_hides_nothing():
    units = DEFENDER, "s-x at 0504", "s-e at 0808", "s-y at 0808"
    table = position(*units, cup=["a"])
    assert (places(table, "s-d"), places(table, "s-x")) == ({504}, {504, 808})
    assert places(position(*units, "f-1-air at 0503", cup=["a"]), "s-x") == {504}


@rule("15.1")
def test_a_set_up_in_progress_does_not_show_in_the_other_sides_supply():
    game = hexfront.new_game("finnish-front", seed=1)
    before = game.scene("axis")
    game.apply("suggest")
    assert game.scene("axis").overlays == before.overlays


@rule("15.1", "9.5")
@pytest.mark.parametrize(("beneath", "can_undo"), [((), True), (("f-secret at 0504",), False)])
def test_letting_a_unit_through_is_final_if_it_uncovers_another(beneath, can_undo):
    table = during("movement", "a", "f-x at 0504", *beneath, "s-x at 0505")
    table.play("select f-x; infiltrate 0405; allow")
    assert table.game.view("soviet")["can_undo"] == can_undo


@rule("12.2", "15.1")
def test_the_enemy_can_play_on_in_a_guess_that_is_made_half_way_through_a_pursuit():
    table = fought("DE", places=["0404 town Town"]).play("plot; step 0504")
    sample = table.game.seat("soviet").sample(0)
    assert sample.legal_actions() == ("done",)
    assert sample.view("axis")["prompt"]["text"]
