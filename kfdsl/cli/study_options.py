"""What the commands that let bots play share: their options, the progress bar, Ctrl-C and the output."""

import logging
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from kfdsl.cli.options import SEED, OutputFile, Whole, json_option
from kfdsl.cli.output.report_files import ReportFiles
from kfdsl.cli.output.terminal import print_json, remark, stdout_kept_for
from kfdsl.cli.seating import BOT_CHOICES, player_count, players_option, seats_of
from kfdsl.cli.statuses import BAD_CONTENT, INTERRUPTED
from kfdsl.lab.report import exports
from kfdsl.lab.run.running import run_study
from kfdsl.lab.stats.findings import Findings
from kfdsl.lab.study import LEAST_GAMES, MOST_GAMES, Study, Variant
from kfdsl.runner.runner import USUAL_BOT
from kfdsl.support.diagnostics import PackError

if TYPE_CHECKING:
    from rich.progress import Progress, ProgressColumn

_MOST_WORKERS = 512
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
seed_option = click.option(
    "--seed", type=SEED, default=Study.seed, show_default=True, help="The same seed gives the same results."
)
workers_option = click.option(
    "--workers",
    type=Whole(1, _MOST_WORKERS),
    help="How many games are played at once.  [default: one for each core]",
)
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."
)
_OPTIONS = (
    click.option(
        "--games",
        type=Whole(LEAST_GAMES, MOST_GAMES),
        default=Study.games,
        show_default=True,
        help="How many games of each variant.",
    ),
    players_option,
    click.option(
        "--seats",
        default=USUAL_BOT,
        show_default=True,
        metavar="SEAT,...",
        help=f"One for all, or one for each: {BOT_CHOICES}.",
    ),
    seed_option,
    workers_option,
    cluster_option,
    click.option("--full", is_flag=True, help="Print every table, in place of the summary."),
    json_option,
    click.option("--csv", type=OutputFile(".csv"), help="Also write every figure to this file."),
    click.option(
        "--html", type=OutputFile(".html", ".htm"), help="Also write a report with plots to this file."
    ),
)


def study_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def check_workers(workers: int | None, cluster: str | None) -> None:
    if workers and cluster is not None:
        raise click.UsageError("a cluster has its own workers: give --workers or --cluster, not both")


def play_and_report(
    variants: Sequence[Variant],
    *,
    players: int | None,
    seats: str,
    workers: int | None,
    cluster: str | None,
    full: bool,
    as_json: bool,
    csv: Path | None,
    html: Path | None,
    **plan: Any,
) -> None:
    """Play a study, print its findings and write its files. `plan` holds the other fields of the Study."""
    from kfdsl.cli.output.study import print_findings, print_summary

    check_workers(workers, cluster)
    seated = seats_of(seats, players or player_count(variants[0].rules, seats))
    files = ReportFiles(csv, html)
    with stdout_kept_for(as_json):
        study = Study(variants, seated, **plan)
        with stop_on_signals() as stop:
            findings = play_with_progress_bar(study, stop, workers, cluster)
            # The files come first, as the terminal or a reader such as `head` may have gone by now.
            _write_files(files, findings)
    try:
        if as_json:
            print_json(exports.as_json(findings))
        else:
            (print_findings if full else print_summary)(findings)
    finally:
        for line in files.remarks:
            remark(line)
    if findings.cut_short:
        remark(f"Finished {findings.games} of {study.games} games: {findings.cut_short}.")
    if files.errors:
        raise PackError(files.errors)
    if findings.cut_short or findings.failed:
        raise SystemExit(INTERRUPTED if stop.is_set() else BAD_CONTENT)


@contextmanager
def stop_on_signals() -> Iterator[Event]:
    """An event that Ctrl-C, `kill` or a closed terminal sets. What `nohup` ignores stays ignored."""
    stop = Event()
    with ExitStack() as undo:
        for name in _STOP_SIGNALS:
            number = getattr(signal, name, None)  # each system has only some of them
            if number and (name == "SIGINT" or signal.getsignal(number) != signal.SIG_IGN):
                undo.callback(signal.signal, number, signal.signal(number, lambda *_: stop.set()))
        yield stop


@contextmanager
def progress_display(*columns: "str | ProgressColumn") -> "Iterator[Progress]":
    """A progress display that shows only in a terminal, and leaves nothing there."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    display = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    display.start()
    try:
        yield display
    finally:
        with suppress(OSError):  # the terminal may have been closed
            display.stop()


def play_with_progress_bar(study: Study, stop: Event, workers: int | None, cluster: str | None) -> Findings:
    from rich.progress import BarColumn, MofNCompleteColumn, TimeRemainingColumn

    if cluster:
        logging.disable()  # Dask logs tracebacks of what the findings say in a sentence
    with progress_display(
        "Playing", BarColumn(), MofNCompleteColumn(), "games", TimeRemainingColumn()
    ) as bar:
        task = bar.add_task("", total=None)
        return run_study(
            study,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
            notice=remark,
            stop=stop,
            workers=workers,
            cluster=cluster,
        )


def _write_files(files: ReportFiles, findings: Findings) -> None:
    if files.csv:
        files.write(files.csv, exports.as_csv(findings), "utf-8-sig")
    if files.html:
        from kfdsl.lab.report.html import as_html

        files.write(files.html, as_html(findings))
    for failure in findings.failures:
        files.remarks.append(
            f"The game with seed {failure.seed} of {failure.variant} failed: {failure.message}"
        )
        if failure.record and failure.file:
            files.write(Path(failure.file), failure.record, told=f"It is saved: kfdsl replay {failure.file}")
