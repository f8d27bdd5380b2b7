"""kfdsl export pack"""

from pathlib import Path

import click

from kfdsl.cli.options import OutputFile, PackCommand, pack_option
from kfdsl.cli.output.terminal import say
from kfdsl.packs.archive import SUFFIX
from kfdsl.packs.load import open_pack
from kfdsl.packs.tools.packing import packed
from kfdsl.yamlio.outputs import write_outputs


@click.command("pack", cls=PackCommand)
@click.option("-o", "--output", type=OutputFile(SUFFIX), required=True, help="The file to write.")
@pack_option
def pack(output: Path, pack: str) -> None:
    """One file to send, with the pack's own parents, art and font.

    Every command takes it as a pack, and the studio opens a copy.
    """
    write_outputs({output: packed(open_pack(pack))})
    say(f"Wrote {output}.")
