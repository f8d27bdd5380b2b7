"""kfdsl studio"""

import secrets
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from click.core import ParameterSource

from kfdsl.cli.options import PackCommand, Whole, pack_option
from kfdsl.cli.output.terminal import remark
from kfdsl.support.diagnostics import KfdslError


@click.command("studio", cls=PackCommand)
@pack_option
@click.option(
    "--port", type=Whole(0, 65535), help="The port to serve it on.  [default: the first free one from 8640]"
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
def command(pack: str, port: int | None, no_browser: bool) -> None:
    """Edit a pack and play games in the browser.

    The page is served to this computer alone, opens only by the link that is printed, and needs no internet.
    Without --pack, it offers to make a pack in the current folder, or to open one there. Edits to a shipped
    pack are saved as a variant of it, and a .kfpack file is opened as a copy in the current folder.
    """
    from kfdsl.host.from_studio import StudioHost
    from kfdsl.packs.archive import copy_into, is_archive, read_archive
    from kfdsl.studio.serving import server
    from kfdsl.studio.workspace import Workspace
    from kfdsl.web.listening import listen

    if is_archive(file := Path(pack).expanduser()):
        pack = str(copy_into(Path(), file.name, read_archive(file)))
    workspace = Workspace.of(pack, Path())
    is_named = click.get_current_context().get_parameter_source("pack") is not ParameterSource.DEFAULT
    workspace.is_chosen = is_named or workspace.shipped is None
    try:
        listener = listen(port)
    except KfdslError as error:
        raise click.UsageError(str(error)) from None
    with listener:
        key = secrets.token_hex(24)
        studio = server(workspace, listener, key, StudioHost())
        address = "http://{}:{}/#key={}".format(*listener.getsockname(), key)
        click.echo(f"The studio is at {address}")
        variant = f", your variant of {workspace.shipped}" if workspace.shipped else ""
        if workspace.is_chosen:
            remark(f"Edits are saved to {workspace.pack}{variant}.")
            remark(f"Games and unsaved edits are kept in {workspace.saves}. Ctrl-C stops.")
        else:
            remark(f"Make or open a pack there, or else edits go to {workspace.pack}{variant}. Ctrl-C stops.")
        if not no_browser:
            _open_in_browser(address)
        with suppress(KeyboardInterrupt):
            studio.run([listener])


def _open_in_browser(address: str) -> None:
    """Open the address through a private file, as every account can read a browser's command line."""
    folder = click.get_current_context().with_resource(TemporaryDirectory(prefix="kfdsl-"))
    page = Path(folder, "studio.html")
    page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={address}">', "utf-8")
    # A text browser would not return until it is closed.
    threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
