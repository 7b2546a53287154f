"""Each game between two browsers, on plain HTTP under a sub-path."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.player import of_kind, usual
from tests.browser.tactics import starting

GAMES = {  # each with its second side
    "freezing-inferno": "Finnish",
    "winter-war": "Finnish",
    "finnish-front": "Soviet",
    "fighting-formations": "German",
}
MOST_CLICKS = 150


def next_click(player, view, has_moved):
    """Makes for one move on the map, and after it for the end of the turn."""
    if not has_moved and "set-up" not in view["scene"]["phase"].lower():
        marching = [offer for offer in starting(view, "cube") if offer["action"].endswith("order move")]
        units = [] if view["prompt"]["standing"] else player.selections(view, aloft=False)
        if offer := player.boldest_move(view) or next(iter(marching or units), None):
            return offer
    onward = starting(view, "hold", "stop", "begin", "cube") or of_kind(view, "attack")
    return next(iter(onward or starting(view, "end")), usual(view))


def play_until_moved(players, movers, moves):
    """Whoever is awaited clicks, until each of the movers has moved a unit on the map."""
    for _ in range(MOST_CLICKS):
        if all(moves[each] for each in movers()):
            return
        player = next(each for each in players if each.is_awaited())
        offer = next_click(player, player.catch_up(), moves[player])
        player.take(offer)
        moves[player] += offer["kind"] == "move"
    raise AssertionError(f"Still playing after {MOST_CLICKS} clicks")


@pytest.mark.parametrize("game", GAMES)
def test_two_friends_play_through_a_reload_and_a_restart_until_one_resigns(game, host, follow, club):
    guest = follow(host.invite(game, name="First")).join("Second")
    players, moves = [host, guest], Counter()
    expect(host.page.get_by_label("Players")).to_contain_text("Second")
    expect(host.region("Notices")).to_contain_text(f"The {GAMES[game]} player has taken their seat.")
    assert guest.page.evaluate("[navigator.clipboard, window.Notification, crypto.subtle]") == [None] * 3

    play_until_moved(players, lambda: [each for each in players if moves[each]] or players, moves)
    guest.page.reload()
    guest.wait()
    club.stop()
    for player in players:
        expect(player.page.get_by_role("alert")).to_contain_text("not answering")
    club.start()
    for player in players:
        expect(player.page.get_by_role("alert")).to_have_count(0)
        player.forgive("net::ERR_")
    play_until_moved(players, lambda: players, moves)

    for player in players:
        player.catch_up()
        assert player.page.title().startswith("● Your move") == player.is_awaited()
    guest.confirm("Resign")
    for player in players:
        expect(player.region("Result")).to_contain_text("resigns")
        assert player.catch_up()["result"]["winner"] == host.view()["side"]
        assert player.leaks() == []
