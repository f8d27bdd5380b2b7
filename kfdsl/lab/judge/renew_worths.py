"""`make worths`: measures the scales that ship with kfdsl, for each deck whose measurements are stale."""

import json
from itertools import product
from typing import Any

import click

from kfdsl.lab.executors import open_executor
from kfdsl.lab.executors.work import finish
from kfdsl.lab.judge.experiment import Method
from kfdsl.lab.judge.scale import (
    ROUNDS,
    SHIPPED_FILE,
    as_stored,
    deck_experiments,
    digest_of,
    measure,
    stored,
)
from kfdsl.packs.load import load

_OTHERS = ("tabletop", "farmers", "merchants", "farmers merchants", "farmers merchants promos")
SHIPPED_ROUNDS = {("base", 4): 48, ("base", 2): 48, ("base", 6): 12} | {(each, 4): ROUNDS for each in _OTHERS}
"""The rounds that each tile is played, by the packs and the number of players."""


@click.command()
@click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
def renew(cluster: str | None) -> None:
    scales: dict[str, Any] = {}
    with open_executor(cluster=cluster) as executor:
        for (packs, players), rounds in SHIPPED_ROUNDS.items():
            rules = load({"extends": packs.split()})
            for name, method in product([deck.id for deck in rules.decks], (Method.OWNING, Method.ACCESS)):
                if deck := deck_experiments(rules, name, method, players, "greedy"):
                    digest = finish(digest_of(deck), executor)
                    measured = stored(SHIPPED_FILE, digest) or finish(measure(deck, rounds), executor)
                    scales[digest] = as_stored(deck, measured)
                    click.echo(f"{packs}, {players} players: {method} of the {name} deck")
    SHIPPED_FILE.write_text(json.dumps(scales).replace("]}, ", "]},\n") + "\n", encoding="utf-8")


if __name__ == "__main__":
    renew()
