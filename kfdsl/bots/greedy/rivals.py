"""What can be told of the rivals: who could answer a bid, who may still act, and what they hold."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from math import comb

from kfdsl.engine.state.table import Table
from kfdsl.engine.visibility import Backs
from kfdsl.model.named_rules import SCREEN_OPEN


class Rivals:
    """It goes by the number of each rival's workers, and by those that they took in plain sight.

    `backs` says how many are hidden, where the table does not show them.
    """

    def __init__(self, table: Table, seat: int, backs: Mapping[int, Backs]) -> None:
        self._table, self._backs = table, backs
        colours, pieces = table.lookups.colours, table.rules.pieces
        family = next(name for name, kinds in pieces.screened_families if colours[0] in kinds)
        self._blind_colours = sum([table.lookups.starts_blind[colour] for colour in colours])
        self._workers: list[int] = []  # from the next seat on
        self._known: list[list[int]] = []
        self._unknown: list[int] = []
        self._able: dict[int, float] = {}
        for rival in table.seats_from(seat)[1:]:
            player = table.players[rival]
            known = (player.screen if table.rule(SCREEN_OPEN, rival) else player.known)[:]
            workers = backs[rival].pieces.get(family, 0) if rival in backs else 0
            unknown = workers
            for colour in colours:
                workers += player.screen[colour]
                unknown += player.screen[colour] - known[colour]
            for tile in player.staked:
                stakes = table.sites[tile].stakes
                for stake in stakes[:-1]:
                    if stake.seat == rival:
                        known[stake.colour] += stake.workers
                        workers += stake.workers
            self._workers.append(workers)
            self._known.append(known)
            self._unknown.append(unknown)

    def able(self, colour: int, workers: int) -> float:
        """How many rivals can be expected to have so many workers of a colour."""
        key = workers * len(self._table.supply) + colour
        count = self._able.get(key)
        if count is None:
            count, is_blind = 0.0, self._table.lookups.starts_blind[colour]
            for index, known in enumerate(self._known):
                if known[colour] >= workers:
                    count += 1
                elif is_blind:
                    count += _at_least(workers - known[colour], self._unknown[index], self._blind_colours)
            self._able[key] = count
        return count

    def stock(self, rival: int) -> list[float]:
        """By kind. Pieces of which nothing is known are shared out evenly."""
        table, known = self._table, self._table.players[rival].known
        stock = [float(count) for count in table.pieces_of(rival)]
        for family, kinds in table.rules.pieces.screened_families:
            if hidden := self._backs[rival].pieces.get(family, 0) if rival in self._backs else 0:
                blind = [kind for kind in kinds if table.lookups.starts_blind[kind]]
                for kind in kinds:
                    stock[kind] += known[kind]
                    hidden -= known[kind]
                for kind in blind:
                    stock[kind] += hidden / len(blind)
        return stock

    def chance_of_another_turn(self, passes: int) -> float:
        """After a pass that follows so many others."""
        all_pass = 1.0
        for workers in self._workers[: len(self._workers) - passes]:
            all_pass /= 1 + workers / 3
        return 1 - all_pass


@lru_cache(4096)
def _at_least(wanted: int, drawn: int, colours: int) -> float:
    """The chance that so many of the workers that were drawn blind have one colour."""
    ways = sum([comb(drawn, hits) * (colours - 1) ** (drawn - hits) for hits in range(wanted, drawn + 1)])
    return float(ways / colours ** max(0, drawn))
