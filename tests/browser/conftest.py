import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.player import Player
from tests.browser.server import Server


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    system = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=system, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data"))
    running.start()
    yield running
    running.stop()


@pytest.fixture(params=["freezing-inferno", "winter-war"])
def game(request):
    """Each game that is played in phases. The others have `test_close_up.py` and `test_commands.py`."""
    return request.param


@pytest.fixture
def visit(browser, server):
    """Opens the start page in a fresh browser. The test fails if the page logs an error."""
    players = []

    def open_start_page(**settings):
        usual = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
        players.append(Player(browser.new_context(**usual | settings).new_page(), server.url))
        return players[-1]

    yield open_start_page
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def player(visit):
    return visit()
