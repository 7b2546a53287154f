"""Whether the review's winning chances come true in saved games: `python -m tools.calibration DIR...`.

Make the games with `hexfront simulate --save-dir DIR`, on seeds that were not used in tuning. Give games of
one title at a time. Positions of one game are much alike, so trust a row by its games, not its positions.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import hexfront
from hexfront.ai.evaluator import Evaluator
from hexfront.ai.played_stages import played_stages
from hexfront.ai.weights import shipped_weights


class Rated(NamedTuple):
    """The start of a stage, as the side to move sees it. A draw counts as half a win."""

    game: int
    side: str
    chance: float
    next_chance: float  # as the stage ended
    score: float


def rated_positions(games: Iterable[hexfront.Game]) -> Iterator[Rated]:
    for number, game in enumerate(games):
        if game.result is None:
            continue
        evaluator, chance = Evaluator(game.rules, shipped_weights(game.rules, game.setup.scenario)), None
        for stage in played_stages(game):
            before = evaluator.chance(stage.start) if chance is None else chance
            chance, side = evaluator.chance(stage.end), (stage.planned or stage.actions[0]).entry.side
            own = (before, chance) if side == game.sides[0] else (1 - before, 1 - chance)
            score = 0.5 if game.result.winner is None else float(game.result.winner == side)
            yield Rated(number, side, *own, score)


def report(positions: Sequence[Rated]) -> Iterator[str]:
    for side in sorted({each.side for each in positions}):
        own, bins = [each for each in positions if each.side == side], defaultdict[int, list[Rated]](list)
        for each in own:
            bins[min(4, int(each.chance * 5))].append(each)
        drift = fmean(each.next_chance - each.chance for each in own)
        yield f"To move: {side}. Mean change over its own stage: {100 * drift:+.1f} points."
        yield "    Rated  Mean   Won  Positions  Games"
        for number, found in sorted(bins.items()):
            rated, won = fmean(each.chance for each in found), fmean(each.score for each in found)
            games, span = len({each.game for each in found}), f"{20 * number}-{20 * number + 20}%"
            yield f"{span:>9} {rated:5.0%} {won:5.0%} {len(found):10} {games:6}"


if __name__ == "__main__":
    if not (files := [file for folder in sys.argv[1:] for file in sorted(Path(folder).glob("*.json"))]):
        sys.exit("Name a folder of saved games.")
    print(*report(list(rated_positions(map(hexfront.load, files)))), sep="\n")
