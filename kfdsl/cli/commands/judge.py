"""kfdsl judge"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

import click

from kfdsl.bots.registry import make_bot
from kfdsl.cli.options import json_option, pack_option, set_option
from kfdsl.cli.output.study import print_prose, report_console
from kfdsl.cli.output.terminal import harmless, print_json, remark, say, stdout_kept_for
from kfdsl.cli.pack_arguments import sound_pack, tiles_named
from kfdsl.cli.seating import one_bot_of, one_bot_option, player_count, players_option
from kfdsl.cli.statuses import INTERRUPTED
from kfdsl.cli.study_options import (
    check_workers,
    cluster_option,
    progress_display,
    seed_option,
    stop_on_signals,
    workers_option,
)
from kfdsl.engine.game import new_table
from kfdsl.lab.executors import open_executor
from kfdsl.lab.executors.work import Stopped, finish
from kfdsl.lab.judge import answers
from kfdsl.lab.judge.findings import Finding, Judgement, Judgements
from kfdsl.lab.judge.judging import Judge
from kfdsl.lab.judge.peers import Comparison
from kfdsl.lab.study import range_values, user_code_of
from kfdsl.packs.tools.diff import changed_tiles
from kfdsl.support.spelling import shell_quoted


@click.command("judge")
@click.argument("tiles", metavar="[TILE]...", nargs=-1)
@pack_option
@set_option
@players_option
@one_bot_option
@seed_option
@workers_option
@cluster_option
@json_option
def command(
    tiles: tuple[str, ...],
    pack: str,
    settings: tuple[str, ...],
    players: int | None,
    seats: str,
    seed: int,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    """Say whether what a pack adds is fair, and what would make it so.

    A TILE is an id, a printed name, a deck or a tag. Without any, the game is judged with all that the pack
    adds or changes. Without --players, the fewest, the usual and the most are tried. A range in --set, as in
    "kiln.use=produce 1..6 gold", says which of its values are fair.
    """
    check_workers(workers, cluster)
    bot = one_bot_of(seats)
    by_value, has_range = _settings_by_value(settings)
    packs = {value: Comparison.of(*sound_pack(pack, each)) for value, each in by_value.items()}
    ids = _tiles_to_judge(tiles, list(packs.values()), has_range)
    found: dict[int, Judgements] = {}
    with stdout_kept_for(as_json):
        make_bot(bot, 0)
        for each in packs.values():
            new_table(each.rules, players or player_count(each.rules), 0)
        with (
            stop_on_signals() as stop,
            open_executor(workers, cluster, remark, user_code_of([bot])) as executor,
            _progress_line() as show,
            suppress(Stopped),
        ):
            for value, each in packs.items():
                prefix = f"At {value}: " * has_range
                judge = Judge(
                    each, players, bot, seed, partial(_tell, prefix, as_json), partial(show, prefix)
                )
                found[value] = judge.answer
                named = [each.rules.tiles[each.rules.tile_ids[id]] for id in ids]
                finish(judge.work(named or None, suggests=not has_range), executor, stop)
    if has_range:
        _print_range(found, as_json)
    elif as_json:
        print_json(answers.answer_as_json(found[0]))
    else:
        _print_answer(found[0])
    if stop.is_set():
        remark("It was stopped, so the answer is not complete.")
        raise SystemExit(INTERRUPTED)


def _settings_by_value(settings: Sequence[str]) -> tuple[dict[int, Sequence[str]], bool]:
    ranges = {place: values for place, each in enumerate(settings) if (values := range_values(each))}
    if not ranges:
        return {0: settings}, False
    if len(ranges) > 1:
        raise click.UsageError("judge takes one range at a time: give the other setting a single value")
    ((place, values),) = ranges.items()
    return {value: [*settings[:place], each, *settings[place + 1 :]] for value, each in values.items()}, True


def _tiles_to_judge(names: Sequence[str], packs: Sequence[Comparison], has_range: bool) -> list[str]:
    """The tiles that are named, or else those that a range changes. With none, the whole pack is judged."""
    rules = packs[0].rules
    named = [rules.tiles[index] for index in sorted(tiles_named(rules, names))] if names else []
    ids = [(tile if tile.copy_of is None else rules.tiles[tile.copy_of]).id for tile in named]
    ids = ids or [id for other in packs[1:] for id in changed_tiles(rules, other.rules)]
    if has_range and not (ids := ids or [tile.id for tile in packs[0].added_tiles]):
        raise click.UsageError("this range changes no tile: name a tile, or judge each value by itself")
    return list(dict.fromkeys(ids))


@contextmanager
def _progress_line() -> Iterator[Callable[[str, str, int], object]]:
    from rich.progress import SpinnerColumn, TextColumn

    def show(prefix: str, doing: str, games: int) -> None:
        line.update(task, description=harmless(f"{prefix}Measuring {doing}: {games} games so far"))

    with progress_display(SpinnerColumn("line"), TextColumn("{task.description}", markup=False)) as line:
        task = line.add_task("Starting")
        yield show


def _tell(prefix: str, is_quiet: bool, judgement: Judgement, finding: Finding | None) -> None:
    if finding and not is_quiet:
        remark(prefix + answers.finding_line(judgement, finding))


def _print_answer(answer: Judgements) -> None:
    remark("")
    for judgement in answer.worst_first():
        advice, suggestion = answers.advice(judgement), judgement.suggestion
        _print_lines(answers.headline(judgement), answers.reason(judgement), *filter(None, [advice]))
        if suggestion:  # on one line, to be copied
            say(f"  To try that: --set {shell_quoted(suggestion.change.setting)}")
        _print_lines(None, *answers.details(judgement), "")
    for line in answers.closing_lines(answer) if answer.worst_first() else ():
        print_prose(report_console(), line)


def _print_range(found: dict[int, Judgements], as_json: bool) -> None:
    judged: dict[str, dict[int, Judgement]] = {}
    for value, answer in found.items():
        for judgement in answer.tiles:
            judged.setdefault(judgement.tiles[0].id, {})[value] = judgement
    if as_json:
        rows = [answers.range_as_json(by_value) for by_value in judged.values()]
        fair = [value for value in found if rows and all(value in row["fair_values"] for row in rows)]
        print_json({"game": None, "tiles": rows, "pairs": [], "fair_values": fair})
        return
    remark("")
    for by_value in judged.values():
        _print_lines(*answers.range_lines(by_value), "")
    print_prose(report_console(), answers.CAVEAT)


def _print_lines(heading: str | None, *lines: str) -> None:
    console = report_console()
    if heading:
        print_prose(console, heading, "bold")
    for line in lines:
        print_prose(console, line and f"  {line}")
