"""Kill the server at random moments under play: `python -m tools.server_trials.kills [--kills 100]`.

After each restart, every acknowledged action must be in its game once. An action that got no reply is sent
again with its prompt number, and must then be there once too.
"""

import argparse
import sqlite3
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

import httpx

from hexfront import Game
from hexfront.engine.registry import all_rules
from hexfront.record import saves
from hexfront.record.verify import verify as verify_game
from tools.server_trials.process import server_on

MOST_ACTIONS_BETWEEN_KILLS = 40


class Players:
    """The people at one match, who note each action that is acknowledged."""

    def __init__(self, http: httpx.Client, key: str, title: str, computer: bool, seed: int) -> None:
        self.title, self.computer, self._key, self._random = title, computer, key, Random(seed)
        self.tally: Counter[str] = Counter()
        self._begin(http)

    def play_until_cut_off(self, http: httpx.Client) -> None:
        try:
            while self._move(http):
                pass
        except httpx.TransportError:
            pass

    def check(self, http: httpx.Client) -> Game:
        game, stored = self._stored(http)
        if self._unanswered is not None:
            side, body = self._unanswered
            counted = stored == self._acknowledged + _parts(side, body)
            _require(counted or stored == self._acknowledged, "an acknowledged action was lost or doubled")
            status = self._send(http, side, body).status_code
            _require(status == (409 if counted else 200), f"a repeated action was answered with {status}")
            self.tally["stored, but not acknowledged" if counted else "neither stored nor acknowledged"] += 1
            game, stored = self._stored(http)
        _require(stored == self._acknowledged, "an acknowledged action was lost or doubled")
        if game.result is not None:
            verify(game)
            self._begin(http)
        return game

    def _begin(self, http: httpx.Client) -> None:
        first, second = (side.id for side in all_rules()[self.title].sides)
        new: dict[str, Any] = {"mode": "online", "side": first}
        if self.computer:
            new = {"players": {first: "human", second: "random"}}
        seated = http.post("/api/matches", json={"game": self.title, **new}, headers=self._host).json()
        self._path = f"/api/matches/{seated['token']}"
        self._seats = {first: {"Hexfront-Seat": seated["secret"]}}
        if not self.computer:
            claim = {"invitation": self._state(http, first)["invitation"], "attempt": "the first attempt"}
            secret = http.post(f"{self._path}/claim", json=claim).json()["secret"]
            self._seats[second] = {"Hexfront-Seat": secret}
        self._acknowledged: list[tuple[str, str]] = []
        self._unanswered: tuple[str, dict[str, Any]] | None = None

    @property
    def _host(self) -> dict[str, str]:
        return {"Hexfront-Key": self._key}

    def _state(self, http: httpx.Client, side: str, after: str = "") -> Any:
        reply = http.get(f"{self._path}/state", params={"after": after}, headers=self._seats[side])
        return reply.raise_for_status().json()

    def _move(self, http: httpx.Client) -> bool:
        """One side's run of actions. Gives whether the game goes on."""
        for side in self._seats:
            state = self._state(http, side)
            while state["thinking"] or state["match"]["to_move"] == side:
                if state["thinking"]:
                    state = self._state(http, side, state["cursor"])
                    continue
                actions = [offer["action"] for offer in state["view"]["offers"]]
                action = self._random.choice([each for each in actions if not each.startswith("undo")])
                body = {"prompt_number": state["prompt_number"], "action": action, "after": state["cursor"]}
                state = self._send(http, side, body).raise_for_status().json()
        return state["match"]["result"] is None

    def _send(self, http: httpx.Client, side: str, body: dict[str, Any]) -> httpx.Response:
        self._unanswered = side, body
        reply = http.post(f"{self._path}/action", json=body, headers=self._seats[side])
        self._unanswered = None
        self._acknowledged += _parts(side, body)
        self.tally["acknowledged"] += reply.is_success
        return reply

    def _stored(self, http: httpx.Client) -> tuple[Game, list[tuple[str, str]]]:
        reply = http.get(f"{self._path}/save?confirmed=true", headers=self._host)
        _require(reply.is_success, reply.text[:300])
        game = saves.loads(reply.content)
        return game, [(entry.side, entry.action) for entry in game.history() if entry.side in self._seats]


def _acknowledged(tables: list[Players]) -> int:
    return sum(table.tally["acknowledged"] for table in tables)


def _parts(side: str, body: dict[str, Any]) -> list[tuple[str, str]]:
    return [(side, part) for part in body["action"].split("; ")]


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise AssertionError(fault)


def verify(game: Game) -> None:
    verdict = verify_game(game)
    _require(verdict.ok, verdict.message)


def run(folder: Path, kills: int, seed: int, *, computer: bool = True) -> Counter[str]:
    """An online game of each title is played, and one against the computer. Raises at the first fault."""
    random, titles = Random(seed), list(all_rules())
    kinds = [(title, False) for title in titles] + [(titles[0], True)] * computer
    tables: list[Players] = []
    for number in range(kills + 1):
        with (
            server_on(folder) as (process, port, key),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http,
            ThreadPoolExecutor(len(kinds)) as pool,
        ):
            tables = tables or [Players(http, key, *kind, random.getrandbits(32)) for kind in kinds]
            games = [table.check(http) for table in tables]
            if number < kills:
                playing = [pool.submit(table.play_until_cut_off, http) for table in tables]
                enough = _acknowledged(tables) + random.randint(1, MOST_ACTIONS_BETWEEN_KILLS)
                while _acknowledged(tables) < enough and not any(each.done() for each in playing):
                    time.sleep(0.005)
                time.sleep(random.uniform(0, 0.03))
                process.kill()
                for each in playing:
                    each.result()
    for game in games:
        verify(game)
    with closing(sqlite3.connect(folder / "games.sqlite")) as db:
        _require(db.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "the database is damaged")
    return sum((table.tally for table in tables), Counter(kills=kills))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, count in run(Path(scratch), arguments.kills, arguments.seed).items():
            print(f"{name}: {count:,}")
    print("Nothing was lost or applied twice.")
