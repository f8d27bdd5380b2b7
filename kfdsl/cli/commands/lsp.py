"""kfdsl lsp"""

import click


@click.command("lsp")
@click.option(
    "--stdio", is_flag=True, hidden=True, expose_value=False, help="Some editors pass this unasked."
)
def command() -> None:
    """Help your editor to show mistakes while you type.

    Your editor starts this itself, and talks the Language Server Protocol on standard input and output.
    """
    from kfdsl.lsp.server import server

    server.start_io()
