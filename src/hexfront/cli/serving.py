"""`hexfront serve`."""

import contextlib
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8739, or a free one if that is busy.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where games are kept. By default, your data folder.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the table in your browser.")] = True,
) -> None:
    """Start the server and open the table."""
    # Imported here, so that the other commands start quickly.
    from platformdirs import user_data_path

    from hexfront.server.listen import Server

    folder = data or user_data_path("hexfront", appauthor=False)

    def announce(url: str) -> None:
        print(f"hexfront is at {url}\nGames are kept in {folder}\nPress Ctrl-C to stop.", flush=True)
        if not (host.startswith("127.") or host in ("localhost", "::1")):
            typer.echo("Anyone who can reach this port can open, play and delete every game.", err=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    with contextlib.suppress(KeyboardInterrupt):
        Server(folder, host, port, announce).run()
