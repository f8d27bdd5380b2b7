"""Seating a bot by its name, and asking it for a move."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from kfdsl.bots.greedy.bot import Greedy, can_act, checked
from kfdsl.bots.random import Random
from kfdsl.bots.search import Search
from kfdsl.bots.user_bot import BadBot, BotFailed, UserBot
from kfdsl.engine.game import Game, View
from kfdsl.engine.moves.types import PASS, Move
from kfdsl.engine.turns.turn import Turn
from kfdsl.engine.visibility import hide
from kfdsl.support.spelling import guess_or, listing

__all__ = [
    "BOTS",
    "BadBot",
    "Bot",
    "BotFailed",
    "bot",
    "decide",
    "forbid",
    "is_shipped",
    "make_bot",
    "promise",
]

BOTS = ("random", "greedy", "search")
_BUDGET_DIGITS = 5


class Bot(Protocol):
    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        """One of `moves`, which are the legal ones."""


def make_bot(name: str, seed: int) -> Bot:
    """The bot of a name: one of BOTS, `search:BUDGET`, `module:Class` or `file.py:Class`. Raises BadBot."""
    kind, colon, budget = (part.strip() for part in name.lower().partition(":"))
    if kind in BOTS and not colon:
        return Random(seed) if kind == "random" else Greedy() if kind == "greedy" else Search(seed)
    if kind in BOTS:
        if kind != "search":
            raise BadBot(f'"{name}" is not a bot: only search takes a budget')
        if not (budget.isdecimal() and len(budget) <= _BUDGET_DIGITS and int(budget)):
            most = "9" * _BUDGET_DIGITS
            raise BadBot(f'"{name}" is not a bot: a budget goes from 1 to {most}, as in search:200')
        return Search(seed, int(budget))
    if colon and not budget.isdecimal():
        return UserBot(name.strip(), seed)
    choices = f"choose {listing([*BOTS, 'a class of your own as file.py:Class'], 'or')}"
    raise BadBot(f'there is no bot called "{name}": {guess_or(kind, BOTS, choices)}')


def bot(name: str, seed: int = 0) -> Bot:
    """A player for one seat of one game. Raises ValueError if there is no bot of that name."""
    return make_bot(name, seed)


def promise(player: Bot, seat: int, tile: int, season: int) -> None:
    """Tells a bot that its seat will be given the tile at the end of that season. Only some bots plan."""
    if isinstance(player, Greedy | Search):
        player.promise(seat, tile, season)


def forbid(player: Bot, tiles: frozenset[int]) -> None:
    """Tells greedy or search never to bid on or use these tiles, nor to pick one while there is a choice."""
    if isinstance(player, Greedy | Search):
        player.forbid(tiles)


def is_shipped(name: str) -> bool:
    """Whether the name is that of one of kfdsl's own bots, which run no code of a user's."""
    kind, colon, budget = name.partition(":")
    return kind in BOTS and (not colon or budget.isdecimal())


def decide(player: Bot, game: Game) -> Move:
    """The bot's move for the seat that decides now. Raises BotFailed if a user's bot gives none."""
    if isinstance(player, Random):
        return player.pick(game.legal_moves())
    choice = game.decision
    if not isinstance(player, Greedy):
        return player.choose(game.view(choice.seat), game.legal_moves())
    if isinstance(choice, Turn) and not can_act(game.table, choice.seat):
        return PASS
    seen, backs, _ = hide(game.table, choice.seat)
    if not isinstance(choice, Turn):
        return player.answer(seen, choice, game.legal_moves())
    return player.take_turn(seen, choice, backs, partial(checked, game.table, choice))
