"""A program written against a release keeps working, and what was stored with one keeps opening."""

import json
import lzma

import pytest

import hexfront
from hexfront.core import saves
from tests.packs.making import play
from tests.server.harness import Sitting, serving
from tools.keep_release import PACK_GAME, RELEASED, facts_of
from tools.surface import lacking, pinned, surface


def stored(pattern):
    paths = sorted(RELEASED.glob(f"*/{pattern}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def facts(path):
    return json.loads(path.with_name("facts.json").read_text(encoding="utf-8"))[path.name]


def plays_on(game):
    before = len(game.history())
    return len(play(game, most=20).history()) > before


def test_nothing_public_is_gone_and_nothing_is_public_by_accident():
    assert lacking(pinned(), surface()) == []
    assert lacking(surface(), pinned()) == [], "If this is meant to be public, run: python -m tools.surface"


def test_a_moved_or_newly_required_argument_counts_as_gone():
    before = {"f": ["1:a", "2:b?"], "g": []}
    assert lacking(before, {"f": ["1:a", "2:b?", "3:c?"], "g": []}) == []
    assert lacking(before, {"f": ["1:a", "2:c?", "3:b?"]}) == ["g", "f: 2:b?"]


@stored("*.json.xz")
def test_a_save_resumes_and_replays(path):
    game = saves.loads(lzma.decompress(path.read_bytes()))
    assert facts_of(game) == facts(path)
    assert game.as_it_was(len(game.history())).scene(game.to_move) == game.scene(game.to_move)
    assert saves.verify(game).status != "altered"
    assert plays_on(game)


@stored("*.toml.xz")
def test_a_position_opens(path):
    game = hexfront.from_position(lzma.decompress(path.read_bytes()).decode())
    assert facts_of(game) == facts(path)
    assert plays_on(game)


@stored("*.xlsx")
def test_a_whole_pack_opens(path):
    assert plays_on(hexfront.new_game(path.stem, seed=1, pack=path))


@stored("pack")
def test_a_pack_of_one_chart_and_an_image_opens(path):
    sheet = hexfront.new_game(PACK_GAME, pack=path).sheet()
    assert [chart.rows[0] for chart in sheet.charts if chart.source == "owner"] == [("1", "AW", "DW(EX)")]
    assert sheet.picture is not None


@stored("games.sqlite.xz")
def test_a_database_opens_with_its_game_chat_orders_and_pack(path, tmp_path):
    (tmp_path / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
    orders = facts(path)
    with serving(tmp_path) as http:
        seat = Sitting(http, orders.pop("token"), orders.pop("secret"))
        assert seat.state["match"]["names"] == {"soviet": "Väinö"}
        assert "Hyvää päivää" in [remark["text"] for remark in seat.talk]
        assert orders.items() <= seat.state["standing"]["values"].items()
        assert seat.get("picture").content == (path.parent / "pack" / "map.png").read_bytes()
        assert [pack["title"] for pack in http.get("/api/packs").json()["packs"]] == ["Mine"]
        assert seat.view["scene"]["pieces"]
        assert seat.act("ready")["match"]["to_move"] == "finnish"
