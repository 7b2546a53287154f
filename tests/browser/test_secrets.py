"""Two people at one screen: no menu item shows one the other's secrets unasked, or untold."""

from playwright.sync_api import expect

from tests.browser.player import usual


def pass_the_screen(player):
    player.button("Show the table").click()
    player.wait()


def test_an_export_asks_first_and_only_the_other_player_can_put_its_notice_away(player):
    page = player.page
    player.begin("freezing-inferno", "human")
    player.take(usual(player.view()))

    player.menu("Export")
    expect(page.locator("dialog")).to_contain_text("The other player will be told.")
    with page.expect_download():
        page.locator("dialog .primary").click()
    player.button("Got it").click()
    player.take(usual(player.view()))
    page.reload()

    expect(page.locator(".curtain")).to_contain_text("the Soviet player had the screen, someone exported")
    pass_the_screen(player)
    expect(player.region("Notices")).to_contain_text("exported the full save")
    player.button("Got it").click()
    page.get_by_role("tab", name="Notices").click()
    expect(player.region("Log")).to_contain_text("exported the full save")


def test_the_menu_keeps_the_other_sides_set_up(player):
    page = player.page
    player.begin("freezing-inferno", "human")
    player.take(usual(player.view()))
    player.take(usual(player.view()))
    pass_the_screen(player)
    player.take(usual(player.view()))

    player.menu("Copy as a position")
    expect(page.locator("dialog")).to_contain_text("What the Finnish side cannot see is a guess")
    player.button("Close").click()
    player.menu("Branch off here")
    expect(page.locator("dialog")).to_contain_text("A branch can show both sides' secrets")
    player.button("Cancel").click()
    player.menu("Take back")
    expect(page.locator("dialog")).to_contain_text("Only your own set-up goes back.")
    player.button("Cancel").click()
    player.menu("Adjust the game")
    player.button("Adjust both sides…").click()
    player.button("Show them").click()
    expect(player.region("Notices")).to_contain_text("opened both sides' secrets")
    expect(player.button("Adjust both sides…")).to_have_count(0)
    player.button("Done").click()

    player.menu("Hand my seat to the computer")
    expect(page.locator("dialog [name=computer]").first).to_be_attached()
    player.button("Hand it over").click()
    expect(page.locator(".curtain")).to_contain_text("Pass the screen")
    assert player.counters() == {}
