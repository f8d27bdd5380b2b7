"""kfdsl playtests"""

from dataclasses import replace
from pathlib import Path

import click

from kfdsl.cli.options import SEED, OutputFile, Whole, json_option
from kfdsl.cli.output.report_files import ReportFiles
from kfdsl.cli.output.study import print_prose, print_section, report_console
from kfdsl.cli.output.terminal import print_json, remark, say, stdout_kept_for
from kfdsl.cli.seating import one_bot_of, one_bot_option
from kfdsl.cli.statuses import BAD_CONTENT, INTERRUPTED
from kfdsl.cli.study_options import play_with_progress_bar, stop_on_signals, workers_option
from kfdsl.lab.playtests import exports
from kfdsl.lab.playtests.findings import Playtests, read_playtests
from kfdsl.lab.playtests.folder import Status
from kfdsl.lab.playtests.sections import left_out, preamble, remark_heading, tables
from kfdsl.lab.study import LEAST_GAMES, MOST_GAMES, Study
from kfdsl.support.diagnostics import PackError


@click.command("playtests")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--games",
    type=Whole(0, MOST_GAMES),
    default=Study.games,
    show_default=True,
    help="How many games the bots play of each pack and number of players, or 0 for none.",
)
@one_bot_option
@click.option("--seed", type=SEED, default=Study.seed, show_default=True, help="For the bots' games.")
@workers_option
@json_option
@click.option("--csv", type=OutputFile(".csv"), help="Also write every figure and remark to this file.")
@click.option("--html", type=OutputFile(".html", ".htm"), help="Also write a report to this file.")
def command(
    folder: Path,
    games: int,
    seats: str,
    seed: int,
    workers: int | None,
    as_json: bool,
    csv: Path | None,
    html: Path | None,
) -> None:
    """Read the saved games in a folder: their figures and remarks.

    Bots play the same packs, and their figures stand beside the people's. Ctrl-C stops the bots, and reports
    the games that they have finished.
    """
    if 0 < games < LEAST_GAMES:
        raise click.UsageError(f"--games is 0 for no bots, or at least {LEAST_GAMES}")
    bot, files = one_bot_of(seats), ReportFiles(csv, html)
    playtests = read_playtests(folder)
    with stdout_kept_for(as_json), stop_on_signals() as stop:
        if games:
            sets = [
                each.beside(play_with_progress_bar(each.study(games, bot, seed), stop, workers, None))
                for each in playtests.sets
            ]
            playtests = replace(playtests, sets=sets)
        # The files come first, as the terminal or a reader such as `head` may have gone by now.
        _write_files(files, playtests)
    try:
        if as_json:
            print_json(exports.as_json(playtests))
        else:
            _print(playtests)
    finally:
        for line in files.remarks:
            remark(line)
    if files.errors:
        raise PackError(files.errors)
    if stop.is_set() or _falls_short(playtests):
        raise SystemExit(INTERRUPTED if stop.is_set() else BAD_CONTENT)


def _falls_short(playtests: Playtests) -> bool:
    studies = [each.bots for each in playtests.sets if each.bots]
    return (
        not any(file.game for file in playtests.files)
        or any(file.status in (Status.DAMAGED, Status.NEWER) for file in playtests.files)
        or any(study.cut_short or study.failed for study in studies)
    )


def _write_files(files: ReportFiles, playtests: Playtests) -> None:
    if files.csv:
        files.write(files.csv, exports.as_csv(playtests), "utf-8-sig")
    if files.html:
        from kfdsl.lab.playtests.html import as_html

        files.write(files.html, as_html(playtests))


def _print(playtests: Playtests) -> None:
    """Print the report. New tiles, remarks and caveats come last, where they stay on the screen."""
    console = report_console()
    for games in playtests.sets:
        print_prose(console, games.name, "bold underline")
        for section in tables(playtests, games, own_last=True):
            print_section(console, section)
        console.print()
    for file, each in playtests.remarks:
        print_prose(console, f"{remark_heading(playtests, file, each)}:", "bold")
        for line in each.text.splitlines():
            print_prose(console, f"> {line}")
        say(each.command)  # never wrapped, so that it can be copied
        console.print()
    if lines := left_out(playtests):
        print_prose(console, "Not counted", "bold")
        for line in lines:
            print_prose(console, line)
        console.print()
    for line in preamble(playtests):
        print_prose(console, line)
