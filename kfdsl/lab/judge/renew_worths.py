"""`make worths`: measures the worths that ship with kfdsl, for each deck whose worths are stale."""

import json

import click

from kfdsl.lab.executors import open_executor
from kfdsl.lab.judge.experiment import Experiment, Session
from kfdsl.lab.judge.known_worths import ROUNDS, SHIPPED_FILE, as_stored, digest_of, measure, read_worths
from kfdsl.lab.judge.peers import tiles_of_deck
from kfdsl.packs.load import load

_PACK, _PLAYERS, _BOT = "base", 4, "greedy"
_ROUNDS = 64


@click.command()
@click.option("--rounds", type=click.IntRange(ROUNDS), default=_ROUNDS, help="The fewest for each tile.")
@click.option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
def renew(rounds: int, cluster: str | None) -> None:
    rules = load(_PACK)
    decks = {
        deck.id: [Experiment(rules, tile.index, _PLAYERS, _BOT) for tile in tiles]
        for deck in rules.decks
        if (tiles := tiles_of_deck(rules, deck.id, _PLAYERS))
    }
    with open_executor(cluster=cluster) as executor:
        session = Session(executor)
        digests = {name: digest_of(session, deck) for name, deck in decks.items()}
        known = {name: read_worths(SHIPPED_FILE, digest) for name, digest in digests.items()}
        stale = [name for name, worths in known.items() if not worths or len(worths[0].leads) < rounds]
        for name in stale:
            known[name] = measure(session, decks[name], rounds)
            stored = {digests[each]: as_stored(decks[each], known[each]) for each in decks if known[each]}
            text = json.dumps(stored).replace("]}, ", "]},\n").replace("]}}, ", "]}},\n")
            SHIPPED_FILE.write_text(f"{text}\n", encoding="utf-8")
            click.echo(f"Measured {name}.")


if __name__ == "__main__":
    renew()
