"""kfdsl host"""

import json
import signal
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import click

from kfdsl.bots.registry import BOTS, is_shipped
from kfdsl.cli.options import SEED, PackCommand, Whole, json_option, names_in, pack_option
from kfdsl.cli.output.terminal import harmless, remark
from kfdsl.cli.pack_arguments import sound_pack
from kfdsl.cli.seating import (
    feature_option,
    names_of,
    names_option,
    offer_option,
    player_count,
    players_option,
    seats_of,
)
from kfdsl.engine.game import tiles_called
from kfdsl.engine.phases.featuring import featured_in_game, why_not_featured
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.load import open_pack
from kfdsl.runner.recording import RecordingRunner, new_record
from kfdsl.runner.runner import HUMAN
from kfdsl.runner.saves import HOST_LINKS, games_in
from kfdsl.support.diagnostics import PackError
from kfdsl.support.spelling import counted, guess_or, listing
from kfdsl.table.featuring import beside_offer, tiles_to_test

if TYPE_CHECKING:
    from kfdsl.render import Art

_SECONDS_TO_NOTICE_CTRL_C = 0.5  # on Windows, Ctrl-C does not end a wait for a thread


@click.command("host", cls=PackCommand)
@pack_option
@click.option(
    "--seats",
    metavar="SEAT,...",
    help=f"Start a table. One for all, or one for each: {listing([HUMAN, *BOTS], 'or')}.",
)
@players_option
@names_option
@offer_option
@feature_option
@click.option("--no-feature", is_flag=True, help="Feature nothing.  [default: the new and changed tiles]")
@click.option("--seed", type=SEED, help="Whoever knows it knows every secret.  [default: a secret one]")
@click.option(
    "--port",
    type=Whole(0, 65535),
    help="The port to serve on.  [default: the same as last time, or the first free one from 8660]",
)
@click.option(
    "--listen",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="This computer's address to serve on. With 0.0.0.0, anyone on your networks can reach it.",
)
@click.option("--url", metavar="ADDRESS", help="What the links start with, if a proxy is in front.")
@click.option(
    "--folder",
    metavar="FOLDER",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the tables are kept.  [default: hosted, in the folder of the pack's saves]",
)
@json_option
def command(
    pack: str,
    seats: str | None,
    players: int | None,
    names: str | None,
    offer: Sequence[str],
    featured: Sequence[str],
    no_feature: bool,
    seed: int | None,
    port: int | None,
    listen: str,
    url: str | None,
    folder: Path | None,
    as_json: bool,
) -> None:
    """Host games for people who are somewhere else.

    Each person gets a secret link, and plays in a browser. The tables from before are served too, and their
    links still work. Without --seats, no new table is started.
    """
    from kfdsl.host.host import NO_TABLE
    from kfdsl.host.serving import Address, serving
    from kfdsl.support.refusals import Refused

    if seats is None and (players or names or offer or seed is not None):
        raise click.UsageError("a new table needs --seats, such as --seats human,human,greedy")
    if featured and no_feature:
        raise click.UsageError("give --feature or --no-feature, not both")
    if featured:
        tiles_called(sound_pack(pack)[1], featured)

    def tiles() -> list[str]:
        return list(featured) if featured or no_feature else tiles_to_test(open_pack(pack))

    rules = None if seats is None else sound_pack(pack)[1]
    folder, record = folder or _usual_folder(pack), None
    if rules and seats is not None:
        seated = _seats(seats, players or player_count(rules, names, seats))
        wanted = beside_offer(rules, tiles(), names_in(offer))
        chosen = tiles_called(rules, featured) or featured_in_game(
            rules, len(seated), wanted, games_in(folder)
        )
        record = new_record(rules, names_of(names, len(seated)), seated, seed, names_in(offer), chosen)
        RecordingRunner(record)  # so that a game that cannot start is refused before anything is written
        _say_what_is_featured(rules, len(seated), wanted, chosen)
    with ExitStack() as stack:
        try:
            address = Address(listen, port, url)
            running = stack.enter_context(serving(folder, partial(_read, pack), address, tiles=tiles))
            table = running.host.add_table(record) if record else NO_TABLE
        except Refused as error:
            raise click.UsageError(str(error)) from None
        # Each ends it as Ctrl-C does, which a shell ignores for a job in the background.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _print_links({**table, "host": running.host.another_host_link()}, as_json)
            tables = counted(len(running.host.links.tables()), "table")
            remark(f"Serving {tables} from {folder}, on {listen} port {running.port}. Ctrl-C stops.")
            _wait_for(running.thread)


def _usual_folder(pack: str) -> Path:
    """Where a pack's tables are. Each save holds its pack, so they are served even if the pack is gone."""
    from kfdsl.studio.workspace import Workspace

    try:
        return Workspace.of(pack, Path()).hosted
    except PackError:
        if not ((folder := Workspace(Path(pack)).hosted) / HOST_LINKS).exists():
            raise
    remark(f"{pack} cannot be read, so no new table can be started.")
    return folder


def _wait_for(thread: Thread) -> None:
    while thread.is_alive():
        thread.join(_SECONDS_TO_NOTICE_CTRL_C)


def _say_what_is_featured(rules: Ruleset, players: int, wanted: Sequence[int], chosen: Sequence[int]) -> None:
    if chosen:
        remark(f"This table features {listing([rules.tiles[tile].id for tile in chosen])}.")
    reasons = {tile: why_not_featured(rules, players, [tile]) for tile in wanted if tile not in chosen}
    for reason in filter(None, reasons.values()):
        remark(f"{reason}.")
    if later := [rules.tiles[tile].id for tile, reason in reasons.items() if not reason]:
        remark(f"Later tables feature {listing(later)}.")


def _seats(text: str, players: int) -> tuple[str, ...]:
    seats = seats_of(text, players)
    for seat in seats:
        if seat != HUMAN and not is_shipped(seat):
            choices = f"it runs no bot of your own, so choose {listing([HUMAN, *BOTS], 'or')}"
            raise click.UsageError(f'a host has no seat "{seat}": {guess_or(seat, (HUMAN, *BOTS), choices)}')
    return seats


def _read(name: str) -> "tuple[Ruleset, Art]":
    from kfdsl.render import read_art

    pack, rules = sound_pack(name)
    return rules, read_art(pack)[0]


def _print_links(links: dict[str, Any], as_json: bool) -> None:
    seats, watch, host = links["seats"], links["watch"], links["host"]
    if as_json:
        people = [{"name": seat["name"], "link": seat["link"]} for seat in seats]
        click.echo(json.dumps({"seats": people, "watch": watch and watch["link"], "host": host["link"]}))
        return
    shown = [each for each in (*seats, watch, host) if each]
    width = max(len(each["name"]) for each in shown)
    for each in shown:
        click.echo(f"{harmless(each['name']):{width}}  {each['link']}")
    if seats:
        remark("Send each person their own link, and nobody else's. Keep the host's link to yourself.")
