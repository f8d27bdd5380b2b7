"""kfdsl judge"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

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
from kfdsl.lab.judge import answers
from kfdsl.lab.judge.experiment import Session, Stopped
from kfdsl.lab.judge.judging import Judge, Judgement
from kfdsl.lab.judge.peers import Comparison, parent_game
from kfdsl.lab.study import range_values, user_code_of
from kfdsl.packs.tools.diff import changed_tiles
from kfdsl.support.spelling import shell_quoted

Judged = dict[str, dict[int, Judgement]]
"""By the tile's id, and then by the value of the range. Without a range, the one value is 0."""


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
    """Say whether a tile is fair, and what would make it so.

    A TILE is an id, a printed name, a deck or a tag. Without any, the pack's own tiles are judged. A range in
    --set, as in "kiln.use=produce 1..6 gold", says which of its values are fair.
    """
    check_workers(workers, cluster)
    bot = one_bot_of(seats)
    by_value, has_range = _settings_by_value(settings)
    packs = _packs(pack, by_value)
    first, *others = packs.values()
    ids = _tiles_to_judge(tiles, first, others)
    players = players or player_count(first.rules)
    judged: Judged = {}
    with stdout_kept_for(as_json):
        make_bot(bot, 0)
        for each in packs.values():
            new_table(each.rules, players, 0)
        with (
            stop_on_signals() as stop,
            open_executor(workers, cluster, remark, user_code_of([bot])) as executor,
        ):
            session = Session(executor, stop)
            judge = Judge(session, players, bot, seed)
            for number, id in enumerate(ids, 1):
                with _progress_line() as show, suppress(Stopped):
                    for value, each in packs.items():
                        place = [f"Tile {number} of {len(ids)}"] * (len(ids) > 1)
                        session.progress = _progress_in(show, [*place, *[f"Trying {value}"] * has_range])
                        judgement = judge.weigh(each, each.rules.tiles[each.rules.tile_ids[id]])
                        judged.setdefault(id, {})[value] = judgement
                        if not has_range:
                            judged[id][value] = judge.explain(judgement)
                if id in judged and not as_json:  # at once, as the next tile may take minutes
                    _print_answer(judged[id], has_range)
                if stop.is_set():
                    break
    if as_json:
        _print_json(judged, has_range)
    elif judged:
        print_prose(report_console(), answers.CAVEAT)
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


def _packs(name: str, by_value: dict[int, Sequence[str]]) -> dict[int, Comparison]:
    opened = {value: sound_pack(name, settings) for value, settings in by_value.items()}
    parent = parent_game(next(iter(opened.values()))[0])
    return {value: Comparison(rules, parent, pack.content) for value, (pack, rules) in opened.items()}


def _tiles_to_judge(names: Sequence[str], first: Comparison, others: Sequence[Comparison]) -> list[str]:
    """The tiles that are named, or else those that the range changes, or else the pack's own."""
    rules = first.rules
    if names:
        named = [rules.tiles[index] for index in sorted(tiles_named(rules, names))]
        ids = [(tile if tile.copy_of is None else rules.tiles[tile.copy_of]).id for tile in named]
    else:
        varied = [id for other in others for id in changed_tiles(rules, other.rules)]
        ids = varied or [tile.id for tile in first.own_tiles]
    if not ids:
        raise click.UsageError(f"{rules.name} has no new or changed tile: name a tile, or give your --pack")
    return list(dict.fromkeys(ids))


@contextmanager
def _progress_line() -> Iterator[Callable[[str], object]]:
    from rich.progress import SpinnerColumn, TextColumn

    with progress_display(SpinnerColumn("line"), TextColumn("{task.description}", markup=False)) as line:
        task = line.add_task("Starting")
        yield lambda text: line.update(task, description=harmless(text))


def _progress_in(show: Callable[[str], object], place: Sequence[str]) -> Callable[[str, int], object]:
    return lambda doing, games: show(". ".join([*place, f"Measuring {doing}: {games} games"]))


def _print_json(judged: Judged, has_range: bool) -> None:
    if not has_range:
        print_json({"tiles": [answers.as_json(by_value[0]) for by_value in judged.values()]})
        return
    rows = [answers.range_as_json(by_value) for by_value in judged.values()]
    candidates = rows[0]["fair_values"] if rows else []
    fair = [value for value in candidates if all(value in row["fair_values"] for row in rows)]
    print_json({"tiles": rows, "fair_values": fair})


def _print_answer(by_value: dict[int, Judgement], has_range: bool) -> None:
    console = report_console()
    heading, *lines = answers.range_lines(by_value) if has_range else _answer(by_value[0])
    print_prose(console, heading, "bold")
    for line in lines:
        print_prose(console, f"  {line}")
    for judgement in by_value.values():
        if judgement.suggestion:  # on one line, to be copied
            say(f"  To try that: --set {shell_quoted(judgement.suggestion.setting(judgement.tile.id))}")
    console.print()


def _answer(judgement: Judgement) -> Iterator[str]:
    yield answers.headline(judgement)
    yield from answers.reasons(judgement)
    yield from filter(None, [answers.advice(judgement)])
