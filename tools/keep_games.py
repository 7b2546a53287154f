"""A release's stored games: a save from the middle of each kind of step, whole games, and games by post.

`keep_release` calls this. The rare steps come from the rule tests, whose positions also keep the saves small.
"""

import lzma
import sqlite3
import tarfile
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import msgspec
import pytest

import hexfront
from hexfront import BadInput, Game
from hexfront.ai.autoplay import play_actions, play_until
from hexfront.ai.players import make_player
from hexfront.engine.registry import all_rules
from hexfront.engine.seat import Seat
from hexfront.record import interventions, saves, turn_file
from hexfront.record.verify import verify
from hexfront.server.matches import create_match
from hexfront.server.storage import store

RULE_TESTS = Path(__file__).parents[1] / "tests" / "games"
LONGEST_GAME = 20_000


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:16]


def looks(game: Game) -> dict[str, Any]:
    """The pieces and the log, as each side and a spectator get them."""
    viewers = (*game.sides, None)
    pieces = [sorted(f"{each.id}@{each.hex}" for each in game.scene(side).pieces) for side in viewers]
    return {
        "to_move": game.to_move,
        "actions": len(game.history()),
        "pieces": digest(pieces),
        "log": digest([[line.text for line in game.log(side)] for side in viewers]),
    }


def played_out(game: Game) -> Game:
    """To the end, by the player that does least."""
    game = game.copy()
    play_until(
        game, dict.fromkeys(game.sides, make_player("passive", game.rules, 1)), max_actions=LONGEST_GAME
    )
    return game


class _SometimesRandom:
    """`basic`, but one action in ten is random."""

    def __init__(self, game: Game, seed: int) -> None:
        self._basic, self._random = make_player("basic", game.rules, seed), Random(seed)

    def choose(self, seat: Seat) -> str:
        if self._random.random() < 0.1:
            return self._random.choice(seat.legal_actions())
        return self._basic.choose(seat)


def moments(name: str, seed: int, *, all_options: bool) -> Iterator[Game]:
    """A copy of a game after each of its actions."""
    options = {each.name: [*each.values][-1] for each in all_rules()[name].options if all_options}
    game = hexfront.new_game(name, options=options, seed=seed)
    return map(Game.copy, play_actions(game, dict.fromkeys(game.sides, _SometimesRandom(game, seed))))


def _is_honest(game: Game) -> bool:
    """Some tests change a state by hand."""
    try:
        game = saves.loads(saves.dumps(game))
        return verify(game).ok and played_out(game).result is not None
    except BadInput:
        return False


def _at_each_step() -> dict[str, Game]:
    seen: dict[str, list[Game]] = {}
    apply = Game.apply

    def note(game: Game) -> None:
        if game.rules.id in all_rules():
            *below, top = [step.__struct_config__.tag for step in game.world.steps] or ["the-end"]
            for name in (f"at-{top}", *(f"before-{tag}" for tag in below)):
                found = seen.setdefault(f"{game.rules.id}/{name}", [])
                if len(found) < 100:
                    found.append(game.copy())

    def noting(game: Game, *arguments: Any, **named: Any) -> None:
        if not game.history():
            note(game)
        apply(game, *arguments, **named)
        if game.setup.position is not None or len(game.history()) < 100:
            note(game)

    with patch.object(Game, "apply", noting):
        pytest.main(
            [str(RULE_TESTS), "-q", "-k", "not test_bots and not test_house_map and not test_manuals"]
        )
    for name in all_rules():
        for game in moments(name, 2, all_options=True):
            note(game)
    kept: dict[str, Game] = {}
    for name, found in sorted(seen.items()):  # "at" comes first, and its stack holds some of the others
        title, tag = name.replace("/before-", "/").split("/")
        held = (s for game in kept.values() if game.rules.id == title for s in game.world.steps)
        if all(step.__struct_config__.tag != tag for step in held):
            shortest_first = sorted(found, key=lambda game: len(game.history()) or LONGEST_GAME)
            if honest := next(filter(_is_honest, shortest_first), None):
                kept[name] = honest
    return kept


def _with_interventions(name: str) -> Game:
    game = next(game for game in moments(name, 3, all_options=False) if game.world.rolls and game.log(None))
    interventions.take_back(game, game.sides[0], max(0, len(game.history()) - 3))
    game.apply(game.legal_actions()[0])
    interventions.mark_restored(game)
    game = interventions.branched(game)
    game.apply(game.legal_actions()[-1])
    return game


def keep_saves(folder: Path) -> dict[str, Any]:
    games = _at_each_step()
    for name in all_rules():
        *_, games[f"{name}/whole"] = moments(name, 1, all_options=False)
        games[f"{name}/interventions"] = _with_interventions(name)
    _archive(folder / "saves.tar.xz", {name: saves.dumps(games[name]) for name in sorted(games)})
    return {name: looks(games[name]) for name in sorted(games)}


def keep_games_by_post(folder: Path) -> dict[str, Any]:
    """A database with one game of each title that awaits a reply, and the replies."""
    facts, replies = {}, {}
    with TemporaryDirectory() as data:
        with closing(store.Store(Path(data))) as stored:
            for name in all_rules():
                game = moments(name, 4, all_options=True)
                before = next(each for each in game if each.rules.turn(each.world) > 0)
                side = before.to_move or ""
                sent = next(each for each in game if each.to_move != side)
                reply = next(each for each in game if each.to_move == side)
                info, talk = create_match.with_separate_seats(sent, "post", side, "Väinö")
                stored.write_now(store.add(info, sent, talk))
                replies[name] = turn_file.write_turn(reply, sent.to_move or "")
                seat = {"token": info.match.token, "secret": info.seating.seats[side].secret}
                facts[name] = {**seat, "sent": looks(sent), "reply": looks(reply)}
        with closing(sqlite3.connect(Path(data, store.FILE_NAME))) as database:
            database.execute("VACUUM INTO ?", (str(whole := Path(data, "whole")),))
        _archive(folder / "by-post.tar.xz", {store.FILE_NAME: whole.read_bytes(), **replies})
    return facts


def _archive(path: Path, files: dict[str, bytes]) -> None:
    """In one stream, so that the saves' packs are stored once."""
    with lzma.open(path, "wb", preset=9) as stream, tarfile.open(fileobj=stream, mode="w") as archive:
        for name, data in files.items():
            (member := tarfile.TarInfo(name)).size = len(data)
            archive.addfile(member, BytesIO(data))


def unpacked(path: Path) -> dict[str, bytes]:
    with tarfile.open(path) as archive:
        return {each.name: file.read() for each in archive if (file := archive.extractfile(each))}
