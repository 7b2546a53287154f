"""The conformance suite holds the chances that are shown to what the dice really do."""

import pytest

from hexfront.games.fighting_formations.phases import move_offers
from hexfront.games.fighting_formations.rules import rally, shots
from hexfront.lab.conformance import odds
from hexfront.lab.conformance.actions import check_routes
from hexfront.lab.conformance.probe import Probe, Violation
from tests.games.fighting_formations.shooting import aiming
from tests.games.fighting_formations.table import ordered

# How to come to each preview, and the function that works out its chance.
PREVIEWS = {
    "fire": (lambda: aiming("rifles at 0505", "grenadiers at 0502", smoke="0503"), shots, "to_hit"),
    "melee": (lambda: aiming("rifles-platoon at 0505", "mg-42 at 0505 shaken"), shots, "at_least"),
    "expose": (lambda: aiming("rifles at 0505", *["mg-42 at 0505"] * 2).play("melee"), shots, "at_least"),
    "rally": (lambda: ordered("american rally", "rifles-platoon at 0505 scattered"), rally, "at_least"),
}


def checked(table):
    odds.check_odds(table.game, table.to_move, probe := Probe(""))
    return probe.checks


@pytest.mark.parametrize("verb", PREVIEWS)
def test_a_true_preview_passes_and_a_slightly_wrong_one_is_caught(verb, monkeypatch):
    arrange, module, name = PREVIEWS[verb]
    assert checked(arrange())[f"previews of {verb}, with several dice"] == 1
    true = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: true(*given) + 1e-6)
    with pytest.raises(Violation, match="not the real battle's"):
        checked(arrange())


def test_a_hit_on_ones_own_side_is_not_counted():
    units = ("rifles at 0508", "grenadiers at 0502", "rifles at 0502")
    assert checked(aiming(*units, smoke="0503"))["previews"] == 1


def test_a_battle_with_too_many_branches_is_not_counted_as_checked(monkeypatch):
    monkeypatch.setattr(odds, "_MAX_BRANCHES", 150)
    assert checked(PREVIEWS["fire"][0]()) == {"previews with too many dice to try": 1}


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [(lambda route: route[:-1], "does not end at"), (lambda route: route * 9, "breaks off")],
)
def test_a_route_is_followed_past_the_enemy_and_a_wrong_one_is_caught(spoil, complaint, monkeypatch):
    def moving():
        return ordered("american move", "sherman at 0507", "pak-40 at 0101").play("select a1").game

    check_routes(moving(), "american", probe := Probe(""))
    assert probe.checks["routes"] > 10
    true = move_offers.Offer
    monkeypatch.setattr(
        move_offers, "Offer", lambda *given, onward=(), **named: true(*given, onward=spoil(onward), **named)
    )
    with pytest.raises(Violation, match=complaint):
        check_routes(moving(), "american", Probe(""))
