"""What `simulate` and `compare` share: their options, the progress bar, Ctrl-C and the output."""

import logging
import signal
from collections.abc import Callable, Sequence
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
from kfdsl.yamlio.atomic_write import write_atomically

_MOST_WORKERS = 512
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
    click.option(
        "--seed",
        type=SEED,
        default=Study.seed,
        show_default=True,
        help="The same seed gives the same results.",
    ),
    click.option(
        "--worth",
        multiple=True,
        metavar="TILE,...",
        help='Measure these tiles, these decks or "all" by experiment, with two more games for each tile.',
    ),
    click.option(
        "--workers",
        type=Whole(1, _MOST_WORKERS),
        help="How many games are played at once.  [default: one for each core]",
    ),
    click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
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


def conduct(
    variants: Sequence[Variant],
    *,
    players: int | None,
    seats: str,
    worth: Sequence[str],
    workers: int | None,
    cluster: str | None,
    as_json: bool,
    csv: Path | None,
    html: Path | None,
    **plan: Any,
) -> None:
    """The `plan` holds the other fields of the Study."""
    from kfdsl.cli.output.study import print_findings

    if workers and cluster is not None:
        raise click.UsageError("a cluster has its own workers: give --workers or --cluster, not both")
    seated = seats_of(seats, players or player_count(variants[0].rules, seats))
    stop = Event()
    with stdout_kept_for(as_json):
        study = Study(variants, seated, worth=names_in(worth), **plan)
        findings = _run(study, stop, workers, cluster)
    try:
        if as_json:
            print_json(exports.as_json(findings))
        else:
            print_findings(findings)
    finally:  # a reader such as `head` may have left, and the games took long to play
        _write_files(findings, csv, html)
    if findings.cut_short:
        remark(f"Finished {findings.games} of {study.games} games: {findings.cut_short}.")
    if findings.cut_short or findings.failed:
        raise SystemExit(INTERRUPTED if stop.is_set() else BAD_CONTENT)


def _run(study: Study, stop: Event, workers: int | None, cluster: str | None) -> Findings:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    if cluster:
        logging.disable()  # Dask logs tracebacks of what the findings say in a sentence
    console = Console(stderr=True)
    columns = ("Playing", BarColumn(), MofNCompleteColumn(), "games", TimeRemainingColumn())
    usual = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("", total=None)
            return run_study(
                study,
                progress=lambda done, total: bar.update(task, completed=done, total=total),
                notice=remark,
                stop=stop,
                workers=workers,
                cluster=cluster,
            )
    finally:
        signal.signal(signal.SIGINT, usual)


def _write_files(findings: Findings, csv: Path | None, html: Path | None) -> None:
    if csv:
        write_atomically(csv, exports.as_csv(findings).encode("utf-8-sig", "replace"))
        remark(f"Wrote {csv}.")
    if html:
        from kfdsl.lab.report.html import as_html

        write_atomically(html, as_html(findings).encode("utf-8", "replace"))
        remark(f"Wrote {html}.")
    for failure in findings.failures:
        remark(f"The game with seed {failure.seed} of {failure.variant} failed: {failure.message}")
        if failure.record and failure.file:
            write_atomically(Path(failure.file), failure.record.encode())
            remark(f"It is saved: kfdsl replay {failure.file}")
