"""The features by which greedy rates a bid, a use or a pass. Training learns a weight for each of them.

They speak of worths, workers and rivals, and of no tile or piece by name. Run `make train` after a change.
"""

from __future__ import annotations

from math import fsum
from typing import Final

from kfdsl.bots.greedy.rivals import Rivals
from kfdsl.bots.greedy.targets import Target, Targets
from kfdsl.engine.state.state import NEUTRAL, NOBODY
from kfdsl.engine.turns.bidding import bid_terms
from kfdsl.model.named_rules import PASS_FINAL, USE_MAX

USUAL_WORTH: Final = 25.0
"""Training sees few tiles that are worth more, so the features count a worth only up to this."""


class Features:
    """The features of one turn's moves, and what they share: how the season stands for the player."""

    def __init__(self, targets: Targets, rivals: Rivals, passes: int) -> None:
        valuation = targets.valuation
        table, seat = valuation.table, valuation.seat
        self._targets, self._rivals, self._valuation, self._table = targets, rivals, valuation, table
        self._price = valuation.weights.worker[valuation.stage]
        self._workers = self._outbid = 0
        for colour in table.lookups.colours:
            self._workers += targets.most[colour]
            self._outbid += targets.most[colour] - table.players[seat].screen[colour]
        # From 0 to 1: how few workers the player has, how early it is by the workers that are left, the
        # chance of another turn after a pass, and how much good work there is for each worker.
        self._poor = 1 - _share(self._workers - 1, 3)
        self._early = _share(rivals.mean_workers() if len(table.players) > 1 else self._workers, 5)
        self._again = 0.0 if table.rule(PASS_FINAL, seat) else rivals.chance_of_another_turn(passes)
        gains = 0.0
        for target in targets.bids[:3] + targets.uses[:3]:
            gains += max(0.0, target[0])
        self._busy = _share(gains, max(1, self._workers))
        self._best_bid = min(USUAL_WORTH, max(0.0, targets.bids[0][0])) / USUAL_WORTH if targets.bids else 0.0
        unclaimed = 0
        for tile in table.offer:
            if tile not in table.sites or not table.sites[tile].stakes:
                unclaimed += 1
        self._unclaimed = _share(unclaimed, 4)
        self._leads = 0
        self._at_risk = [0.0] * len(targets.most)  # by colour, what the bids that lead stand to lose
        for tile in table.players[seat].staked:
            site = table.sites[tile]
            lead = site.stakes[-1]
            if lead.seat == seat:
                self._leads += 1
                if able := rivals.able(lead.colour, lead.workers + 1):
                    gain = min(USUAL_WORTH, targets.worth_of_winning(tile, site)) - lead.workers * self._price
                    self._at_risk[lead.colour] += max(0.0, gain) * _share(able, 1)

    def of_pass(self) -> list[float]:
        return [1.0, self._again, _share(self._workers, 4), fsum(self._at_risk), min(3.0, self._outbid)]

    def _of_workers(self, target: Target, colour: int, workers: int, outbid: int, able: float) -> list[float]:
        """What bids and uses share. The workers are those that go there, and `able` rivals could follow."""
        targets, tile, worth = self._targets, target[1], min(USUAL_WORTH, target[2])
        price, left = targets.prices[colour], max(0, targets.most[colour] - workers)
        spent, at_risk = price * (workers - outbid), self._at_risk[colour]
        forgone = 0.0  # the best other move that needs this colour, and that too few are left for
        for others in (targets.bids, targets.uses):
            for gain, other, _, needed, colours in others:
                if gain <= forgone:
                    break
                if colours == 1 << colour and needed > left and other != tile:
                    forgone = min(USUAL_WORTH, gain)
        return [
            worth,
            spent,
            price * outbid,
            self._valuation.inventory.loss(colour, workers),
            1.0,
            self._early,
            self._poor * spent,
            self._busy * spent,
            self._again * spent,
            spent if self._valuation.traits.rare_workers >> colour & 1 else 0.0,
            workers / (1 + left),
            0.0 if left else 1.0,
            forgone,
            at_risk * workers / (1 + left),
            at_risk if left < 2 <= left + workers else 0.0,  # too few are left to answer a rival
            able,
            able * workers,
            self._rivals.able(colour, 2) * workers,
            _share(targets.most[colour], 6),
            _share(self._workers, 12),
        ]

    def chance_to_hold(self, target: Target, colour: int, size: int) -> float:
        """The chance that no rival both can and wants to outbid a bid of this size."""
        terms = bid_terms(self._table, self._valuation.seat, target[1])
        answer = size + terms.extra + terms.step
        if answer > terms.most:
            return 1.0
        margin = target[2] / self._price - answer
        return 1 / (1 + (0.5 + margin / (1 + abs(margin)) / 2) * self._rivals.able(colour, answer))

    def of_bid(self, target: Target, colour: int, workers: int, outbid: int, there: int) -> list[float]:
        """The features of adding so many workers to those that the player has `there` already."""
        valuation, table, tile, size = self._valuation, self._table, target[1], workers + there
        holdings, site, worth = valuation.holdings, table.sites.get(tile), min(USUAL_WORTH, target[2])
        listed, lines = holdings.tiles[tile], valuation.traits.lines[0][tile]
        loses, price = 1 - self.chance_to_hold(target, colour, size), self._targets.prices[colour]
        leader = site.stakes[-1].seat if site and site.stakes else NOBODY
        is_rival = leader not in (NOBODY, NEUTRAL)
        is_place = 1.0 if tile in table.turn_order else 0.0  # in the turn order
        upgrade = min(USUAL_WORTH, max(0.0, listed.back - listed.front - listed.cost))
        most, pot = self._targets.most[colour] + there, min(6, site.placed) if site else 0
        income = min(USUAL_WORTH, max(0.0, listed.front - lines.points))
        # Goods are priced above the points that they bring in the end, so plain points need their own weight.
        is_scored = not is_place and (lines.sets or lines.measures or listed.on_winning)
        points = min(USUAL_WORTH, target[2] - income if is_scored else float(lines.points))
        has_use = 1.0 if valuation.traits.has_use[tile] else 0.0
        is_first = 1.0 if holdings.left > 2 else 0.0  # the early stage is more than one season long
        features = self._of_workers(target, colour, workers, outbid, self._rivals.able(colour, size + 1))
        features += [
            loses * worth,
            loses * price * size,
            worth * _share(self._rivals.able(colour, most + 1), 1),  # a rival can top all that there is
            worth * loses * min(2, most - size),
            price * there,
            1.0 if is_rival else 0.0,
            worth if is_rival else 0.0,
            worth * _share(self._rivals.workers(leader), 5) if is_rival else 0.0,
            self._denial(tile, leader) if is_rival and lines.sets else 0.0,
            min(USUAL_WORTH, max(0.0, listed.front + listed.won_points)),
            upgrade,
            upgrade * _share(len(holdings.upgradable) + self._leads, 4),
            worth if lines.measures else 0.0,
            worth if lines.sets else 0.0,
            min(USUAL_WORTH / 3, max(0.0, valuation.use_worth(tile))) if holdings.left else 0.0,
            has_use,
            1.0 if valuation.traits.hauls[0][tile] else 0.0,
            is_place,
            is_place * worth,
            is_place * self._early,
            (1 - is_place) * _share(self._leads, 2),
            1.0 if is_place and tile == table.turn_order[-1] else 0.0,
            worth * worth / USUAL_WORTH,
            income * self._best_bid,
            float(pot),
            float(pot) if is_rival else 0.0,
            has_use * is_first,
            is_first if valuation.traits.hauls[0][tile] else 0.0,
            has_use * self._unclaimed,
            self._unclaimed,
            loses * worth * (size - target[3]),
            loses * worth if lines.sets else 0.0,
            loses * upgrade,
            points,
        ]
        return features

    def _denial(self, tile: int, rival: int) -> float:
        """What the tile's sets would score for a rival, as a share of all the rivals' points."""
        holdings, table, points = self._valuation.holdings, self._table, 0.0
        halves = holdings.pack.half_prices[table.season]
        for sets in holdings.sets_of(table, tile, False):
            if holdings.left or not sets.here:
                points += sets.worth(self._rivals.stock(rival), halves, 0.0, 0.5)
        return min(USUAL_WORTH, max(0.0, points)) / (len(table.players) - 1)

    def of_use(self, target: Target, colour: int, workers: int, outbid: int) -> list[float]:
        valuation, table, targets, tile = self._valuation, self._table, self._targets, target[1]
        site = table.sites.get(tile)
        traits, seat, worth = valuation.traits, valuation.seat, min(USUAL_WORTH, target[2])
        heir, side = targets.heir(tile, site), table.is_upgraded(tile)
        able = self._rivals.able(colour, workers + 1)
        kept, is_own = targets.kept[colour] * workers, 1.0 if table.owners[tile] == seat else 0.0
        is_last = (site.placed if site else 0) + 2 * workers >= table.rule(USE_MAX, seat, tile)
        wanted = _share(self._rivals.able(colour, target[3]), 1) if site else self._early
        made, hauls = table.lookup_of(tile).produces, traits.hauls[side][tile]
        is_rivals = 1.0 if table.owners[tile] not in (seat, NOBODY) else 0.0
        listed = stocked = 0.0  # what the goods are worth to anyone, and how many such the player has
        for kind, count in traits.outputs[side][tile]:
            listed += count * valuation.holdings.pack.prices[table.season][kind]
            if not table.lookups.workers >> kind & 1:
                stocked += count * valuation.inventory.stock[kind]
        listed = min(USUAL_WORTH, listed)
        features = self._of_workers(target, colour, workers, outbid, able)
        features += [
            kept * is_own,
            kept if heir not in (seat, NOBODY) else 0.0,
            is_own,
            is_own * worth,
            0.0 if is_last else is_own * able,
            0.0 if site else 1.0,
            0.0 if site else able,
            worth * wanted,  # a rival may get there first
            worth if is_last else 0.0,
            0.0 if is_last or targets.most[colour] <= 2 * workers else worth / (1 + able),  # and once more
            worth if hauls else 0.0,
            worth * self._early if hauls else 0.0,
            worth if made & table.lookups.on_tiles else 0.0,
            is_own if made & table.lookups.on_tiles else 0.0,
            1.0 if made & table.lookups.workers else 0.0,
            1.0 if made & traits.rare_workers else 0.0,
            1.0 if traits.has_price[side][tile] else 0.0,
            1.0 if made & table.lookups.on_screen & ~table.lookups.workers else 0.0,
            listed,
            listed * able,
            worth * _share(stocked, 15),
            able if heir == seat and not is_own else 0.0,
            is_rivals,
            is_rivals if side else 0.0,
            is_rivals if hauls else 0.0,
            is_rivals * self._early,
            _share(self._rivals.workers(heir), 5) if heir not in (seat, NOBODY, NEUTRAL) else 0.0,
            worth if traits.gives_points[side][tile] else 0.0,
        ]
        return features


def _share(count: float, half: float) -> float:
    """Rises from 0 towards 1, and is a half at `half`. Unlike `exp`, it rounds alike on every machine."""
    return count / (count + half)
