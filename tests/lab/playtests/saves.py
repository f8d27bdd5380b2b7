"""Saved games for the tests of playtests."""

import os
import random
from dataclasses import replace
from functools import cache
from itertools import count

import kfdsl
from kfdsl.records.record import Record, Remark
from kfdsl.records.saved_game import record_text

HOSTILE = "=1+1 <script>alert(1)</script> [red]too dear[/red]"
_CLOCK = count(1_700_000_000)


@cache
def played(seed=1, seats=("human", "human"), settings=(), featured=()):
    names, dice = ["Ann", "Bob", "Cy"][: len(seats)], random.Random(seed)
    game = kfdsl.Game(_rules(settings), names, seed, featured=featured)
    while not game.is_over:
        game.play(dice.choice(game.legal_moves()))
    return Record.of(game, seats)


@cache
def _rules(settings):
    return kfdsl.load("quick", settings)


def unfinished(record, moves=12):
    return Record.of(record.game(moves), record.seats)


def remarked(record, seat=1, after=5, tile="inn", text=HOSTILE):
    return replace(record, remarks=(*record.remarks, Remark(seat, after, tile, text)))


def save(path, record):
    """Each file is newer than the last, however coarse the system's clock is."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(record if isinstance(record, str) else record_text(record, path.name), encoding="utf-8")
    os.utime(path, (next(_CLOCK),) * 2)
    return path
