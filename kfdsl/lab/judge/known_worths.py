"""The worths of a deck's tiles: shipped, cached, or else measured now.

They are filed under a digest of all that they depend on. So stale ones are never found, and do no harm.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from kfdsl.bots.greedy.weights import learned_weights
from kfdsl.bots.registry import is_shipped
from kfdsl.lab.judge.experiment import Experiment, Session
from kfdsl.lab.judge.peers import as_played
from kfdsl.packs.tools.export import resolved
from kfdsl.support.cache_folder import cache_folder
from kfdsl.support.diagnostics import PackError
from kfdsl.yamlio.atomic_write import write_atomically

SHIPPED_FILE = Path(__file__).with_name("worths.json")
ROUNDS = 8


class Measured(NamedTuple):
    """The results of one tile, round by round."""

    leads: list[float]
    rivals_scores: list[float]


def digest_of(session: Session, deck: Sequence[Experiment]) -> str:
    """The key of a deck's worths. One round's results stand for the engine, the bot and the experiment."""
    first = deck[0]
    facts = (
        as_played(resolved(first.rules)),
        [each.tile for each in deck],
        (first.players, first.bot, learned_weights()),
        session.rounds(first, range(1)),
    )
    return sha256(json.dumps(facts).encode()).hexdigest()[:24]


def measure(session: Session, deck: Sequence[Experiment], rounds: int) -> list[Measured]:
    """Plays each tile on seeds of its own, so that their errors cancel in the deck's mean."""
    played = [
        session.rounds(each, range(-(place + 1) * rounds, -place * rounds)) for place, each in enumerate(deck)
    ]
    return [Measured([one.lead for one in each], [one.rivals_score for one in each]) for each in played]


def worths_of(session: Session, deck: Sequence[Experiment]) -> list[Measured]:
    if not is_shipped(deck[0].bot):  # one round says too little about code that is being worked on
        return measure(session, deck, ROUNDS)
    digest = digest_of(session, deck)
    folder = cache_folder()
    cached = folder and folder / f"worths-{digest}.json"
    for file in filter(None, (SHIPPED_FILE, cached)):
        if len(known := read_worths(file, digest)) == len(deck):
            return known
    measured = measure(session, deck, ROUNDS)
    if cached:
        with suppress(OSError, PackError):  # they are measured again next time
            write_atomically(cached, json.dumps({digest: as_stored(deck, measured)}).encode())
    return measured


def as_stored(deck: Sequence[Experiment], measured: Sequence[Measured]) -> dict[str, Any]:
    return {each.rules.tiles[each.tile].id: one._asdict() for each, one in zip(deck, measured, strict=True)}


def read_worths(file: Path, digest: str) -> list[Measured]:
    """The worths under a digest, or none at all if the file is missing, damaged or stale."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        tiles = json.loads(file.read_bytes())[digest].values()
        known = [Measured(*([float(one) for one in tile[key]] for key in Measured._fields)) for tile in tiles]
        if all(len(column) >= ROUNDS for tile in known for column in tile):
            return known
    return []
