"""kfdsl play"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
from click.core import ParameterSource

from kfdsl.bots.registry import BOTS, is_shipped
from kfdsl.cli.human_player import at_a_terminal
from kfdsl.cli.options import (
    SEED,
    OutputFile,
    PackCommand,
    json_option,
    names_in,
    pack_option,
    set_option,
)
from kfdsl.cli.play_loop import TerminalGame
from kfdsl.cli.seating import (
    BOT_CHOICES,
    feature_option,
    names_of,
    names_option,
    offer_option,
    player_count,
    players_option,
    seats_of,
)
from kfdsl.engine.game import tiles_called
from kfdsl.packs.load import load
from kfdsl.records.save_file import load_record
from kfdsl.runner.recording import new_record
from kfdsl.runner.runner import HUMAN, USUAL_BOT
from kfdsl.support.spelling import closest, shell_quoted


@click.command("play", cls=PackCommand)
@pack_option
@set_option
@players_option
@click.option(
    "--seats",
    metavar="SEAT,...",
    help=f"One for all, or one for each: {HUMAN}, {BOT_CHOICES}."
    f"  [default: you and {USUAL_BOT} bots; without a terminal, only bots]",
)
@names_option
@click.option("--seed", type=SEED, help="The same seed and moves give the same game.  [default: a new one]")
@offer_option
@feature_option
@click.option("--save", type=OutputFile(), help="Save the game there after each move.")
@click.option(
    "--resume",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on with a saved game, and keep saving it.",
)
@json_option
def command(
    pack: str,
    settings: Sequence[str],
    players: int | None,
    seats: str | None,
    names: str | None,
    seed: int | None,
    offer: Sequence[str],
    featured: Sequence[str],
    save: Path | None,
    resume: Path | None,
    as_json: bool,
) -> None:
    """Play a game in the terminal, or watch bots play one."""
    if resume:
        _refuse_what_the_save_decides()
        record = load_record(resume)
        record = replace(record, seats=_seats(seats, len(record.names)) if seats else _trusted(record.seats))
    else:
        rules = load(pack, settings)
        count = players or player_count(rules, names, seats)
        seated = _seats(seats, count) if seats else _usual_seats(count, at_a_terminal() and not as_json)
        record = new_record(
            rules, names_of(names, count), seated, seed, names_in(offer), tiles_called(rules, featured)
        )
    game = TerminalGame(record, resume, as_json)
    if save:
        game.save_as(save)
    raise SystemExit(game.run())


def _refuse_what_the_save_decides() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(str(option.name)) is not ParameterSource.DEFAULT
        if is_given and option.name in ("pack", "settings", "players", "names", "seed", "offer", "featured"):
            raise click.UsageError(f"{option.opts[0]} cannot go with --resume: the saved game decides it")


def _trusted(seats: Sequence[str]) -> tuple[str, ...]:
    """The seats of a save, unless one is a user's bot: a file must not choose which code runs."""
    if not all(seat == HUMAN or is_shipped(seat) for seat in seats):
        named = shell_quoted(",".join(seats))
        raise click.UsageError(
            f"this game seats a bot that kfdsl does not ship: to run it, add --seats {named}"
        )
    return tuple(seats)


def _usual_seats(players: int, has_a_person: bool) -> tuple[str, ...]:
    return (HUMAN if has_a_person else USUAL_BOT, *[USUAL_BOT] * (players - 1))


def _seats(text: str, players: int) -> tuple[str, ...]:
    seats = seats_of(text, players)
    for seat in seats:
        if seat != HUMAN and ":" not in seat and closest(seat.lower(), (HUMAN, *BOTS)) == HUMAN:
            raise click.UsageError(f'there is no seat called "{seat}": did you mean "{HUMAN}"?')
    return seats
