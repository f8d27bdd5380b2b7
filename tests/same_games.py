"""Digests of seeded games, by the public API alone, so that any release can make them.

`tests/cases/games_of_format_1.json` was made by running this with release 1.1.
"""

import json
import random
from hashlib import blake2b

import kfdsl

PACKS = ("base", "harbour")


def _thrift(move):
    """An even choice would spend all workers at once, and reach few rules."""
    words = str(move).split()
    return int(words[2]) if words[0] in ("bid", "use") else 3 if words[0] in ("pass", "done") else 0


def digest(rules, players, seed):
    """A hash of the legal moves at every decision, in whatever order they are listed, and the scores."""
    game, dice, seen = kfdsl.Game(rules, players, seed), random.Random(seed), blake2b(digest_size=8)
    while not game.is_over:
        moves = sorted(game.legal_moves(), key=str)
        seen.update("\n".join(map(str, moves)).encode())
        game.play(min((moves[int(dice.random() * len(moves))] for _ in range(3)), key=_thrift))
    return f"{seen.hexdigest()} {game.scores()}"


def digests(pack):
    rules = kfdsl.load(pack)
    return [digest(rules, 2 + seed % 5, seed) for seed in range(10)]


if __name__ == "__main__":
    print(json.dumps({pack: digests(pack) for pack in PACKS}, indent=1))
