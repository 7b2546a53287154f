"""`hexfront tune`."""

from pathlib import Path
from typing import Annotated

import msgspec
import typer

from hexfront import BadInput
from hexfront.ai.weights import shipped_weights, strategy_of, weights_json
from hexfront.cli.output import GameId
from hexfront.cores import cores
from hexfront.decoding import decode
from hexfront.engine.registry import rules_for
from hexfront.engine.strategy import Weights
from hexfront.files import Kind, check_writable, write_whole
from hexfront.lab import tuning
from hexfront.lab.batch import Batch, BatchSpec
from hexfront.lab.parallel.processes import MAX_JOBS

WEIGHTS_FILE = Kind("a file of weights", rb'(?s)\A\W*?\{.*?"(objectives|features)"\s*:')


def tune(
    game: GameId,
    out: Annotated[
        Path,
        typer.Argument(
            metavar="FILE.json", help="Written after each round. If it exists, tuning goes on from it."
        ),
    ],
    scenario: Annotated[str | None, typer.Option(help="By default, the game's first.")] = None,
    pack: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A folder, workbook or zip of your own tables.")
    ] = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games to play.")] = 360,
    effort: Annotated[
        float, typer.Option(min=0, max=1, help="How much both sides search, as N in strong:N.")
    ] = 0,
    seed: Annotated[int, typer.Option(help="The same seed gives the same weights.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="By default, one process for each core.")] = None,
    afresh: Annotated[bool, typer.Option("--afresh", help="Start with no weights.")] = False,
) -> None:
    """Tune the player `strong` by self-play."""
    rules = rules_for(game)
    strategy_of(rules)
    if not 0 <= effort <= 1:
        raise BadInput("--effort takes a number from 0 to 1.")
    spec = BatchSpec.of(Batch(game, seed=seed, scenario=scenario, pack=pack))
    check_writable(out, WEIGHTS_FILE if afresh else None)  # else it is read below
    weights = Weights() if afresh else shipped_weights(rules, spec.setup.scenario)
    if out.exists() and not afresh:
        try:
            weights = msgspec.json.decode(decode(out.read_bytes(), "The file"), type=Weights)
        except (OSError, ValueError, msgspec.MsgspecError) as error:
            raise BadInput(f"{out} does not hold weights for {rules.title}: {error}") from None
    for done in tuning.tune(spec, weights, games, effort, min(jobs or cores(), MAX_JOBS)):
        write_whole(weights_json(done.weights), out)
        score = "no game yet" if done.against_others is None else f"{done.against_others:.0%}"
        typer.echo(f"{done.games:,} of {games:,} games. Its score against the other players: {score}.")
