"""`hexfront backup` and `hexfront restore`."""

from pathlib import Path
from typing import Annotated

import typer

from hexfront.cli.serving import Data, data_folder

File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.")]


def backup(file: File, data: Data = None) -> None:
    """Copy all games to one file. The server may be running."""
    from hexfront.server.backups import back_up

    print(f"Backed up {_games(back_up(data_folder(data), file))} to {file}")


def restore(
    file: File,
    data: Data = None,
    game: Annotated[
        list[str] | None,
        typer.Option(metavar="TOKEN", help="Only this game, as its address names it. May be repeated."),
    ] = None,
) -> None:
    """Put games back as a backup has them, and tell their players. The server may be running."""
    from hexfront.server import backups

    done = backups.restore(data_folder(data), file, game or ())
    print(f"Restored {_games(len(done.restored))}; {len(done.unchanged):,} had not changed.")
    if done.safety_copy:
        print(f"The games as they were before are in {done.safety_copy}")
    for token, cause in done.failed.items():
        typer.echo(f"Game {token} could not be restored. {cause}", err=True)
    if done.failed:
        raise typer.Exit(1)


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"
