"""Times the table in Chromium, in the middle of each game's largest scenario.

python -m tools.table_speed [GAME ...]
"""

import shutil
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

import hexfront
from hexfront.ai.autoplay import bots_for, play_actions
from hexfront.engine.registry import all_rules
from hexfront.record import saves
from tools.server_trials.process import server_on

OPENINGS, CLICKS, TURN = 5, 20, 3
READY = ".table[aria-busy=false] .piece"
STILL = ".table[aria-busy=false] .viewport:not([data-moving])"
# Each time ends once the frame that shows the change has been drawn.
CLOCKS = """
const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => {
  done(performance.now());
})));
window.once = (holds) => new Promise((done) => {
  const watch = new MutationObserver(() => holds() && (watch.disconnect(), done(drawn())));
  watch.observe(document, { subtree: true, childList: true, attributes: true });
});
window.opened = once(() => document.querySelector("%s"));
addEventListener("pointerup", ({ timeStamp }) => {
  const prompt = () => document.querySelector(".table[aria-busy=false]")?.dataset.prompt;
  const before = prompt();
  window.answered = once(() => prompt() && prompt() !== before).then((now) => now - timeStamp);
}, true);
""".replace("%s", READY)
# The map is moved at every frame for two seconds, and the frames are counted.
FRAMES = """async (zoom) => {
  const map = document.querySelector(".viewport"), start = performance.now();
  let frames = 0;
  for (; performance.now() - start < 2000; frames++) {
    const way = Math.sign(Math.sin((performance.now() - start) / 160));
    if (zoom) map.dispatchEvent(new WheelEvent("wheel", { deltaY: 12 * way, clientX: 600, clientY: 400 }));
    else map.dispatchEvent(new PointerEvent("pointermove", {
      pointerId: 1, clientX: 600 + 200 * Math.sin((performance.now() - start) / 300), clientY: 400,
    }));
    await new Promise(requestAnimationFrame);
  }
  return 1000 * frames / (performance.now() - start);
}"""


def middle_of(name: str) -> hexfront.Game:
    """Of the scenario with most hexes, and a moment when several units can be selected."""
    games = [hexfront.new_game(name, scenario.id, seed=1) for scenario in all_rules()[name].scenarios]
    game = max(games, key=lambda game: len(game.rules.sheet(game.world).cells))
    for _ in play_actions(game, bots_for(game, "basic")):
        if game.rules.turn(game.world) >= TURN and len(selectable(game)) >= 3:
            return game
    raise SystemExit(f"{name} ended too soon.")


def selectable(game: hexfront.Game) -> list[str]:
    """The pieces that one click selects."""
    view = game.table_view(game.to_move)
    hexes = [piece.hex for piece in view.scene.pieces]
    alone = {piece.id for piece in view.scene.pieces if hexes.count(piece.hex) == 1}
    return [offer.piece for offer in view.offers if offer.kind == "select" and offer.piece in alone]


def open_table(browser: Browser, link: str) -> Page:
    """In a browser that has nothing in its cache."""
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.add_init_script(CLOCKS)
    page.goto(link)
    page.wait_for_selector(READY)
    return page


def time_clicks(page: Page, pieces: list[str]) -> list[float]:
    """Selecting is the heaviest click: it brings every move of the unit, with the odds of its attacks."""
    times = []
    for number in range(CLICKS):
        page.wait_for_selector(STILL)
        counter = page.locator(f"[data-piece='{pieces[number % len(pieces)]}'] .face")
        if not counter.evaluate(
            "it => { const { x, y } = it.getBoundingClientRect(); "
            "return x > 300 && x < 900 && y > 80 && y < 620 }"
        ):
            page.keyboard.press("0")
            page.wait_for_timeout(600)
        counter.hover(force=True)
        page.wait_for_timeout(300)
        page.mouse.down()
        page.mouse.up()
        times.append(page.evaluate("answered"))
        page.wait_for_selector(STILL)
        page.keyboard.press("Control+z")
        page.wait_for_timeout(500)
    return times


def measure(browser: Browser, url: str, key: str, name: str) -> str:
    game = middle_of(name)
    opponents = {side: "basic" for side in game.sides if side != game.to_move}
    client = browser.new_context(extra_http_headers={"Hexfront-Key": key}).request
    reply = client.post(f"{url}api/imports", params={**opponents}, data=saves.dumps(game)).json()
    link, openings = f"{url}#/play/{reply['token']}/{reply['secret']}", []
    for _ in range(OPENINGS):
        page = open_table(browser, link)
        openings.append(page.evaluate("opened"))
        page.context.close()
    page = open_table(browser, link)
    page.wait_for_selector(STILL)
    page.mouse.move(600, 400)
    page.mouse.down(button="middle")
    pan = page.evaluate(FRAMES, False)
    page.mouse.up(button="middle")
    zoom = page.evaluate(FRAMES, True)
    page.reload()
    clicks = time_clicks(page, selectable(game))
    page.context.close()
    return (
        f"| {game.rules.title} | {median(openings) / 1000:.2f} s "
        f"| {median(clicks):.0f} ms, {quantiles(clicks, n=10)[-1]:.0f} ms | {pan:.0f} | {zoom:.0f} |"
    )


def main(names: list[str]) -> None:
    print(
        "| Game | Opening | Click: median, 90th percentile | Pan, "
        "frames a second | Zoom |\n|---|---|---|---|---|"
    )
    with (
        TemporaryDirectory() as folder,
        server_on(Path(folder)) as (_, port, key),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in names or all_rules():
            print(measure(browser, f"http://127.0.0.1:{port}/", key, name), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
