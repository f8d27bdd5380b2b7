"""kfdsl studio"""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from kfdsl.cli.options import PackCommand, pack_option
from kfdsl.cli.report import harmless


@click.command("studio", cls=PackCommand)
@pack_option
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="Default: the first free one from 8640."
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
def command(pack: str, port: int | None, no_browser: bool) -> None:
    """Edit tiles and play games in the browser.

    The page is served to this computer alone, and needs no internet. Edits to a shipped pack are saved as a
    variant of it in the current folder.
    """
    from kfdsl.studio.premises import Premises
    from kfdsl.studio.serving import listen, server

    premises = Premises.of(pack, Path())
    with listen(port) as listener:
        studio = server(premises, listener)
        address = "http://{}:{}/".format(*listener.getsockname())
        click.echo(f"The studio is at {address}")
        variant = f", your variant of {premises.shipped}" if premises.shipped else ""
        click.echo(harmless(f"Edits are saved to {premises.pack}{variant}."), err=True)
        click.echo(harmless(f"Games and unsaved edits are kept in {premises.saves}. Ctrl-C stops."), err=True)
        if not no_browser:
            # A text browser would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            studio.run([listener])
