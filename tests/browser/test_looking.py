"""Looking never acts."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.player import of_kind
from tests.browser.tactics import starting
from tests.browser.test_study import drag
from tests.games.fighting_formations.table import ordered


@pytest.fixture
def looker(hasty):
    """Has a tank in hand, which any click nearby would move."""
    player = hasty(has_touch=True)
    player.open(ordered("american move", "sherman at 0505", "grenadiers at 0101 panicked").game)
    player.take(starting(player.view(), "select")[0])
    assert {"0504", "0503", "0404"} <= {offer["hex"] for offer in of_kind(player.view(), "move")}
    player.page.evaluate("sent.length = 0")
    return player


@pytest.mark.parametrize("adjusting", [False, True])
def test_with_line_of_sight_on_the_map_only_looks(looker, adjusting):
    page, sight = looker.page, looker.page.locator(".sight")
    if adjusting:
        looker.menu("Adjust the game")
    page.get_by_role("button", name="Line of sight").click()

    page.mouse.click(*looker.locate("0504"))
    expect(sight).to_have_attribute("data-origin", "0504")
    page.touchscreen.tap(*looker.locate("0404"))
    expect(sight).to_have_attribute("data-origin", "0404")
    page.keyboard.press("f")
    page.keyboard.type("0503\n")
    expect(page.locator(".cursor")).to_contain_text("0503")
    page.keyboard.press(" ")
    expect(sight).to_have_attribute("data-origin", "0503")
    page.keyboard.press("n")
    drag(looker, "0505", "0504")
    looker.settle()
    page.mouse.click(*looker.locate("0504"), button="right")
    expect(page.locator(".pinned")).to_be_visible()

    assert page.locator("[data-arrow], .chooser").count() == 0
    assert looker.sent() == []


@pytest.mark.parametrize("touch", [False, True])
def test_pressing_and_holding_opens_the_card(looker, touch):
    looker.point(*looker.locate("0504"), time.time() - 1, touch=touch, seconds=0.8)

    expect(looker.page.locator(".pinned")).to_be_visible()
    assert looker.sent() == []


def test_finding_a_hex_and_closing_the_menu_do_not_move_the_unit(looker):
    page = looker.page
    for choose in (lambda: page.keyboard.press("Enter"), page.locator(".found button").first.click):
        page.keyboard.press("f")
        page.keyboard.type("0504")
        choose()
        expect(page.locator(".viewport")).to_be_focused()
        looker.wait()
    page.keyboard.press("i")
    expect(page.locator(".pinned")).to_be_visible()
    page.keyboard.press("Escape")
    looker.wait()
    assert looker.sent() == []
    spot = looker.locate("0404")
    looker.button("Game").click()
    page.mouse.click(*spot)

    expect(page.locator(".menu")).to_be_hidden()
    assert looker.sent() == []


def test_pointing_for_the_opponent_takes_up_no_unit(host):
    page = host.page
    host.invite("winter-war")
    host.take(next(offer for offer in host.view()["offers"] if offer["primary"]))
    view = host.view()
    offered = {offer["piece"] for offer in view["offers"]}
    hex_ = next(piece["hex"] for piece in view["scene"]["pieces"] if piece["id"] in offered)
    page.get_by_role("tab", name="Chat").click()
    host.button("Point").click()

    x, y = host.locate(hex_)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y - 30, steps=3)
    page.mouse.up()
    host.wait()
    page.mouse.dblclick(*host.locate(hex_))

    expect(page.locator(".ping")).to_have_attribute("data-hex", hex_)
    assert host.view() == view
