import asyncio

import pytest

from hexfront.server.workers import pool
from tests import duel
from tests.server.harness import CLUB, serving


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as client:
        yield client


@pytest.fixture
def no_workers(monkeypatch):
    """Threads in their place, which start at once and know the duel."""
    monkeypatch.setattr(pool, "_in_worker", lambda job, *_: asyncio.to_thread(job))
    with duel.installed():
        yield


@pytest.fixture(scope="module")
def club_server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("club"), seed=1, **CLUB) as client:
        yield client


@pytest.fixture
def club(club_server, no_workers):
    yield club_server
    club_server.put("/api/host", json={}, headers=club_server.as_host)
