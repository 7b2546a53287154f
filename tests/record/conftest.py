import pytest

from tests import duel


@pytest.fixture(autouse=True)
def duel_installed():
    with duel.installed():
        yield
