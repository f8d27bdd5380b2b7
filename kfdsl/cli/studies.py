"""What `simulate` and `compare` share: their options, the progress bar, Ctrl-C and the output."""

from __future__ import annotations

import json
import logging
import signal
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

import click

from kfdsl.cli.options import json_option
from kfdsl.cli.report import harmless
from kfdsl.packs.saving import write_atomically

if TYPE_CHECKING:
    from kfdsl.lab.findings import Findings
    from kfdsl.lab.rounds import Failure
    from kfdsl.lab.study import Study, Variant

_USUAL_PLAYERS = 4
_INTERRUPTED = 130


def _in_a_folder(ctx: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    if path and not path.parent.is_dir():
        raise click.BadParameter(f'there is no folder "{click.format_filename(path.parent)}"')
    return path


def study_options(command: Callable[..., None]) -> Callable[..., None]:
    file: dict[str, Any] = {
        "type": click.Path(dir_okay=False, writable=True, path_type=Path),
        "callback": _in_a_folder,
    }
    options = [
        click.option("--games", default=200, show_default=True, help="How many games of each variant."),
        click.option(
            "--players", type=click.IntRange(1, 99), metavar="N", help="[default: 4, or as in --seats]"
        ),
        click.option(
            "--seats",
            default="greedy",
            show_default=True,
            metavar="BOTS",
            help="One bot for all seats, or one for each: random, greedy, search or file.py:Class.",
        ),
        click.option("--seed", default=1, show_default=True, help="The same seed gives the same results."),
        click.option(
            "--worth",
            multiple=True,
            metavar="TILES",
            help="Measure these tiles, these decks or all by experiment, with two more games for each.",
        ),
        click.option(
            "--workers", type=click.IntRange(1, 512), metavar="N", help="[default: one for each core]"
        ),
        click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."),
        json_option,
        click.option("--csv", **file, help="Also write every figure to this file."),
        click.option("--html", **file, help="Also write a report with plots to this file."),
    ]
    for option in reversed(options):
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
    from kfdsl.cli.findings import print_findings
    from kfdsl.lab import exports
    from kfdsl.lab.report import as_html
    from kfdsl.lab.study import Study

    if workers and cluster is not None:
        raise click.UsageError("a cluster has its own workers: give --workers or --cluster, not both")
    tiles = [word for words in worth for word in words.split(",") if word.strip()]
    study = Study(variants, _seated(seats, players, variants), worth=tiles, **plan)
    stop = Event()
    findings = _run(study, stop, workers, cluster)
    if as_json:
        click.echo(json.dumps(exports.as_json(findings), indent=2))
    else:
        print_findings(findings)
    for path, text, encoding in ((csv, exports.as_csv, "utf-8-sig"), (html, as_html, "utf-8")):
        if path:
            write_atomically(path, text(findings).encode(encoding, "replace"))
            click.echo(f"Wrote {click.format_filename(path)}", err=True)
    for failure in findings.failures:
        _keep(failure)
    if findings.cut_short:
        _warn(f"Finished {findings.games} of {study.games} games: {findings.cut_short}.")
    if findings.cut_short or findings.failed:
        raise click.exceptions.Exit(_INTERRUPTED if stop.is_set() else 1)


def _seated(seats: str, players: int | None, variants: Sequence[Variant]) -> list[str]:
    bots = [bot.strip() for bot in seats.split(",")]
    if len(bots) == 1:
        counts = variants[0].rules.player_counts
        return bots * (players or min(counts, key=lambda count: abs(count - _USUAL_PLAYERS)))
    if players not in (None, len(bots)):
        raise click.UsageError(
            f"--seats names {len(bots)} bots for {players} players: name one, or one for each"
        )
    return bots


def _run(study: Study, stop: Event, workers: int | None, cluster: str | None) -> Findings:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from kfdsl.lab.running import run_study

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
                stop=stop,
                workers=workers,
                cluster=cluster,
            )
    finally:
        signal.signal(signal.SIGINT, usual)


def _keep(failure: Failure) -> None:
    _warn(f"The game with seed {failure.seed} of {failure.variant} failed: {failure.message}")
    if failure.record:
        data = failure.record.encode()
        path = Path(f"failed-{failure.seed}-{sha256(data).hexdigest()[:6]}.json")
        write_atomically(path, data)
        _warn(f"It is saved: kfdsl replay {path}")


def _warn(text: str) -> None:
    click.echo(harmless(text), err=True)
