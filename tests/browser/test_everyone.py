"""The keyboard alone, screen readers, both themes, and a phone."""

from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hexfront
from hexfront.engine.registry import rules_for
from hexfront.record.lessons import lesson_of
from tests.browser.player import positions
from tests.server.routes.test_study import BATTLE

AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"


def grave_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    return [
        (each["id"], each["nodes"][0]["target"], each["nodes"][0]["failureSummary"])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


def lesson_position(game, part):
    return hexfront.from_position(lesson_of(rules_for(game)).position(part))


def press(player, *keys):
    for key in keys:
        player.page.keyboard.press(key)
        player.wait()


def press_and_confirm(player, key):
    press(player, key)
    if player.page.locator("dialog").count():
        press(player, "Tab", "Enter")


def test_a_whole_turn_by_keyboard_is_announced(player):
    page, cursor = player.page, player.page.locator(".cursor")
    player.open(hexfront.from_position(BATTLE + "\ndice = [8]"))
    press(player, "f")
    page.keyboard.type("soviet hq")
    press(player, "Enter")
    expect(cursor).to_contain_text("Space: Select the Soviet HQ")
    player.answer(lambda: press(player, " "))
    press(player, "ArrowRight")
    expect(cursor).to_contain_text("0301")
    player.answer(lambda: press(player, " "))
    press(player, "n")  # it does not end the turn of the HQ
    player.answer(lambda: press(player, " "))
    press(player, "t")
    expect(cursor).to_contain_text("Attack the Finnish infantry")
    expect(cursor).to_contain_text("%")
    player.answer(lambda: press(player, " "))
    expect(page.locator(".spoken-log")).to_contain_text("Rolled 8")
    for _ in range(8):
        if "Finnish turn" in (view := player.view())["scene"]["phase"]:
            break
        on_the_map = all(offer["hex"] for offer in view["offers"])
        press(player, "t" if on_the_map else "b")
        page.wait_for_function("document.activeElement !== document.body")
        player.answer(partial(press_and_confirm, player, " " if on_the_map else "Enter"))
    assert ("Finnish turn" in view["scene"]["phase"], positions(view)["sh1"]) == (True, "0301")


def test_a_stack_is_opened_and_chosen_from_by_keyboard(player):
    player.open(
        hexfront.from_position(
            'game = "winter-war"\nmap = { size = [3, 3] }\nunits = '
            '["rifle-division at 0202", "tank-brigade at 0202"]'
        )
    )
    press(player, "m")
    expect(player.page.locator(".cursor")).to_contain_text("tank brigade")
    press(player, " ", "Tab")
    player.answer(lambda: press(player, "Enter"))
    assert [piece["id"] for piece in player.view()["scene"]["pieces"] if piece["active"]] == ["s002"]
    expect(player.page.locator(".viewport")).to_be_focused()


@pytest.mark.parametrize(("theme", "game"), [("light", "finnish-front"), ("dark", "fighting-formations")])
def test_axe_finds_nothing_grave(visit, theme, game):
    player = visit(color_scheme=theme)
    page, faults = player.page, {}
    player.button("Add a pack").wait_for()
    faults["start"] = grave_faults(page)
    player.open(lesson_position(game, 1))
    faults["table"] = grave_faults(page)
    press(player, "r")
    page.keyboard.type("supply terrain")
    page.locator(".preface").wait_for()
    faults["manual"] = grave_faults(page)
    press(player, "Escape", "?")
    faults["keys"] = grave_faults(page)
    pack = player.api("packs", "POST", data={"game": game, "title": "Mine"}).json()
    page.goto(f"{player.url}#/edit/{pack['id']}")
    for tab in ("Tables", "Scenarios"):
        page.get_by_role("navigation", name="Editor").get_by_role("button", name=tab).click()
        faults[tab] = grave_faults(page)
    player.api(f"packs/{pack['id']}", "DELETE")
    assert {name: found for name, found in faults.items() if found} == {}


def test_a_move_on_a_phone(visit):
    player = visit(viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True)
    page = player.page
    player.open(lesson_position("fighting-formations", 0))
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    player.answer(page.locator("[data-action='cube 2; order move']").tap)
    player.answer(lambda: page.touchscreen.tap(*player.locate("0203")))
    player.answer(page.locator(".orders [data-action=begin]").tap)
    player.answer(lambda: page.touchscreen.tap(*player.locate("0203")))
    player.answer(lambda: page.touchscreen.tap(*player.locate("0202")))
    assert positions(player.view())["a1"] == "0202"


@pytest.mark.parametrize("item", ["Resign", "Agree to a draw"])
def test_enter_alone_never_ends_the_game(player, item):
    player.open(hexfront.from_position(BATTLE))
    player.button("Game").press("Enter")
    player.mean_it()
    player.button(item).press("Enter")
    expect(player.button("Cancel")).to_be_focused()

    player.mean_it()
    press(player, "Enter")
    expect(player.page.locator("dialog")).to_have_count(0)
    player.button("Game").press("Enter")
    expect(player.button(item)).to_be_visible()
    expect(player.button(item)).not_to_be_focused()
    assert player.view()["result"] is None
