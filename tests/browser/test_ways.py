"""Choosing between ways to one hex, which Winter War has."""

from playwright.sync_api import expect

from tests.games.winter_war.table import selected

SALLA = {"places": ["0506 finnish town Salla"], "taken": "0506"}


def test_a_click_on_a_hex_with_two_ways_asks_which(player):
    player.open(selected("regiment at 0505", **SALLA).game)
    player.page.mouse.click(*player.locate("0607"))
    expect(player.page.locator(".chooser button")).to_have_count(2)
    player.answer(player.page.locator(".chooser button", has_text="Takes Salla").click)

    assert player.counters()["f001"] == "0607"
    assert not [marker for marker in player.view()["scene"]["markers"] if marker["kind"] == "control"]
