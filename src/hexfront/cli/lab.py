"""`hexfront simulate` and `hexfront bench`."""

import platform
import sys
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

from hexfront import BadInput
from hexfront.cli.output import AsJson, GameId, print_json, print_table
from hexfront.core.errors import quoted
from hexfront.core.registry import all_rules
from hexfront.lab import benchmark, simulation

MAX_GAMES = 1_000_000
MAX_JOBS = 61  # the most that Windows can wait for


def simulate(
    game: GameId,
    scenario: Annotated[str | None, typer.Option(help="By default, the game's first.")] = None,
    option: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="May be repeated.")] = None,
    players: Annotated[str, typer.Option(metavar="A,B", help="A takes the first side.")] = "basic,basic",
    swap: Annotated[bool, typer.Option("--swap", help="Change sides every second game.")] = False,
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="How many games to play.")] = 1,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    jobs: Annotated[int, typer.Option(min=1, help="How many processes to play in.")] = 1,
    pack: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Files in place of the house ones.")
    ] = None,
    save_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="Save every game here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play whole games between computer players. Fails if any game ends in an error."""
    names = tuple(name.strip() for name in players.split(","))
    batch = simulation.Batch(game, names, games, seed, swap, scenario, _options(option or []), pack, save_dir)
    start = perf_counter()
    with typer.progressbar(length=games, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        report = simulation.simulate(batch, min(jobs, MAX_JOBS), lambda: bar.update(1))
    if as_json:
        print_json(report)
    else:
        _print_report(report)
    # The time stays out of the JSON, which depends on the seed alone.
    totals = f"Games: {report.games:,}. Draws: {report.draws:,}. Errors: {report.errors:,}."
    typer.echo(f"{totals} {report.actions:,} actions in {perf_counter() - start:.1f} s.", err=as_json)
    for failure in report.failures[:10]:
        typer.echo(f"Game {failure.game}: {failure.message}", err=True)
    if report.errors:
        raise typer.Exit(1)


def _options(settings: list[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for setting in settings:
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise BadInput(f"--option takes NAME=VALUE, not {quoted(setting)}.")
        if options.setdefault(name, value) != value:
            raise BadInput(f"The option {quoted(name)} is given two values.")
    return options


def _print_report(report: simulation.Report) -> None:
    def row(name: str, wins: int) -> tuple[object, ...]:
        return name, wins, f"{wins / report.games:.1%}"

    levels = {
        side: ", ".join(f"{level} {count}" for level, count in counts.items())
        for side, counts in report.levels.items()
    }
    print_table(
        ("Side", "Wins", "Share", "Levels"), [(*row(s, n), levels[s]) for s, n in report.wins.items()]
    )
    print()
    print_table(("Player", "Wins", "Share"), [row(*item) for item in report.wins_by_player.items()])
    print()


def bench(
    games: Annotated[
        int, typer.Option(min=1, max=MAX_GAMES, help="How many games of each kind to time.")
    ] = 5,
    as_json: AsJson = False,
) -> None:
    """Time the engine on this machine."""
    figures = [benchmark.measure(game, games) for game in all_rules()]
    machine = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    if as_json:
        print_json({"machine": machine, "games": figures})
        return
    print(machine)
    for each in figures:
        rows = [
            ("List, pick and apply a random action", f"{each.microseconds_per_action} µs"),
            ("A whole game of basic against itself", f"{each.seconds_per_basic_game} s"),
            ("Copy a game", f"{each.microseconds_per_copy} µs"),
            ("Copy its state", f"{each.microseconds_per_state_copy} µs"),
        ]
        print_table((each.game, "Mean"), rows)
