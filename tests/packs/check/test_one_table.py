"""`hexfront pack check --table`."""

import json

from typer.testing import CliRunner

from hexfront.cli import app
from tests.packs.making import FF


def check(*arguments):
    return CliRunner().invoke(app, ["pack", "check", *map(str, arguments)])


def test_the_check_command_reads_one_table(tmp_path):
    (file := tmp_path / "mine.txt").write_text("Name;Value\nBog roll;4,0\nunit barrage accuracy;8\n")
    result = check(file, "--game", FF, "--table", "values", "--json")
    assert json.loads(result.stdout)["rows"][0] == {"name": "bog roll", "value": 4}
    file.write_text("name,value\nbog roll,lots\n")
    assert check(file, "--game", FF, "--table", "values").exit_code == 1
