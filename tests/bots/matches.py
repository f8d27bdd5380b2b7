"""Whole games between bots, for their tests and their benchmark."""

import kfdsl
from kfdsl.bots.registry import decide, make_bot


def play(rules, names, seed, offer=()):
    game = kfdsl.Game(rules, len(names), seed, offer=offer)
    bots = [make_bot(name, seed * len(names) + seat) for seat, name in enumerate(names)]
    while not game.is_over:
        game.play(decide(bots[game.seat], game))
    return game


def challenge(rules, challenger, others, players, seeds):
    """For each game, the challenger's share of the win and its lead over the best rival.

    It takes each seat in turn. Every game has a seed of its own, so the games are independent.
    """
    for seed in seeds:
        seat = seed % players
        game = play(rules, [challenger if place == seat else others for place in range(players)], seed)
        scores, winners = game.scores(), game.winners()
        yield (seat in winners) / len(winners), scores.pop(seat) - max(scores)


DECOYS = {
    "extends": "tabletop",
    "pieces": {"deed": {"count": 1}},
    "score": {
        "a": "7 per 1 deed and 2 gold",
        "b": "7 per 1 deed and 1 saw and 1 wood",
        "c": "7 per 1 deed and 1 pick and 1 stone",
        "d": "7 per 1 deed and 1 anvil and 1 iron",
    },
}
"""Score lines that nobody can finish, as nothing gives a deed."""
