"""kfdsl simulate"""

from typing import Any

import click

from kfdsl.cli.options import PackCommand, pack_option, set_option
from kfdsl.cli.seating import feature_option
from kfdsl.cli.study_options import play_and_report, study_options
from kfdsl.lab.study import sweep


@click.command("simulate", cls=PackCommand)
@pack_option
@set_option
@feature_option
@study_options
def command(pack: str, settings: tuple[str, ...], **options: Any) -> None:
    """Let bots play, and describe the scores, the seats and each tile.

    A range in --set sweeps it: keythedral.score=8..16 plays each value on the same seeds, and 8..16:4 every
    fourth. Ctrl-C stops, and reports the games that have finished.
    """
    play_and_report(sweep(pack, pack, settings), **options)
