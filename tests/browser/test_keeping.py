from playwright.sync_api import expect

from tests.browser.player import positions

GAME = "winter-war"  # nothing here differs by game


def make_a_move(player):
    player.begin(GAME, "passive")
    player.set_up()
    player.take(player.boldest_move(player.select_nearest()))
    return player.counters(), player.page.locator(".prompt").inner_text()


def standing(player):
    player.wait()
    return player.counters(), player.page.locator(".prompt").inner_text()


def test_a_game_resumes_after_a_reload_and_after_the_server_is_lost(player, server):
    page = player.page
    before = make_a_move(player)

    page.reload()
    assert standing(player) == before

    server.stop()
    player.button("Undo").click()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    server.start()
    assert standing(player) == before
    expect(page.get_by_role("alert")).to_have_count(0)
    player.forgive("ERR_CONNECTION")

    page.get_by_title("Start page").click()
    page.get_by_role("link", name="Resume").first.click()
    assert standing(player) == before
    player.answer(player.button("Undo").click)
    assert player.counters() == positions(player.view()) != before[0]


def stored_games(player):
    return {match["token"] for match in player.api("matches").json()["matches"]}


def test_an_exported_game_is_deleted_and_imported_but_a_damaged_one_is_refused(player, tmp_path):
    page = player.page
    before = make_a_move(player)
    save, cut_off = tmp_path / "save.json", tmp_path / "cut.json"
    with page.expect_download() as download:
        player.menu("Export")
    download.value.save_as(save)
    cut_off.write_bytes(save.read_bytes()[:5000])
    link = f"a[href='#{page.url.split('#')[1]}']"
    listed = page.locator(f".saved {link}")

    page.get_by_title("Start page").click()
    expect(listed).to_be_visible()
    page.locator(".saved li").filter(has=page.locator(link)).get_by_role("button", name="Delete").click()
    page.locator("dialog .primary").click()
    expect(listed).to_have_count(0)
    stored = stored_games(player)

    page.get_by_label("Import a file").set_input_files(cut_off)
    player.button("Import").click()
    expect(page.get_by_role("alert")).to_contain_text("cut off")
    assert stored_games(player) == stored
    player.forgive("400")

    page.get_by_label("Import a file").set_input_files(save)
    player.mean_it()  # the pointer has not moved since the last Import
    player.button("Import").click()
    assert standing(player) == before


def test_a_link_to_no_game_says_so(player):
    player.page.goto(f"{player.url}#/play/nothing")

    expect(player.page.get_by_role("alert")).to_be_visible()
    player.page.get_by_role("link", name="Back to the start page").click()
    expect(player.button("Play").first).to_be_visible()
    player.forgive("404")
