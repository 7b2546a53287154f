"""What the commands print with."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec
import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]
GameId = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, as `hexfront games` lists it.")]


def print_json(data: object) -> None:
    # In ASCII, so that it survives any terminal's encoding.
    print(json.dumps(msgspec.to_builtins(data), indent=2))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    Console(markup=False, highlight=False, emoji=False).print(table)
