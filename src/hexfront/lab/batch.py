"""A batch of games: its settings, and its results."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

import hexfront
from hexfront import BadInput, Game
from hexfront.engine.dice import Dice
from hexfront.engine.pack import Pack
from hexfront.engine.registry import rules_for
from hexfront.engine.setup import Setup
from hexfront.lab import code_digests
from hexfront.lab.players import player_maker
from hexfront.lab.turn_history import Turn
from hexfront.record.start import start_game
from hexfront.view.scene import Result

FAILED_GAMES = Path("failed-games")


class Batch(Struct, frozen=True):
    game: str
    players: tuple[str, ...] = ("basic", "basic")  # in the order of the sides
    games: int = 1
    seed: int = 0
    swap: bool = False  # every second game, the players change sides
    scenario: str | None = None
    options: dict[str, str] = {}
    pack: Path | None = None
    save_dir: Path | None = None  # with none, only failed games are saved
    variant: str = ""  # a word in the names of its saves, to tell it from a batch that it is compared with

    def save_path(self, number: int, failed: bool) -> Path:
        words = (self.game, self.variant, str(self.seed), f"{number:04d}", "failed" if failed else "")
        return (self.save_dir or FAILED_GAMES) / f"{'-'.join(filter(None, words))}.json"


class BatchSpec(Struct, frozen=True):
    """All that decides a batch's games. It names no path, so that another machine can play them."""

    setup: Setup
    revision: int  # of the rules
    pack: Pack
    players: tuple[str, ...]
    seed: int
    swap: bool

    @classmethod
    def of(cls, batch: Batch) -> "BatchSpec":
        """Bad input is raised here, at once, so that it is not counted as failed games."""
        game = hexfront.new_game(batch.game, batch.scenario, batch.options, batch.seed, batch.pack)
        if len(batch.players) != len(game.sides):
            raise BadInput(
                f"Name one player for each side ({', '.join(game.sides)}), as in basic,random. "
                f"{len(batch.players)} given."
            )
        with code_digests.watching(batch.players):
            for name in batch.players:
                player_maker(name, game.rules)
        return cls(game.setup, game.revision, game.pack, batch.players, batch.seed, batch.swap)

    def digest(self) -> str:
        return sha256(msgspec.json.encode(self, order="deterministic")).hexdigest()

    def new_game(self, seed: int) -> Game:
        return start_game(rules_for(self.setup.game), self.setup, self.pack, Dice.seeded(seed))


class Failure(Struct, frozen=True):
    game: int  # its number in the batch, from 1
    message: str


class Played(Struct, frozen=True):
    number: int
    players: dict[str, str]  # by side
    actions: int
    turns: int
    losses: dict[str, int]  # by side
    result: Result | None
    failure: Failure | None
    by_turn: tuple[Turn, ...]  # empty for all but a batch's first games


class Report(Struct, frozen=True):
    games: int
    errors: int
    draws: int
    wins: dict[str, int]
    wins_by_player: dict[str, int]
    levels: dict[str, dict[str, int]]  # each side's wins, by level of victory
    actions: int
    failures: tuple[Failure, ...]


class Run:
    """A batch, checked, with the games that have been played so far."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.spec = BatchSpec.of(batch)
        self.rules = rules_for(batch.game)
        self.sides = tuple(side.id for side in self.rules.sides)
        self.played: dict[int, Played] = {}
        # Taken at once: the files may be edited while the batch is played.
        self.hexfront_digest = code_digests.digest_of_hexfront(self.rules)
        self.player_digests = {name: code_digests.digest_of_player(name) for name in batch.players}
        self.files: dict[str, str] = {}  # the digest of each that the players have used
        self.note_files(code_digests.used_by(batch.players))

    def note_files(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self.files and (digest := code_digests.digest_of_file(name)):
                self.files[name] = digest

    def games(self) -> list[Played]:
        return [self.played[number] for number in sorted(self.played) if number <= self.batch.games]

    def unplayed(self) -> list[int]:
        return [number for number in range(1, self.batch.games + 1) if number not in self.played]

    def report(self) -> Report:
        games = self.games()
        levels: dict[str, Counter[str]] = {side: Counter() for side in self.sides}
        wins_by_player = dict.fromkeys(self.batch.players, 0)
        for played in games:
            if played.result is not None and (winner := played.result.winner) is not None:
                levels[winner][played.result.level] += 1
                wins_by_player[played.players[winner]] += 1
        failures = tuple(played.failure for played in games if played.failure)
        return Report(
            games=len(games),
            errors=len(failures),
            draws=sum(played.result is not None and played.result.winner is None for played in games),
            wins={side: counts.total() for side, counts in levels.items()},
            wins_by_player=wins_by_player,
            levels={side: dict(sorted(counts.items())) for side, counts in levels.items()},
            actions=sum(played.actions for played in games),
            failures=failures,
        )
