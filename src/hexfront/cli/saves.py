"""`hexfront verify` and `hexfront show`."""

from pathlib import Path
from typing import Annotated

import typer

import hexfront
from hexfront.cli.output import AsJson, print_json
from hexfront.cli.text_map import draw_map
from hexfront.record import saves, turn_file
from hexfront.record.verify import Verdict
from hexfront.record.verify import verify as verified
from hexfront.view.scene import LogLine

Save = Annotated[Path, typer.Argument(metavar="SAVE", help="A saved game.")]


def verify(
    save: Save,
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The dice commitment that was shown when the game began."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play a save's actions through the rules again. Fails unless every action and roll agrees."""
    try:
        verdict = verified(hexfront.load(save), commitment)
    except saves.AlteredSave as error:
        verdict = Verdict("altered", str(error))
    if as_json:
        print_json(verdict)
    else:
        print(verdict.message)
    if not verdict.ok:
        raise typer.Exit(1)


def show(
    save: Save,
    as_map: Annotated[bool, typer.Option("--map", help="Draw the map in place of the log.")] = False,
    side: Annotated[str | None, typer.Option(help="Also show what only this side may see.")] = None,
) -> None:
    """Print a save's log, or draw its map."""
    game, is_running_turn_file = saves.read_file(save, turn_file.read_any)
    if is_running_turn_file and side is not None:
        # Both players hold the file, and either could name the other's side.
        typer.echo("This is the turn file of a running game, so only what both sides see is shown.", err=True)
        side = None
    view = game.table_view(side)
    print(f"{game.rules.title}: {view.scene.phase}")
    if as_map:
        print(draw_map(game.sheet(), view.scene))
    else:
        for line in game.log(side):
            print(_log_text(line))
    print(f"\n{view.prompt.text}")


def _log_text(line: LogLine) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in line.text)  # no terminal codes
    if line.section:
        text += f" ({line.section})"
    return f"\n{text}" if line.kind == "heading" else f"  {text}"
