"""The finished games of a simulation, a line each, so that it can go on after any stop."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from hexfront import BadInput
from hexfront.lab.batch import Played, Run


class _Heading(Struct):
    hexfront_progress: Literal[1]
    fixtures: list[str]  # the digest of each batch's


class ProgressFile:
    def __init__(self, path: Path, runs: Sequence[Run]) -> None:
        """Give the runs the games that the file holds, or else start it with the games that they have."""
        self._path, self._runs = path, list(runs)
        heading = _Heading(1, [run.fixture.digest() for run in runs])
        try:
            data = path.read_bytes() if path.exists() else b""
            if data:
                self._take_up(data, heading)
            else:
                games = [(index, played) for index, run in enumerate(runs) for played in run.played.values()]
                path.write_bytes(msgspec.json.Encoder().encode_lines([heading, *games]))
        except OSError as error:
            raise BadInput(f"Cannot keep progress in {path}: {error.strerror}.") from None

    def add(self, run: Run, played: Played) -> None:
        try:
            with self._path.open("ab") as file:
                file.write(msgspec.json.encode((self._runs.index(run), played)) + b"\n")
        except OSError as error:
            raise BadInput(f"Cannot keep progress in {self._path}: {error.strerror}.") from None

    def _take_up(self, data: bytes, heading: _Heading) -> None:
        *lines, cut_off = data.split(b"\n")
        try:
            found = msgspec.json.decode(lines[0], type=_Heading)
        except (ValueError, IndexError, msgspec.DecodeError):
            raise BadInput(f"{self._path} is not a progress file of hexfront simulate.") from None
        if found != heading:
            raise BadInput(
                f"{self._path} is from another simulation. The game, rules, scenario, options, pack, "
                "players, --swap, --seed and any comparison must be the same."
            )
        for number, line in enumerate(lines[1:], 2):
            try:
                index, played = msgspec.json.decode(line, type=tuple[int, Played])
            except (ValueError, msgspec.DecodeError) as error:
                raise BadInput(f"{self._path} is damaged at line {number}: {error}.") from None
            if index not in range(len(self._runs)) or not _fits(played, self._runs[index]):
                raise BadInput(f"{self._path} is damaged at line {number}: it is no game of this batch.")
            self._runs[index].played[played.number] = played
        if cut_off:  # by a kill during a write: that game is played again
            with self._path.open("r+b") as file:
                file.truncate(len(data) - len(cut_off))


def _fits(played: Played, run: Run) -> bool:
    by_side = [played.players, played.losses, *(d for t in played.course for d in (t.ground, t.losses))]
    return (
        played.number >= 1
        and all(tuple(each) == run.sides for each in by_side)
        and set(played.players.values()) == set(run.batch.players)
        and (played.result is None) != (played.failure is None)
        and (played.result is None or played.result.winner in (None, *run.sides))
    )
