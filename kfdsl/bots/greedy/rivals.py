"""What can be told of the rivals: who could answer a bid, who may still act, and what they hold."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from math import comb

from kfdsl.bots.greedy.values.pack_traits import PackTraits
from kfdsl.engine.state.table import Table
from kfdsl.engine.visibility import Backs
from kfdsl.model.named_rules import SCREEN_OPEN


class Rivals:
    """One seat's guesses, from the number of each rival's workers and those that they took in plain sight.

    `backs` says how many are hidden, where the table does not show them.
    """

    def __init__(self, table: Table, seat: int, backs: Mapping[int, Backs], traits: PackTraits) -> None:
        self._table, self._seat, self._backs, self._traits = table, seat, backs, traits
        self._counted = self._count()
        self._able: dict[int, float] = {}

    def _count(self) -> list[tuple[int, list[int], int]]:
        """For each rival from the next seat on: their workers, the known ones by colour, and the unknown."""
        table, family = self._table, self._traits.worker_family
        counted: list[tuple[int, list[int], int]] = []
        for rival in table.seats_from(self._seat)[1:]:
            player = table.players[rival]
            known = player.screen if table.rule(SCREEN_OPEN, rival) else player.known
            workers = unknown = self._backs[rival].pieces.get(family, 0) if self._backs else 0
            for colour in self._traits.colours:
                workers += player.screen[colour]
                unknown += player.screen[colour] - known[colour]
            for tile in player.staked:
                site = table.sites[tile]
                if site.stakes[-1].seat != rival and (stake := site.stake_of(rival)):
                    known = known[:]
                    known[stake.colour] += stake.workers
                    workers += stake.workers
            counted.append((workers, known, unknown))
        return counted

    def workers(self, rival: int) -> int:
        """How many workers a rival can still put down."""
        return self._counted[(rival - self._seat) % len(self._table.players) - 1][0]

    def mean_workers(self) -> float:
        total = 0
        for workers, _, _ in self._counted:
            total += workers
        return total / len(self._counted)

    def able(self, colour: int, workers: int) -> float:
        """How many rivals can be expected to have so many workers of a colour."""
        key = workers * len(self._traits.pools) + colour
        count = self._able.get(key)
        if count is None:
            count, blind = 0.0, self._traits.common_colours
            for _, known, unknown in self._counted:
                if known[colour] >= workers:
                    count += 1
                elif workers - known[colour] <= unknown and colour in blind:
                    count += _at_least(workers - known[colour], unknown, len(blind))
            self._able[key] = count
        return count

    def stock(self, rival: int) -> list[float]:
        """A rival's pieces by kind. Those of which nothing is known are shared out evenly."""
        table, known = self._table, self._table.players[rival].known
        stock = list(map(float, table.pieces_of(rival)))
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
        """The chance that a rival still acts, after a pass that follows so many others."""
        all_pass = 1.0
        for workers, _, _ in self._counted[: len(self._table.players) - 1 - passes]:
            all_pass /= 1 + workers / 3
        return 1 - all_pass


@lru_cache(4096)
def _at_least(wanted: int, drawn: int, colours: int) -> float:
    """The chance that so many of the workers that were drawn blind have one colour."""
    ways = sum([comb(drawn, hits) * (colours - 1) ** (drawn - hits) for hits in range(wanted, drawn + 1)])
    return float(ways / colours ** max(0, drawn))
