"""The bot that tries its best moves out, on guesses at what it cannot see."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import fsum

from kfdsl.bots.greedy.bot import Greedy, checked
from kfdsl.bots.greedy.turns import TurnOptions
from kfdsl.bots.greedy.values.standing import standing
from kfdsl.engine.game import Game, View
from kfdsl.engine.moves.types import PASS, Bid, DoAction, Move, Use
from kfdsl.engine.turns.turn import Turn
from kfdsl.support.diagnostics import IllegalMove

USUAL_BUDGET = 24
_PLAYOUTS_A_CANDIDATE = 4
_COLOURS_TRIED = 2
_TRUST = 0.5  # the points by which another move must beat greedy's own


class Search:
    """A bot with a `budget` of playouts a turn. In each, greedy plays all seats to the season's end."""

    def __init__(self, seed: int, budget: int = USUAL_BUDGET) -> None:
        self._dice, self._budget, self._greedy = random.Random(seed), budget, Greedy()
        self._rivals = Greedy()  # it plays the other seats of a playout, to whom nothing is forbidden

    def promise(self, seat: int, tile: int, season: int) -> None:
        self._greedy.promise(seat, tile, season)

    def forbid(self, tiles: frozenset[int]) -> None:
        self._greedy.forbid(tiles)

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        first_choice, turn = self._greedy.choose(view, moves), view.table.agenda[-1]
        if not isinstance(turn, Turn) or isinstance(first_choice, DoAction):
            return first_choice
        room = min(self._budget, max(2, self._budget // _PLAYOUTS_A_CANDIDATE))
        candidates = [move for move in self._candidates(view, turn, first_choice) if move in moves]
        return self._halve(view, candidates[:room])

    def _candidates(self, view: View, turn: Turn, first_choice: Move) -> list[Move]:
        """Greedy's move, a pass, a higher bid, and then what greedy thought next best."""
        table = view.table
        options = TurnOptions(
            self._greedy.valuation(table, view.seat),
            view.backs,
            partial(checked, table, turn),
            turn.passes,
        )
        ranked, seen = [], Counter[tuple[type, int]]()
        for move in options.ranked():
            assert isinstance(move, Bid | Use)
            ranked.append((seen[type(move), move.tile], move))
            seen[type(move), move.tile] += 1
        firsts = [move for before, move in ranked if not before]
        seconds = [move for before, move in ranked if 0 < before < _COLOURS_TRIED]
        bids = [move for move in firsts if isinstance(move, Bid)]
        higher = [Bid(table.rules.names, bid.tile, bid.colour, bid.workers + 1, bid.groups) for bid in bids]
        variants = [*higher[:1], *seconds[:1]]
        return list(dict.fromkeys([first_choice, PASS, *firsts[:5], *variants, *firsts, *seconds, *higher]))

    def _halve(self, view: View, candidates: list[Move]) -> Move:
        """The best candidate. Each round tries those left on the same guesses, and drops the worse half."""
        totals = dict.fromkeys(candidates, 0.0)
        first_choice, budget = candidates[0], self._budget
        while 1 < len(candidates) <= budget:
            rounds = (len(candidates) - 1).bit_length()
            for _ in range(max(1, budget // rounds // len(candidates))):
                guess = view.sample(self._dice.getrandbits(32))
                for move in candidates:
                    totals[move] += self._play_out(guess.copy(), move) + _TRUST * (move is first_choice)
                budget -= len(candidates)
            candidates.sort(key=lambda move: -totals[move])
            del candidates[(len(candidates) + 1) // 2 :]
        return candidates[0]

    def _play_out(self, game: Game, move: Move) -> float:
        """By how much the player who makes the move will lead at the end of the season."""
        table, seat, season = game.table, game.decision.seat, game.table.season
        bots = [self._greedy if other == seat else self._rivals for other in range(len(table.players))]
        try:
            game.play(move)
        except IllegalMove:  # it depends on a rival's secrets, which this guess has wrong
            game.play(PASS)
        while table.agenda and table.season == season:
            choice = game.decision
            greedy = bots[choice.seat]
            if isinstance(choice, Turn):
                game.play(greedy.take_turn(table, choice, {}, partial(checked, table, choice)))
            else:
                game.play(greedy.answer(table, choice, game.legal_moves()))
        if game.is_over:
            standings: list[float] = list(game.scores())
        else:
            table.season = season  # so that the season which has just begun counts as still to come
            standings = [standing(bot.valuation(table, other)) for other, bot in enumerate(bots)]
        own = standings.pop(seat)
        return own - (max(standings) + fsum(standings) / len(standings)) / 2 if standings else own
