"""A new game is one folder: the example is found through its entry point, and works everywhere."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

EXAMPLE = Path(__file__).parents[1] / "examples" / "bridgehead"
AT_THE_TABLE = """
import pathlib, sys
from tests.server.harness import serving
with serving(pathlib.Path(sys.argv[1])) as client:
    match = client.post("/api/matches", json={"game": "bridgehead", "players": {"red": "human", "blue":
    "basic"}})
    print(client.get(f"/api/matches/{match.json()['token']}/state").json()["view"]["prompt"]["text"])
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs Python with the example's wheel unpacked beside hexfront, as pip would leave it."""
    site = tmp_path_factory.mktemp("site")
    [wheel] = WheelBuilder(str(EXAMPLE)).build(directory=str(site), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)

    def python(*arguments):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (site, EXAMPLE.parents[1])))}
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            env=environment,
            cwd=site,
            capture_output=True,
            check=False,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return python


def test_it_conforms(run):
    said = run("-m", "hexfront.lab.conformance", "bridgehead", "--games", 7, "--rate", 0.1)
    assert "7 games, 0 failures" in said
    assert "previews" in said


def test_it_is_served(run, tmp_path):
    assert run("-c", AT_THE_TABLE, tmp_path).strip() == "Click a unit, or end your turn."
