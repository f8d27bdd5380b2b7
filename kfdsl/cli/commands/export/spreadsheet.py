"""kfdsl export csv, and kfdsl export xlsx"""

from pathlib import Path

import click

from kfdsl.cli.options import OutputFile, PackCommand, pack_option
from kfdsl.cli.output.terminal import say
from kfdsl.cli.pack_arguments import sound_pack
from kfdsl.spreadsheets.exporting import Format, all_tiles, changed_tiles, spreadsheet
from kfdsl.spreadsheets.replacing import check_replaceable
from kfdsl.support.spelling import counted
from kfdsl.yamlio.atomic_write import write_atomically


def _command(format: Format, summary: str) -> click.Command:
    help = f'{summary}\n\nIts headers are the keys of a tile. "kfdsl import" takes it back into a pack.'

    @click.command(format, cls=PackCommand, help=help)
    @click.option("-o", "--output", type=OutputFile(f".{format}"), required=True, help="The file to write.")
    @pack_option
    @click.option("--changed", is_flag=True, help="Only the tiles that the pack adds or changes.")
    @click.option("--force", is_flag=True, help="Replace the file, even if work in it is lost.")
    def command(output: Path, pack: str, changed: bool, force: bool) -> None:
        opened, _ = sound_pack(pack)
        if not force:
            check_replaceable(output, opened)
        ids = changed_tiles(opened) if changed else all_tiles(opened)
        write_atomically(output, spreadsheet(opened, ids, format))
        say(f"Wrote {output}, with {counted(len(ids), 'tile')}.")

    return command


csv = _command("csv", "A CSV file with a row for each tile.")
xlsx = _command("xlsx", "An Excel workbook with a row for each tile.")
