"""A real server on loopback, and a client that keeps a match as the table does."""

import threading
from contextlib import contextmanager
from functools import cache
from random import Random

import httpx

import hexfront
from hexfront.ai.players import make_player
from hexfront.core import saves
from hexfront.core.registry import all_rules
from hexfront.lab.simulation import play_out
from hexfront.server.listen import Server

RULES = all_rules()["freezing-inferno"]
FIRST, SECOND = (side.id for side in RULES.sides)


@contextmanager
def serving(folder, seed=None):
    ready = threading.Event()
    server = Server(folder, "127.0.0.1", 0, lambda url: ready.set(), seed)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        assert ready.wait(30)
        with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http:
            yield http
    finally:
        server.should_exit = True
        thread.join()


def seeded_game(until, seed=1):
    """A game that random players have played until the condition holds."""
    game, random = hexfront.new_game(RULES.id, seed=seed), Random(seed)
    for _ in range(10_000):
        if until(game):
            return game
        game.apply(random.choice(game.legal_actions()))
    raise AssertionError("Random play never met the condition")


def in_the_open(game):
    return not game.has_secrets and len(game.history()) > 0 and game.to_move == FIRST


@cache
def finished_game():
    game = hexfront.new_game(RULES.id, seed=2)
    play_out(game, {side: make_player("basic", RULES, 2) for side in game.sides})
    return game


class Sitting:
    def __init__(self, http, token):
        self.http = http
        self.path = f"/api/matches/{token}"
        self.token = token
        self.log = []
        self.take(http.get(f"{self.path}/state"))

    def take(self, reply):
        assert reply.status_code == 200, reply.text
        self.state = reply.json()
        self.view = self.state["view"]
        self.log = self.log[: self.state["log_from"]] + self.state["log"]
        return self.state

    def post(self, route, **fields):
        body = {"prompt_number": self.state["prompt_number"], "after": self.state["cursor"]} | fields
        return self.http.post(f"{self.path}/{route}", json=body)

    def act(self, action):
        return self.take(self.post("action", action=action))

    def undo(self):
        return self.take(self.post("undo"))

    def wait_for_computer(self):
        frames = []
        while self.state["thinking"]:
            self.take(self.http.get(f"{self.path}/state", params={"after": self.state["cursor"]}))
            frames += self.state["frames"]
        assert not self.state["trouble"]
        return frames

    def save(self):
        return self.http.get(f"{self.path}/save").content

    def game(self):
        return saves.loads(self.save())


def sit_at(http, game, **players):
    """Import a game, so that its dice are seeded."""
    reply = http.post("/api/imports", content=saves.dumps(game), params=players)
    assert reply.status_code == 201, reply.text
    return Sitting(http, reply.json()["token"])
