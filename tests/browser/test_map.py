from math import dist

import pytest
from playwright.sync_api import expect

from tests.browser.player import TO_SCREEN, usual

GAME = "freezing-inferno"  # nothing here differs by game

SHARPNESS = """() => {
    const canvas = document.querySelector(".sheet canvas:not(.backdrop)");
    return canvas.width / canvas.getBoundingClientRect().width;
}"""


@pytest.mark.parametrize(
    ("game", "ratio"), [("freezing-inferno", 1), ("winter-war", 1.5), ("finnish-front", 3)]
)
def test_zoom_holds_the_point_and_a_click_hits_its_hex(visit, game, ratio):
    player = visit(device_scale_factor=ratio, viewport={"width": 960, "height": 600})
    page = player.page
    player.begin(game, "human")
    page.keyboard.press("0")
    player.wait()
    hexes = list(player.centres)
    # Near the middle, so that its neighbours stay on screen at the greatest zoom.
    middle = [sum(axis) / len(hexes) for axis in zip(*player.centres.values(), strict=True)]
    anchor = min(hexes, key=lambda hex_: dist(player.centres[hex_], middle))
    nearby = sorted(hexes, key=lambda hex_: dist(player.centres[hex_], player.centres[anchor]))[:3]
    spacings = []

    for turns in (0, 2, 6):
        page.keyboard.press("Escape")
        x, y = player.locate(anchor)
        spacing = dist((x, y), player.locate(nearby[1]))
        page.mouse.move(x, y)
        for _ in range(turns):
            page.mouse.wheel(0, -240 * ratio)  # Chromium divides it by an emulated ratio
        player.wait()
        spacings.append(dist(player.locate(anchor), player.locate(nearby[1])))

        # The pointer and the map both lie on whole pixels, and zoom magnifies what that rounds away.
        assert dist((x, y), player.locate(anchor)) < 2 * spacings[-1] / spacing
        assert page.evaluate(SHARPNESS) == pytest.approx(ratio, abs=0.01)
        for hex_ in nearby:
            page.keyboard.press("Escape")
            page.mouse.click(*player.locate(hex_))
            expect(page.locator(".hex-card.pinned")).to_have_attribute("data-hex", hex_)

    assert spacings[0] * 2 < spacings[1] < spacings[2] / 2


def test_dragging_and_the_arrow_keys_pan_without_clicking(player):
    page = player.page
    player.begin(GAME, "human")
    centre = next(iter(player.centres.values()))
    x, y, _ = page.evaluate(TO_SCREEN, centre)

    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(460, 430, steps=4)
    page.mouse.up()
    player.wait()

    assert page.evaluate(TO_SCREEN, centre)[:2] == pytest.approx([x + 60, y + 30], abs=1)
    expect(page.locator(".hex-card.pinned")).to_have_count(0)
    page.keyboard.press("ArrowRight")
    assert page.evaluate(TO_SCREEN, centre)[0] < x


def test_a_pinch_zooms(visit):
    player = visit(has_touch=True)
    player.begin(GAME, "human")
    sheet = player.page.locator(".sheet")
    width = sheet.bounding_box()["width"]
    touch = player.page.context.new_cdp_session(player.page)

    for kind, spread in (("touchStart", 40), ("touchMove", 80), ("touchMove", 120), ("touchEnd", 120)):
        fingers = [{"x": 480 - spread, "y": 400, "id": 0}, {"x": 480 + spread, "y": 400, "id": 1}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    player.wait()

    assert sheet.bounding_box()["width"] == pytest.approx(3 * width, rel=0.02)
    expect(player.page.locator(".hex-card.pinned")).to_have_count(0)


def test_a_tab_on_the_edge_leads_to_pieces_off_screen(player):
    player.begin(GAME, "passive")
    player.set_up()
    for _ in range(2):
        player.button("Zoom in").click()
    player.wait()
    counters = player.counters()
    hexes = [counters[offer["piece"]] for offer in player.view()["offers"] if offer["piece"]]

    def in_sight():
        return {hex_ for hex_ in hexes if player.page.evaluate(TO_SCREEN, player.centres[hex_])[2]}

    before = in_sight()
    player.page.locator(".offscreen").first.click()
    player.wait()

    assert in_sight() - before


def test_a_phase_begins_close_enough_to_read_the_counters(player):
    player.begin("winter-war", "passive")
    player.take(usual(player.view()))
    player.page.keyboard.press("0")
    player.wait()
    face = player.page.locator(".piece .face").first
    assert face.bounding_box()["width"] < 20

    player.take(usual(player.view()))

    assert face.bounding_box()["width"] > 35
