from collections import Counter

from playwright.sync_api import expect

from tests.browser.player import positions


def test_a_game_is_played_to_its_end_by_clicks_and_then_replayed(player, game):
    page = player.page
    player.begin(game)
    player.set_up()

    taken = Counter(offer["kind"] for offer in player.play(lambda view: view["result"], pieces_a_phase=2))

    view = player.view()
    assert taken["move"] >= 3
    assert taken["attack"] >= 1
    assert player.counters() == positions(view)
    expect(page.get_by_role("region", name="Result")).to_contain_text(view["result"]["reason"])

    expect(player.button("Undo")).to_be_disabled()

    player.button("Watch the replay").click()
    scrubber = page.get_by_role("slider")
    length = player.ask("replay")["length"]
    for frame in (length // 3, length - 1):
        scrubber.fill(str(frame))
        [recorded] = player.ask(f"replay/frames?start={frame}&count=1")["frames"]
        expect(page.locator(".phase")).to_have_text(recorded["scene"]["phase"])
        assert player.counters() == positions(recorded)

    scrubber.fill(str(length - 20))
    player.button("Play").click()
    expect(scrubber).to_have_value(str(length - 1))
    player.button("Leave").click()
    expect(page.get_by_role("region", name="Result")).to_be_visible()
    assert player.counters() == positions(view)
