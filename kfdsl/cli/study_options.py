"""What `simulate` and `compare` share: their options, the progress bar, Ctrl-C and the output."""

import logging
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import Any

import click

from kfdsl.cli.options import SEED, OutputFile, Whole, json_option, names_in
from kfdsl.cli.output.terminal import print_json, remark, stdout_kept_for
from kfdsl.cli.seating import BOT_CHOICES, USUAL_BOT, player_count, players_option, seats_of
from kfdsl.cli.statuses import BAD_CONTENT, INTERRUPTED
from kfdsl.lab.report import exports
from kfdsl.lab.run.running import run_study
from kfdsl.lab.stats.findings import Findings
from kfdsl.lab.study import LEAST_GAMES, MOST_GAMES, Study, Variant
from kfdsl.support.diagnostics import Diagnostic, PackError
from kfdsl.yamlio.atomic_write import check_writable, write_atomically

MOST_WORKERS = 512
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
seed_option = click.option(
    "--seed", type=SEED, default=Study.seed, show_default=True, help="The same seed gives the same results."
)
workers_option = click.option(
    "--workers",
    type=Whole(1, MOST_WORKERS),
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
    click.option(
        "--worth",
        multiple=True,
        metavar="TILE,...",
        help='Measure these tiles, these decks or "all" by experiment, with two more games for each tile.',
    ),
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
    worth: Sequence[str],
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
    for path in filter(None, (csv, html)):
        check_writable(path)
        with suppress(FileNotFoundError):
            path.stat()  # fails if the system does not allow this name
    with stdout_kept_for(as_json):
        study = Study(variants, seated, worth=names_in(worth), **plan)
        with stop_on_signals() as stop:
            findings = play_with_progress_bar(study, stop, workers, cluster)
            # The files come first, as the terminal or a reader such as `head` may have gone by now.
            written, unwritten = _write_files(findings, csv, html)
    try:
        if as_json:
            print_json(exports.as_json(findings))
        else:
            (print_findings if full else print_summary)(findings)
    finally:
        for line in written:
            remark(line)
    if findings.cut_short:
        remark(f"Finished {findings.games} of {study.games} games: {findings.cut_short}.")
    if unwritten:
        raise PackError(unwritten)
    if findings.cut_short or findings.failed:
        raise SystemExit(INTERRUPTED if stop.is_set() else BAD_CONTENT)


@contextmanager
def stop_on_signals() -> Iterator[Event]:
    """The event is set by Ctrl-C, `kill` or a closed terminal. What `nohup` ignores stays ignored."""
    stop = Event()
    with ExitStack() as undo:
        for name in _STOP_SIGNALS:
            number = getattr(signal, name, None)  # each system has only some of them
            if number and (name == "SIGINT" or signal.getsignal(number) != signal.SIG_IGN):
                undo.callback(signal.signal, number, signal.signal(number, lambda *_: stop.set()))
        yield stop


def play_with_progress_bar(study: Study, stop: Event, workers: int | None, cluster: str | None) -> Findings:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    if cluster:
        logging.disable()  # Dask logs tracebacks of what the findings say in a sentence
    console = Console(stderr=True)
    columns = ("Playing", BarColumn(), MofNCompleteColumn(), "games", TimeRemainingColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=None)
    bar.start()
    try:
        return run_study(
            study,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
            notice=remark,
            stop=stop,
            workers=workers,
            cluster=cluster,
        )
    finally:
        with suppress(OSError):  # the terminal may have been closed
            bar.stop()


def _write_files(
    findings: Findings, csv: Path | None, html: Path | None
) -> tuple[list[str], list[Diagnostic]]:
    """Try every file, even if one fails. Returns the lines to tell the user, and the errors."""
    lines: list[str] = []
    errors: list[Diagnostic] = []

    def write(path: Path, data: bytes, line: str) -> None:
        try:
            write_atomically(path, data)
            lines.append(line)
        except PackError as error:
            errors.extend(error.diagnostics)

    if csv:
        write(csv, exports.as_csv(findings).encode("utf-8-sig", "replace"), f"Wrote {csv}.")
    if html:
        from kfdsl.lab.report.html import as_html

        write(html, as_html(findings).encode("utf-8", "replace"), f"Wrote {html}.")
    for failure in findings.failures:
        lines.append(f"The game with seed {failure.seed} of {failure.variant} failed: {failure.message}")
        if failure.record and failure.file:
            write(Path(failure.file), failure.record.encode(), f"It is saved: kfdsl replay {failure.file}")
    return lines, errors
