"""Digests of seeded games of bots, which every Python and both builds must play alike.

`python -m tests.bots.pinned_games` checks them, and needs no pytest. After a change to how the bots play,
add `--renew`.
"""

import json
import sys
from hashlib import blake2b
from pathlib import Path

import kfdsl
from tests.bots.matches import play

PINNED = Path(__file__).with_suffix(".json")
GAMES = [("base", "greedy", seed) for seed in range(4)] + [("harbour", "greedy", 2), ("quick", "search:2", 2)]


def digests():
    found = {}
    for pack, first_seat, seed in GAMES:
        game = play(kfdsl.load(pack), [first_seat, "greedy", "greedy", "greedy"], seed)
        moves = "\n".join(str(move) for _, move in game.history)
        digest = blake2b(moves.encode(), digest_size=8).hexdigest()
        found[f"{pack}, {first_seat}, seed {seed}"] = f"{digest} {game.scores()}"
    return found


def pinned():
    return json.loads(PINNED.read_text(encoding="utf-8"))


if __name__ == "__main__":
    if "--renew" in sys.argv:
        PINNED.write_text(json.dumps(digests(), indent=1) + "\n", encoding="utf-8")
    elif changed := sorted(digests().items() - pinned().items()):
        sys.exit(f"these games are not as pinned: {changed}")
