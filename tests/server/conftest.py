import pytest

from tests.server.harness import serving


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as client:
        yield client
