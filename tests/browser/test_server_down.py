"""A change made while the server is down gets through later, or the table says that it did not."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.tactics import starting
from tests.games.fighting_formations.table import ordered


@contextmanager
def cut_off(player):
    player.page.route("**/api/**", lambda route: route.abort())
    yield
    player.page.unroute("**/api/**")
    player.wait()
    player.forgive("ERR_FAILED")


@pytest.fixture
def seated(player):
    player.open(ordered("german fire", "grenadiers at 0503", "rifles at 0505").game)
    return player


def test_standing_orders_are_marked_until_the_server_holds_them(seated, server):
    page = seated.page
    seated.button("Standing orders").click()
    selectors = page.locator(".keys select")
    server.stop()

    for index in range(2):
        selectors.nth(index).select_option(index=1)
    expect(page.locator(".keys .unsent")).to_have_count(2)
    server.start()

    expect(page.locator(".keys .unsent")).to_have_count(0)
    seated.wait()
    standing = seated.ask("state")["standing"]
    shown = dict(selectors.evaluate_all("all => all.map(each => [each.name, each.value])"))
    assert shown == standing["values"]
    assert all(shown[option["id"]] == option["values"][1]["id"] for option in standing["options"][:2])
    seated.forgive("ERR_CONNECTION")


def test_real_dice_and_a_resignation_get_through_and_a_lost_move_is_told(seated):
    page, view = seated.page, seated.view()
    with cut_off(seated):
        page.mouse.click(*seated.locate("0503"))
        expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.locator(".notice")).to_contain_text("did not reach the server")
    assert seated.view() == view
    seated.take(starting(view, "select")[0])
    expect(page.get_by_text("did not reach the server")).to_have_count(0)

    with cut_off(seated):
        seated.menu("Roll real dice")
        expect(page.get_by_role("alert")).to_contain_text("not answering")
    assert seated.ask("state")["typed_dice"]

    with cut_off(seated):
        seated.menu("Resign")
        page.locator("dialog .primary").click()
        expect(page.get_by_role("alert")).to_contain_text("not answering")
    assert seated.view()["result"]["level"] == "resignation"


def test_chat_waits_in_view_and_a_name_that_was_not_stored_says_so(host):
    page = host.page
    host.invite("winter-war")
    page.get_by_role("tab", name="Chat").click()
    with cut_off(host):
        page.get_by_label("Message", exact=True).press_sequentially("Hello\n")
        expect(page.locator(".chat")).to_contain_text("Not sent yet: Hello")
        host.menu("Name and notifications")
        page.get_by_label("Your name").fill("Aino")
        host.button("Save").click()
        expect(page.locator("dialog [role=alert]")).to_contain_text("not answering")

    expect(page.locator(".chat .remark").last).to_contain_text("You: Hello")
    expect(page.locator(".chat .unsent")).to_have_count(0)
    host.button("Save").click()
    expect(page.locator("dialog")).to_have_count(0)
    assert list(host.ask("state")["match"]["names"].values()) == ["Aino"]
