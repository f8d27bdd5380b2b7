"""Who sits where, by --players, --seats and --names, and what --offer and --feature add to a new game."""

import click

from kfdsl.bots.registry import BOTS, is_shipped
from kfdsl.cli.options import Whole, comma_list, names_in
from kfdsl.language.ruleset import Ruleset
from kfdsl.runner.runner import HUMAN, USUAL_BOT
from kfdsl.support.spelling import counted

BOT_CHOICES = f"{', '.join(BOTS)} or file.py:Class"
_USUAL_PLAYERS = 4
_MOST_PLAYERS = 99

players_option = click.option(
    "--players",
    type=Whole(1, _MOST_PLAYERS),
    help=f"How many play.  [default: {_USUAL_PLAYERS}, or as many as --seats lists]",
)
one_bot_option = click.option(
    "--seats", default=USUAL_BOT, show_default=True, metavar="SEAT", help=f"One for all: {BOT_CHOICES}."
)
names_option = click.option("--names", metavar="NAME,...", help="The players' names.  [default: P1, P2, ...]")
offer_option = click.option(
    "--offer", multiple=True, metavar="TILE,...", help="Put these tiles on offer in the first season too."
)
feature_option = click.option(
    "--feature",
    "featured",
    multiple=True,
    metavar="TILE,...",
    callback=lambda context, option, values: tuple(names_in(values)),
    help="Have these tiles come up in every game, each in the place of a random one.",
)


def player_count(rules: Ruleset, *lists: str | None) -> int:
    """How many play without --players: the length of the longest list, or the nearest to the usual."""
    lengths = [len(comma_list(text)) for text in lists if text and "," in text]
    return max(lengths, default=min(rules.player_counts, key=lambda count: abs(count - _USUAL_PLAYERS)))


def seats_of(text: str, players: int) -> tuple[str, ...]:
    seats = tuple(map(_normalised, comma_list(text)))
    if len(seats) not in (1, players):
        given, wanted = counted(len(seats), "seat"), counted(players, "player")
        raise click.UsageError(f"--seats names {given} for {wanted}: name one for all, or one for each")
    return seats * (players // len(seats))


def one_bot_of(text: str) -> str:
    if "," in text:
        raise click.UsageError("the same bot plays in every seat here: give --seats one bot for all")
    return seats_of(text, 1)[0]


def names_of(text: str | None, players: int) -> tuple[str, ...]:
    """The players' names from --names. Those who are left out are called P1, P2 and so on."""
    names = comma_list(text) if text else []
    if len(names) > players:
        raise click.UsageError(f"--names has {len(names)} names for {players} players")
    return (*names, *(f"P{seat + 1}" for seat in range(len(names), players)))


def _normalised(seat: str) -> str:
    return seat.lower() if seat.lower() == HUMAN or is_shipped(seat.lower()) else seat
