"""Stores what users of this version would store, for every later version to open.

    python -m tools.keep_release

Run it once for a release that changes a format. It writes `tests/released/VERSION/`, which is never
changed again.
"""

import json
import lzma
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
from PIL import Image

import hexfront
from hexfront.ai.autoplay import bots_for, play_actions
from hexfront.engine.registry import all_rules
from hexfront.record import saves
from hexfront.record.position import position_text
from tools.keep_games import keep_games_by_post, keep_saves
from tools.server_trials.process import server_on

RELEASED = Path(__file__).parents[1] / "tests" / "released"
PACK_GAME = "winter-war"
PACK = {
    "combat.csv": "roll,0,200\n" + "".join(f"{roll},AW,DW(EX)\n" for roll in range(1, 7)),
    "image.csv": "hex,x,y\n0101,10,15\n2101,183,15\n0121,10,215\n",
}
POSITION = """game = "freezing-inferno"
units = ["soviet tank 5 at 0202 wheels", "soviet hq at 0101", "finnish infantry 3 at 0203 nont"]
dice = [6]
map = { size = [4, 6], terrain = { forest = "0203 0204" }, cities = { Oulu = "0304 finnish 3 key" } }
"""


def facts_of(game: hexfront.Game) -> dict[str, Any]:
    """What must come out the same whenever it is opened. Wording and looks may change."""
    record = [(entry.side, entry.action, entry.rolls) for entry in game.history()]
    return {
        "to_move": game.to_move,
        "actions": len(record),
        "record": sha256(json.dumps(record).encode()).hexdigest()[:16],
        "pieces": " ".join(sorted(f"{piece.id}@{piece.hex}" for piece in game.scene(game.to_move).pieces)),
    }


def in_a_battle(name: str) -> hexfront.Game:
    """With the last value of each option, stopped just after a roll of the second turn."""
    rules = all_rules()[name]
    game = hexfront.new_game(name, options={each.name: [*each.values][-1] for each in rules.options}, seed=1)
    for _ in play_actions(game, bots_for(game, "basic")):
        if rules.turn(game.world) >= 2 and any(line.kind == "battle" for line in game.history()[-1].lines):
            break
    return game


def keep_pack(folder: Path) -> None:
    (pack := folder / "pack").mkdir()
    for name, text in PACK.items():
        (pack / name).write_text(text, encoding="utf-8", newline="\n")
    Image.new("RGB", (300, 440), "ivory").save(image := BytesIO(), "PNG", optimize=True)
    (pack / "map.png").write_bytes(image.getvalue())
    for name in all_rules():
        export = [sys.executable, "-m", "hexfront", "pack", "export", name, str(folder / f"{name}.xlsx")]
        subprocess.run(export, check=True, capture_output=True)


def keep_database(folder: Path) -> dict[str, str]:
    """An online game on an owner's pack, with chat and a standing order. Gives how to sit down at it."""
    with TemporaryDirectory() as data:
        with (
            server_on(Path(data)) as (_, port, key),
            httpx.Client(headers={"Hexfront-Key": key}, trust_env=False, timeout=60) as http,
        ):

            def post(path: str, **request: Any) -> httpx.Response:
                return http.post(f"http://127.0.0.1:{port}/api/{path}", **request).raise_for_status()

            files = [
                ("files", (f"Mine/{each.name}", each.read_bytes())) for each in (folder / "pack").iterdir()
            ]
            pack = post(f"packs/files?game={PACK_GAME}", files=files).json()["info"]["id"]
            wish = {"game": PACK_GAME, "mode": "online", "side": "soviet", "name": "Väinö", "pack": pack}
            seat = post("matches", json=wish).json()
            http.headers["Hexfront-Seat"], match = seat["secret"], f"matches/{seat['token']}"
            order = all_rules()[PACK_GAME].standing_orders[0]
            values = {order.name: [*order.values][-1]}
            state = post(f"{match}/orders", json={"side": "soviet", "values": values}).json()
            action = next(offer["action"] for offer in state["view"]["offers"] if offer["primary"])
            post(f"{match}/action", json={"prompt_number": state["prompt_number"], "action": action})
            post(f"{match}/talk", json={"attempt": "the first line of chat", "text": "Hyvää päivää"})
        with closing(sqlite3.connect(Path(data, "games.sqlite"))) as database:
            database.execute("VACUUM INTO ?", (str(whole := Path(data, "whole")),))
        (folder / "games.sqlite.xz").write_bytes(lzma.compress(whole.read_bytes()))
    return {"token": seat["token"], "secret": seat["secret"], **values}


def keep(folder: Path) -> None:
    facts: dict[str, Any] = {}
    positions = {"written": POSITION}
    for name in all_rules():
        game = in_a_battle(name)
        (folder / f"{name}.json.xz").write_bytes(lzma.compress(saves.dumps(game)))
        facts[f"{name}.json.xz"], positions[name] = facts_of(game), position_text(game)
    for name, text in positions.items():
        (folder / f"{name}.toml.xz").write_bytes(lzma.compress(text.encode()))
        facts[f"{name}.toml.xz"] = facts_of(hexfront.from_position(text))
    keep_pack(folder)
    facts["games.sqlite.xz"] = keep_database(folder)
    games = {"by-post.tar.xz": keep_games_by_post(folder), "saves.tar.xz": keep_saves(folder)}
    for name, known in (("facts.json", facts), ("games.json", games)):
        (folder / name).write_text(json.dumps(known, indent=1) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    if (target := RELEASED / version("hexfront")).exists():
        raise SystemExit(f"{target} exists. Raise the version first.")
    with TemporaryDirectory() as scratch:
        keep(Path(scratch))
        shutil.copytree(scratch, target)
