"""How the command hands the host's key to the browser."""

import os
import platform
import queue
import webbrowser
from contextlib import ExitStack

import pytest

from hexfront.cli.browser import open_privately

LINK = "http://127.0.0.1:8739/#/host/the-key"


@pytest.fixture
def opened(monkeypatch, tmp_path):
    addresses = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", addresses.put)
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.setattr(platform, "release", lambda: "6.1.0")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("BROWSER", raising=False)
    (tmp_path / ".data").mkdir()
    return lambda: addresses.get(timeout=30)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
@pytest.mark.parametrize("snap", [False, True])
def test_the_key_goes_in_a_private_file_that_the_browser_can_read(opened, tmp_path, snap):
    if snap:
        (tmp_path / "snap").mkdir()
    with ExitStack() as cleanup:
        open_privately(LINK, tmp_path / ".data", cleanup)

        [page] = (tmp_path if snap else tmp_path / ".data").glob("*.html")
        assert opened() == page.as_uri()
        assert LINK in page.read_text()
        assert page.stat().st_mode & 0o77 == 0
    assert not page.exists()


@pytest.mark.parametrize(
    ("system", "release"), [("Windows", "11"), ("Darwin", "23.0"), ("Linux", "5.15-microsoft-standard-WSL2")]
)
def test_the_link_is_opened_directly_where_others_cannot_see_it(
    opened, tmp_path, monkeypatch, system, release
):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "release", lambda: release)

    open_privately(LINK, tmp_path / ".data", ExitStack())

    assert opened() == LINK
