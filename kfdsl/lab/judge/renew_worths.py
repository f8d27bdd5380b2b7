"""`make worths`: measures the worths that ship with kfdsl, for each deck whose worths are stale."""

import json
from typing import Any

import click

from kfdsl.lab.executors import open_executor
from kfdsl.lab.judge.experiment import Experiment, Session
from kfdsl.lab.judge.known_worths import ROUNDS, SHIPPED_FILE, as_stored, digest_of, measure, read_worths
from kfdsl.lab.judge.peers import tiles_of_deck
from kfdsl.packs.load import load

_OTHERS = ("tabletop", "farmers", "merchants", "farmers merchants", "farmers merchants promos")
ROUNDS_BY_PACKS = {"base": 64} | dict.fromkeys(_OTHERS, ROUNDS)
_PLAYERS, _BOT = 4, "greedy"


def decks_of(packs: str) -> dict[str, list[Experiment]]:
    rules = load({"extends": packs.split()})
    return {
        deck.id: [Experiment(rules, tile.index, _PLAYERS, _BOT) for tile in tiles]
        for deck in rules.decks
        if (tiles := tiles_of_deck(rules, deck.id, _PLAYERS))
    }


@click.command()
@click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
def renew(cluster: str | None) -> None:
    stored: dict[str, Any] = {}
    with open_executor(cluster=cluster) as executor:
        session = Session(executor)
        for packs, rounds in ROUNDS_BY_PACKS.items():
            for name, deck in decks_of(packs).items():
                digest = digest_of(session, deck)
                known = read_worths(SHIPPED_FILE, digest)
                if not known or len(known[0].leads) != rounds:
                    known = measure(session, deck, rounds)
                    click.echo(f"Measured the {name} deck of {packs}.")
                stored[digest] = as_stored(deck, known)
    text = json.dumps(stored).replace("]}, ", "]},\n").replace("]}}, ", "]}},\n")
    SHIPPED_FILE.write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    renew()
