"""What the pieces and tiles of a pack are worth to anyone, before a game begins."""

from __future__ import annotations

from functools import lru_cache, partial
from math import fsum
from typing import NamedTuple

from kfdsl.bots.greedy.routes import grown
from kfdsl.bots.greedy.values.abilities import ability_worth
from kfdsl.bots.greedy.values.effects import Appraiser
from kfdsl.bots.greedy.values.pack_facts import pack_facts_of
from kfdsl.bots.greedy.values.sets import read_sets
from kfdsl.bots.greedy.values.trials import attachment_points
from kfdsl.bots.greedy.weights import Weights
from kfdsl.engine.state.evaluate import lot_size
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.abilities import Action, Occasion, Timing, Trigger
from kfdsl.language.ast.actors import Owner
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.pieces import kinds_in
from kfdsl.model.sorts import Sort
from kfdsl.support.memo import Memo


class TileValue(NamedTuple):
    """A tile's worth to anyone who gets it in a season, without its measures and sets."""

    front: float
    back: float  # with what happens on upgrading
    cost: float
    on_winning: tuple[Trigger, ...]
    is_plain: bool  # neither side has measures or sets


class PackValues:
    """For one number of players. Lists by season end with the set-up, whose index is -1."""

    def __init__(self, rules: Ruleset, players: int, weights: Weights) -> None:
        self.rules, self.weights = rules, weights
        facts = self.facts = pack_facts_of(rules, players)
        self.stages = [min(left, 2) for left in facts.seasons_left]  # each an index into a ByStage
        self.spare_prices = [self._spare_prices(stage) for stage in self.stages]
        self.prices = [self._prices(season) for season in facts.seasons]
        self.deck_worths = [[0.0] * len(rules.decks) for _ in facts.seasons]
        self.tiles: list[Memo[int, TileValue]] = [
            Memo(partial(self._tile_value, season)) for season in facts.seasons
        ]
        self.deck_worths = [self._deck_worths(season) for season in facts.seasons]
        for values in self.tiles:
            values.clear()  # they were worked out while cards and attachments had no worth

    def appraiser(self, table: Table, season: int) -> Appraiser:
        prices, decks = self.prices[season], self.deck_worths[season]
        return Appraiser(table, 0, prices, self.facts.pools, decks, self.weights)

    def _table_in(self, season: int) -> Table:
        table = self.facts.typical.copy()
        table.season = season
        return table

    def _spare_prices(self, stage: int) -> list[float]:
        """What a piece is worth for what it may buy, before any score line."""
        weights, facts, pieces = self.weights, self.facts, self.rules.pieces
        prices = [
            (weights.tile_piece if kind.on_tiles else weights.screen_piece)[stage]
            if facts.wanted >> kind.index & 1 and not pieces.in_fields >> kind.index & 1
            else 0.0
            for kind in pieces.kinds
        ]
        for colour in pieces.colours:
            rarity = weights.rare_colour[stage] if colour in facts.rare_colours else 1.0
            prices[colour] = rarity * weights.worker[stage]
        return prices

    def _prices(self, season: int) -> list[float]:
        """With the score lines that everyone has."""
        facts, stage = self.facts, self.stages[season]
        prices, points = self.spare_prices[season][:], [0.0] * len(facts.pools)
        for line in facts.common.sets:
            if sets := read_sets(line, facts.typical, Scope(0)):
                share = self.weights.new_field[stage] if sets.each_field else 1.0
                sets.raise_prices(
                    points, facts.typical.nothing, share, self.gathered(stage), self.weights.bottleneck
                )
        return [price_with_points(price, points[kind]) for kind, price in enumerate(prices)]

    def gathered(self, stage: int) -> list[float]:
        """By kind, how many more pieces a player can expect to get, if they try."""
        count = self.weights.effort[stage] + self.weights.growth * stage
        return [count * share for share in self.facts.availability]

    def _deck_worths(self, season: int) -> list[float]:
        """By deck, the mean worth of one of its cards or attachments."""
        worths: list[list[float]] = [[] for _ in self.rules.decks]
        for tile in self.rules.tiles:
            if tile.sort is not Sort.TILE:
                worths[tile.deck].append(self._item_worth(tile, season))
        return [fsum(some) / len(some) if some else 0.0 for some in worths]

    def _item_worth(self, item: Tile, season: int) -> float:
        facts, worth = self.facts, self.tiles[season][item.index].front
        for line in facts.fronts[item.index].sets:
            if sets := read_sets(line, facts.typical, Scope(0, item.index)):
                worth += sets.points * self.weights.card[self.stages[season]]
        if item.sort is Sort.ATTACHMENT:
            hosts = [tile for tile in facts.typical.players[0].village.spots if facts.fronts[tile].points]
            points = [attachment_points(facts.typical, 0, host, item.index) for host in hosts[:1]]
            worth += sum(points)
        return worth

    def _tile_value(self, season: int, index: int) -> TileValue:
        facts, tile, table = self.facts, self.rules.tiles[index], self._table_in(season)
        is_plain = not any(
            lines.measures or lines.sets for lines in (facts.fronts[index], facts.backs[index])
        )
        appraiser, scope = self.appraiser(table, season), Scope(0, index)
        if any(side.use_footprint.borrows for side in tile.sides):  # it needs neighbours to be of any use
            table.owners[index] = 0
            table.players[0].village = grown(table.players[0].village, tile)
        front = facts.fronts[index].points + self._income(tile, tile.front, table)
        on_winning = _triggers(tile.front, Occasion.WIN)
        if not tile.back:
            return TileValue(front, front, 0.0, on_winning, is_plain)
        back = facts.backs[index].points + self._income(tile, tile.back, table)
        once = dict.fromkeys(_triggers(tile.front, Occasion.UPGRADE) + _triggers(tile.back, Occasion.UPGRADE))
        back += fsum([appraiser.worth(trigger.effect, scope) for trigger in once])
        if tile.back.use and tile.front.use:
            better = appraiser.worth(tile.back.use, scope) - appraiser.worth(tile.front.use, scope)
            back += self.weights.prompt_income * better
        if table.lookups.for_sale:
            table.upgraded |= 1 << index
            items = {facts.likeness[item] for item in table.lookups.for_sale[facts.players]}
            points = [attachment_points(table, 0, index, item) for item in items]
            back += self.weights.attachment[self.stages[season]] * max([0, *points])
        widen = table.lookups.common_powers.when_upgrading.widen
        cost, prices = 0.0, self.prices[min(season + 1, len(self.rules.seasons) - 1)]  # it is paid later
        for lot in tile.cost.lots if tile.cost else ():
            kinds = [kind for kind in kinds_in(widen(lot.kinds.mask)) if facts.availability[kind]]
            cheapest = min([prices[kind] for kind in kinds], default=abs(back - front))
            cost += cheapest * lot_size(lot, table, scope)
        return TileValue(front, back, cost, on_winning, is_plain)

    def _income(self, tile: Tile, side: Side, table: Table) -> float:
        """What a side's use and abilities bring its owner in the seasons to come."""
        season, seasons_left, scope = table.season, self.facts.seasons_left, Scope(0, tile.index)
        appraiser, total = self.appraiser(table, season), 0.0
        for ability in side.abilities:
            # A card's own actions are other ways to spend it, which the player weighs in their turn.
            if not (tile.sort is Sort.CARD and isinstance(ability, Action) and ability.timing is Timing.TURN):
                total += ability_worth(ability, appraiser, scope, seasons_left[season])
        if side.use:
            fees = [part.effect for part in side.use.walk() if isinstance(part, Owner)]
            for later in range(season + 1, len(self.rules.seasons)):
                if seasons_left[later] < seasons_left[later - 1]:
                    table.season, appraiser = later, self.appraiser(table, later)
                    worth = max(0.0, appraiser.worth(side.use, scope))
                    worth += fsum([appraiser.worth(fee, scope) for fee in fees])
                    total += self.weights.income[self.stages[later]] * worth
            table.season = season
        return total


pack_values_of = lru_cache(16)(PackValues)


def price_with_points(spare: float, points: float) -> float:
    """A piece that both scores and buys things is worth the better of the two, and a part of the other."""
    return max(spare, points) + min(spare, points) / 3


def _triggers(side: Side, occasion: Occasion) -> tuple[Trigger, ...]:
    return tuple(one for one in side.abilities if isinstance(one, Trigger) and one.occasion is occasion)
