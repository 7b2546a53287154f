"""Files that are imported twice, or that fail their check."""

from playwright.sync_api import expect

import hexfront
from hexfront.record.saves import dumps
from hexfront.record.turn_file import write_turn
from tests.browser.player import usual
from tests.record.test_saves import forged


def upload(player, data):
    file = {"name": "game.json", "mimeType": "application/json", "buffer": data}
    player.page.get_by_label("Import a file").set_input_files(file)


def test_a_save_that_fails_its_check_is_marked_at_the_table_and_in_the_list(player):
    game = hexfront.new_game("winter-war", seed=1)
    game.apply(game.legal_actions()[0])
    older = forged(dumps(game), ("revision",), game.rules.revision - 1)
    upload(player, forged(older, ("journal", -1, "action"), "ready"))
    player.button("Import").click()

    tag = player.page.get_by_text("Unchecked", exact=True)
    expect(player.page.locator(".bar").locator(tag)).to_be_visible()
    assert "revision" in tag.get_attribute("title")
    player.wait()
    listed = player.page.locator(f".saved li:has(a[href$='{player.token}'])")
    player.page.get_by_title("Start page").click()
    expect(listed.locator(tag)).to_be_visible()


def test_a_turn_file_that_is_imported_twice_opens_the_same_game_where_it_was_left(player):
    game = hexfront.new_game("winter-war", seed=2)
    sender = game.to_move
    while game.to_move == sender:
        game.apply(usual(game.view(sender))["action"])

    def open_file():
        upload(player, write_turn(game, sender))
        player.button("Open").click()
        player.wait()
        return player.token

    token = open_file()
    player.take(usual(player.view()))
    counters = player.counters()
    player.page.get_by_title("Start page").click()

    assert (open_file(), player.counters()) == (token, counters)
    expect(player.region("Notices")).to_contain_text("from where you left it")
