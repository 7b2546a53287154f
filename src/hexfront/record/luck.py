"""Each side's luck against the expected, over its own public rolls that have not been taken back."""

from collections.abc import Iterable
from math import sqrt

from msgspec import Struct

from hexfront.record.game import Game
from hexfront.record.interventions import in_force
from hexfront.view.scene import LogLine

_DEVIATIONS = 1.96  # fair dice stay within so many in 19 games of 20


class LuckPoint(Struct, frozen=True):
    text: str  # the roll's line in the log
    roll: int
    luck: float  # from -1 to 1: the chance of a worse roll, less the chance of a better one
    total: float  # up to and with this roll; fair dice give 0 on average
    normal: float  # the normal range of the total is this much either way


class SideLuck(Struct, frozen=True):
    side: str
    points: tuple[LuckPoint, ...]
    summary: str


def luck_of(game: Game) -> tuple[SideLuck, ...]:
    lines = [*game.opening, *(line for _, entry in in_force(game) for line in entry.lines)]
    public = [line for line in lines if line.luck and line.only is None]
    return tuple(_tally(side, public) for side in game.sides)


def _tally(side: str, lines: Iterable[LogLine]) -> SideLuck:
    points, total, variance = [], 0.0, 0.0
    for line in lines:
        # A roll with no variance would have come to the same on every face.
        if (luck := line.luck) and luck.side == side and luck.variance > 0 and line.roll is not None:
            total, variance = total + luck.edge, variance + luck.variance
            figures = (round(each, 3) + 0.0 for each in (luck.edge, total, _DEVIATIONS * sqrt(variance)))
            points.append(LuckPoint(line.text, line.roll, *figures))
    return SideLuck(side, tuple(points), _summary(points))


def _summary(points: list[LuckPoint]) -> str:
    if not points:
        return "No rolls yet."
    last, rolls = points[-1], f"{len(points):,} roll{'s' if len(points) > 1 else ''}"
    band = f"the normal range of ±{last.normal:.1f}"
    if abs(last.total) <= last.normal:
        return f"{last.total:+.1f} after {rolls}: within {band}."
    verdict = "luckier" if last.total > 0 else "unluckier"
    return f"{last.total:+.1f} after {rolls}: {verdict} than {band}, which fair dice leave 1 time in 20."
