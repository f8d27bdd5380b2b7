"""Small positions with a tile that greedy has never seen."""

import kfdsl
from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.registry import decide
from kfdsl.records.positions import read_position

HOME = {"tile": "home_1", "at": [0, 0]}


def with_novelty(**fields):
    return kfdsl.load(
        {"extends": "base", "tiles": {"novelty": {"deck": "spring", "roads": [1, 4], **fields}}}
    )


def game_at(rules, ann, *rivals, **position):
    players = [{"name": "Ann", "screen": "4 red", **ann}, *(rivals or [{"name": "Bob"}])]
    return kfdsl.Game.at(read_position({"season": "spring", "players": players, **position}, rules, True))


def answers(game, opening=None):
    """Ann's moves, until it is somebody else's turn."""
    if opening:
        game.play(opening)
    moves = []
    while game.seat == 0:
        moves.append(str(decide(Greedy(), game)))
        game.play(moves[-1])
    return moves
