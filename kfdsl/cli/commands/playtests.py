"""kfdsl playtests"""

from contextlib import suppress
from pathlib import Path
from threading import Event

import click
from rich.console import Console

from kfdsl.cli.options import SEED, OutputFile, Whole, json_option
from kfdsl.cli.output.report_files import ReportFiles
from kfdsl.cli.output.study import print_prose, print_section, report_console
from kfdsl.cli.output.terminal import print_json, remark, say, stdout_kept_for
from kfdsl.cli.seating import one_bot_of, one_bot_option
from kfdsl.cli.statuses import BAD_CONTENT, INTERRUPTED
from kfdsl.cli.study_options import play_with_progress_bar, stop_on_signals, workers_option
from kfdsl.lab.executors import open_executor
from kfdsl.lab.executors.work import Stopped, finish
from kfdsl.lab.playtests import exports, sections
from kfdsl.lab.playtests.blocks import GameEntry, other_remarks, tile_blocks
from kfdsl.lab.playtests.findings import Playtests, read_playtests
from kfdsl.lab.playtests.folder import Status
from kfdsl.lab.playtests.judging import TileToJudge, judge, recall_answers
from kfdsl.lab.report.tables import ReportSection
from kfdsl.lab.study import LEAST_GAMES, MOST_GAMES, Study
from kfdsl.support.diagnostics import KfdslError, PackError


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
    """Say from saved games how your tiles did, and how they felt.

    Bots play the same packs and judge those tiles, and their figures stand beside the people's. Ctrl-C stops
    the bots, and reports what they have finished.
    """
    if 0 < games < LEAST_GAMES:
        raise click.UsageError(f"--games is 0 for no bots, or at least {LEAST_GAMES}")
    bot, files = one_bot_of(seats), ReportFiles(csv, html)
    playtests = read_playtests(folder)
    with stdout_kept_for(as_json), stop_on_signals() as stop:
        for each in playtests.sets if games else ():
            each.bots = play_with_progress_bar(each.study(games, bot, seed), stop, workers, None)
        unanswered = recall_answers(playtests)
        if games and unanswered and (html or not as_json):
            _judge(unanswered, stop, workers)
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


def _judge(tiles: list[TileToJudge], stop: Event, workers: int | None) -> None:
    with open_executor(workers) as executor, suppress(Stopped):
        for number, each in enumerate(tiles, 1):
            name = f"{each.tile.name} of {each.version.name}"
            remark(f"Judging {name} ({number} of {len(tiles)}). Ctrl-C reports without it.")
            try:
                finish(judge(each, lambda doing, games: None), executor, stop)
            except KfdslError as error:  # a worker's, which `finish` does not hand to the work
                each.note_failure(error)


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
        from kfdsl.render import tile_svg

        files.write(files.html, as_html(playtests, tile_svg))


def _print(playtests: Playtests) -> None:
    """Print the report. The long tables of the decks would push the tiles' blocks off the screen."""
    console, blocks = report_console(), tile_blocks(playtests)
    print_prose(console, sections.extent(playtests))
    for column in (column for block in blocks for column in block):
        console.print()
        print_prose(console, f"{column.tile.name} ({column.version.name})", "bold underline")
        for line in (*column.english, f"Players: {column.felt}.", f"Judge: {column.judged}"):
            print_prose(console, line)
        _print_games(console, column.games)
    if remarks := other_remarks(playtests):
        print_section(console, ReportSection("Other remarks" if blocks else "Remarks", "", [], []))
        _print_games(console, remarks)
    for section in sections.totals(playtests):
        print_section(console, section)
    for games in () if blocks else playtests.sets:
        for section in sections.details(games):
            print_section(console, section._replace(title=f"{section.title} ({games.name})"))
    for section in sections.notes(playtests):
        print_section(console, section)
    if blocks:
        print_prose(console, "For the figures of seats and decks, add --html or --csv.")


def _print_games(console: Console, entries: list[GameEntry]) -> None:
    for entry in entries:
        print_prose(console, f"  {entry.file}: {entry.scores}", "bold")
        for line in entry.lines:
            print_prose(console, f"    {line}")
        for heading, each in entry.remarks:
            print_prose(console, f"    {heading}:")
            print_prose(console, f"      > {each.text}")
            say(f"      {each.command}")  # never wrapped, so that it can be copied
