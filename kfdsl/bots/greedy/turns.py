"""The choice of a turn: first the tile to bid on or use, then the colour, and last the size of a bid."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Final

from kfdsl.bots.greedy.features import USUAL_WORTH, Features
from kfdsl.bots.greedy.rivals import Rivals
from kfdsl.bots.greedy.targets import Target, Targets
from kfdsl.bots.greedy.values.valuation import SeatValuation
from kfdsl.engine.moves.types import PASS, Bid, Move, Use
from kfdsl.engine.turns.bidding import bid_terms
from kfdsl.engine.visibility import Backs
from kfdsl.language.ast.footprint import Fact

BID: Final = 0
USE: Final = 1
_PASS: Final = 2
_SHORTLISTS: Final = (5, 6)  # how many bids and uses are rated
_HIGHEST_JUMP: Final = 4
_BEYOND_THE_USUAL: Final = 2.0  # about the weight that training gives a point of worth
_SAFE: Final = 0.9  # a bid that is this likely to hold need not be higher
_NO_TARGET: Final[Target] = (0.0, 0, 0.0, 0, 0)
_BIDS: Final[int] = Fact.BIDS.value

Referee = Callable[[Move], Move | None]
"""Gives a move as the game takes it, or None if it is illegal."""

Crew = tuple[int, int, int, tuple[int, ...]]
"""Workers to put down: their colour, how many they are, how many of them were outbid, and at which tiles."""

_NO_CREW: Final[Crew] = (0, 0, 0, ())


class Option:
    """A bid, a use or the pass, with its features and their weighted sum."""

    def __init__(self, sort: int, target: Target, crew: Crew, features: list[float], rating: float) -> None:
        self.sort, self.target, self.crew, self.features, self.rating = sort, target, crew, features, rating


Picker = Callable[[list[Option], int], Option]
"""Picks one of some options, at a stage of the game."""


def best_rated(options: list[Option], stage: int) -> Option:
    best = options[0]
    for option in options:
        if option.rating > best.rating:
            best = option
    return best


class TurnOptions:
    """The sensible moves of one turn, found without listing the legal ones."""

    def __init__(
        self, valuation: SeatValuation, backs: Mapping[int, Backs], referee: Referee, passes: int
    ) -> None:
        table, self._stage = valuation.table, valuation.stage
        self._valuation, self._table, self._referee = valuation, table, referee
        self._targets = targets = Targets(valuation)
        self._features = Features(targets, Rivals(table, valuation.seat, backs, valuation.traits), passes)
        self._weights = valuation.weights.turns[self._stage]
        # The colour that a player can best spare comes first.
        screen, rare = table.players[valuation.seat].screen, valuation.traits.rare_colours
        ranks = [
            (colour in rare, screen[colour] == targets.most[colour], -targets.most[colour], colour)
            for colour in table.lookups.colours
            if targets.most[colour]
        ]
        ranks.sort()
        self._colours = [rank[3] for rank in ranks]

    def best(self, pick: Picker) -> Move:
        waiting = (self._targets.bids[::-1], self._targets.uses[::-1])
        options = [self._rated(_PASS, _NO_TARGET, _NO_CREW, self._features.of_pass())]
        for sort in (BID, USE):
            self._shortlist(options, sort, waiting[sort], _SHORTLISTS[sort])
        while (first := pick(options, self._stage)).sort != _PASS:
            others = self._crews(first.sort, first.target, True)[1:]
            ways = [first, *[self._option(first.sort, first.target, crew) for crew in others]]
            while ways:
                way = pick(ways, self._stage)
                if move := self._legal(pick(self._sizes(way), self._stage) if way.sort == BID else way):
                    return move
                ways.remove(way)
            options.remove(first)
            self._shortlist(options, first.sort, waiting[first.sort], 1)
        return PASS

    def ranked(self) -> list[Move]:
        """The smallest bid and use of each tile in each colour, from the best down."""
        options = [
            self._option(sort, target, crew)
            for sort, targets in enumerate((self._targets.bids, self._targets.uses))
            for target in targets[: 2 * _SHORTLISTS[sort]]
            for crew in self._crews(sort, target, True)
        ]
        options.sort(key=lambda option: -option.rating)
        return [move for option in options if (move := self._legal(option))]

    def _shortlist(self, options: list[Option], sort: int, waiting: list[Target], count: int) -> None:
        """Adds the best of the waiting targets to the options, each with its likeliest crew."""
        while count and waiting:
            target = waiting.pop()
            if crews := self._crews(sort, target, False):
                options.append(self._option(sort, target, crews[0]))
                count -= 1

    def _sizes(self, bid: Option) -> list[Option]:
        """The bid, and higher ones. They cost more, but fewer rivals can or want to answer them."""
        target, (colour, workers, outbid, groups) = bid.target, bid.crew
        there, screen = self._there(target[1]), self._table.players[self._valuation.seat].screen
        allowed = bid_terms(self._table, self._valuation.seat, target[1]).most - there
        most = min(workers + _HIGHEST_JUMP, outbid + screen[colour], allowed)
        sizes = [bid]
        while workers < most and self._features.chance_to_hold(target, colour, workers + there) < _SAFE:
            workers += 1
            sizes.append(self._option(BID, target, (colour, workers, outbid, groups)))
        return sizes

    def _there(self, tile: int) -> int:
        site = self._table.sites.get(tile)
        own = site.stake_of(self._valuation.seat) if site else None
        return own.workers if own else 0

    def _crews(self, sort: int, target: Target, is_all_wanted: bool) -> list[Crew]:
        """The ways to put the fewest workers on the tile: in each colour, with outbid groups and without."""
        _, tile, _, needed, colours = target
        screen, teams = self._table.players[self._valuation.seat].screen, self._targets.teams
        if sort == BID:
            needed -= self._there(tile)
        elif teams and self._table.side(tile).use_footprint.writes.value & _BIDS:
            teams = []  # the trial of this use left them in place
        crews: list[Crew] = []
        for colour in self._colours:
            if not colours >> colour & 1:
                continue
            closest: Crew | None = None
            for theirs, groups, outbid in teams:
                fits = theirs == colour and outbid + screen[colour] >= needed
                is_free = sort == USE or tile not in groups
                if fits and is_free and (closest is None or abs(outbid - needed) < abs(closest[2] - needed)):
                    closest = (colour, max(needed, outbid), outbid, groups)
            if closest:
                crews.append(closest)
            if screen[colour] >= needed:
                crews.append((colour, needed, 0, ()))
            if crews and not is_all_wanted:
                break
        return crews

    def _option(self, sort: int, target: Target, crew: Crew) -> Option:
        colour, workers, outbid, _ = crew
        if sort == BID:
            there = self._there(target[1])
            features = self._features.of_bid(target, colour, workers, outbid, there)
        else:
            there, features = 0, self._features.of_use(target, colour, workers, outbid)
        option = self._rated(sort, target, crew, features)
        if target[2] > USUAL_WORTH:
            chance = self._features.chance_to_hold(target, colour, workers + there) if sort == BID else 1.0
            option.rating += (target[2] - USUAL_WORTH) * _BEYOND_THE_USUAL * (1 + chance)
        return option

    def _rated(self, sort: int, target: Target, crew: Crew, features: list[float]) -> Option:
        rating = 0.0
        for feature, weight in zip(features, self._weights[sort]):  # noqa: B905  # `strict` is slow when compiled
            rating += feature * weight
        return Option(sort, target, crew, features, rating)

    def _legal(self, option: Option) -> Move | None:
        tile, names, (colour, workers, _, groups) = option.target[1], self._table.lookups.names, option.crew
        if option.sort == BID:
            return self._referee(Bid(names, tile, colour, workers + self._there(tile), groups))
        return self._referee(Use(names, tile, ((colour, workers),), groups))
