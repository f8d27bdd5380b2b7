"""What the pieces and tiles of a pack are worth to anyone, before a game begins."""

from __future__ import annotations

from functools import lru_cache, partial
from math import fsum, inf
from operator import mul

from kfdsl.bots.greedy.routes import grown
from kfdsl.bots.greedy.values.abilities import ability_worth, times_of
from kfdsl.bots.greedy.values.added_points import attachment_points
from kfdsl.bots.greedy.values.appraisals import (
    Appraisal,
    appraisal_of,
    effect_worth,
    needs_trial,
    priced_worth,
)
from kfdsl.bots.greedy.values.pack_traits import pack_traits_of
from kfdsl.bots.greedy.values.pricer import Pricer
from kfdsl.bots.greedy.values.sets import read_sets
from kfdsl.bots.greedy.weights import Weights
from kfdsl.engine.state.amounts import lot_size
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.abilities import Action, Occasion, Timing, Trigger
from kfdsl.language.ast.actors import Owner
from kfdsl.language.ast.footprint import Unit
from kfdsl.language.ast.unions import Ability, Effect
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.pieces import Counts, kinds_in
from kfdsl.model.places import NOWHERE
from kfdsl.model.sorts import Sort
from kfdsl.support.memo import Memo

Untried = tuple[float, Effect, float]
"""An effect that each seat must try for itself, between how often it comes and the least that it is worth."""


class TilePrice:
    """A tile's worth to anyone who gets it in a season, without its measures, sets and untried effects."""

    def __init__(self, tile: Tile, front: float, untried: list[list[Untried]], has_lines: bool) -> None:
        self.front = self.back = front  # the back comes with what happens on upgrading
        self.cost = 0.0
        self.untried = untried  # by side
        self.is_plain = not (has_lines or any(untried))
        self.on_winning: list[Appraisal] = []
        self.won_points = 0.0  # the plain points among what winning it brings
        self.on_winning_bid = [appraisal_of(one) for one in _fired(tile.front, Occasion.WIN_BID)]


class ListPrices:
    """The prices for one number of players. Lists by season end with the set-up, whose index is -1."""

    def __init__(self, rules: Ruleset, players: int, weights: Weights) -> None:
        self.rules, self.weights = rules, weights
        traits = self.traits = pack_traits_of(rules, players)
        self.stages = [min(left, 2) for left in traits.seasons_left]  # each an index into a ByStage
        self.spare_prices = [self._spare_prices(stage) for stage in self.stages]
        # By stage and kind, how many more pieces a player can expect to get, if they try.
        counts = [effort + weights.growth * stage for stage, effort in enumerate(weights.effort)]
        self.gathered = [[count * share for share in traits.availability] for count in counts]
        self.prices = [self._prices(season) for season in traits.seasons]
        self.half_prices = [[price / 2 for price in prices] for prices in self.prices]
        self.cargoes: Memo[tuple[int, Counts], float] = Memo(
            lambda cargo: fsum(map(mul, self.prices[cargo[0]], cargo[1]))  # by season and pieces
        )
        self._no_decks = [0.0] * len(rules.decks)
        self.deck_worths = [self._no_decks for _ in traits.seasons]
        self.tiles: list[Memo[int, TilePrice]] = [
            Memo(partial(self._tile_price, season)) for season in traits.seasons
        ]
        self.deck_worths = [self._deck_worths(season) for season in traits.seasons]
        for known in self.tiles:
            known.clear()  # they were worked out while cards and attachments had no worth

    def pricer(self, table: Table, season: int) -> Pricer:
        prices, decks = self.prices[season], self.deck_worths[season]
        return Pricer(table, 0, prices, self.traits.pools, decks, self.weights)

    def _table_in(self, season: int) -> Table:
        table = self.traits.typical.copy()
        table.season = season
        return table

    def _spare_prices(self, stage: int) -> list[float]:
        """What a piece is worth for what it may buy, before any score line."""
        weights, traits, pieces = self.weights, self.traits, self.rules.pieces
        prices = [
            (weights.tile_piece if kind.on_tiles else weights.screen_piece)[stage]
            if traits.wanted >> kind.index & 1 and not pieces.in_fields >> kind.index & 1
            else 0.0
            for kind in pieces.kinds
        ]
        for colour in pieces.colours:
            rarity = weights.rare_colour[stage] if colour in traits.rare_colours else 1.0
            prices[colour] = rarity * weights.worker[stage]
        return prices

    def _prices(self, season: int) -> list[float]:
        """What a piece is worth with the score lines that everyone has."""
        traits, stage = self.traits, self.stages[season]
        prices, points = self.spare_prices[season][:], [0.0] * len(traits.pools)
        for line in traits.lines[0][NOWHERE].sets:
            if sets := read_sets(line, traits.typical, Scope(0), traits.availability):
                share = self.weights.new_field[stage] if sets.each_field else 1.0
                sets.raise_prices(
                    points, traits.typical.nothing, share, self.gathered[stage], self.weights.bottleneck
                )
        return [price_with_points(price, points[kind]) for kind, price in enumerate(prices)]

    def _deck_worths(self, season: int) -> list[float]:
        """By deck, the mean worth of one of its cards or attachments."""
        worths: list[list[float]] = [[] for _ in self.rules.decks]
        for tile in self.rules.tiles:
            if tile.sort is not Sort.TILE:
                worths[tile.deck].append(self._item_worth(tile, season))
        return [fsum(some) / len(some) if some else 0.0 for some in worths]

    def _item_worth(self, item: Tile, season: int) -> float:
        traits, worth = self.traits, self.tiles[season][item.index].front
        for line in traits.lines[0][item.index].sets:
            if sets := read_sets(line, traits.typical, Scope(0, item.index), traits.availability):
                worth += sets.points * self.weights.card[self.stages[season]]
        if item.sort is Sort.ATTACHMENT:
            hosts = [tile for tile in traits.typical.players[0].village.spots if traits.lines[0][tile].points]
            points = [attachment_points(traits.typical, 0, host, item.index) for host in hosts[:1]]
            worth += sum(points)
        return worth

    def _tile_price(self, season: int, index: int) -> TilePrice:
        traits, tile, table = self.traits, self.rules.tiles[index], self._table_in(season)
        has_lines = any(side[index].measures or side[index].sets for side in traits.lines)
        pricer, scope = self.pricer(table, season), Scope(0, index)
        if any(side.use_footprint.borrows for side in tile.sides):  # it needs neighbours to be of any use
            table.owners[index] = 0
            table.players[0].village = grown(table.players[0].village, tile)
        front = traits.lines[0][index].points + self._income(tile, tile.front, table)
        untried = [self._untried(tile, side, season) for side in (tile.front, tile.back or tile.front)]
        once = dict.fromkeys(effect for side in tile.sides for effect in _fired(side, Occasion.UPGRADE))
        untried[1] += [(1.0, effect, -inf) for effect in once if needs_trial(effect)]
        price = TilePrice(tile, front, untried, has_lines)
        points_only = Pricer(table, 0, [0.0] * len(traits.pools), traits.pools, self._no_decks, self.weights)
        for effect in [one for when in self._when_won(tile) for one in _fired(tile.front, when)]:
            price.on_winning.append(appraisal_of(effect))
            if effect.footprint.gives_any(Unit.POINTS):
                price.won_points += priced_worth(effect, points_only, scope)
        if not tile.back:
            return price
        back = traits.lines[1][index].points + self._income(tile, tile.back, table)
        back += fsum([priced_worth(effect, pricer, scope) for effect in once])
        if tile.back.use and tile.front.use:
            old, new = [priced_worth(use, pricer, scope) for use in (tile.front.use, tile.back.use)]
            back += self.weights.prompt_income * (new - old)
        if table.lookups.for_sale:
            table.upgraded |= 1 << index
            items = {traits.scores_like[item] for item in table.lookups.for_sale[traits.players]}
            points = [attachment_points(table, 0, index, item) for item in items]
            back += self.weights.attachment[self.stages[season]] * max([0, *points])
        widen = table.lookups.common_powers.when_upgrading.widen
        cost, prices = 0.0, self.prices[min(season + 1, len(self.rules.seasons) - 1)]  # it is paid later
        for lot in tile.cost.lots if tile.cost else ():
            kinds = [kind for kind in kinds_in(widen(lot.kinds.mask)) if traits.availability[kind]]
            cheapest = min([prices[kind] for kind in kinds], default=abs(back - front))
            cost += cheapest * lot_size(lot, table, scope)
        price.back, price.cost = back, cost
        return price

    def _untried(self, tile: Tile, side: Side, season: int) -> list[Untried]:
        left, found = self.traits.seasons_left[season], list[Untried]()
        for one in self._lasting(tile, side):
            if isinstance(one, Trigger | Action):
                least = -inf if isinstance(one, Trigger) else 0.0
                found.append((self.weights.trigger * times_of(one, left), one.effect, least))
        if side.use:
            found.append((fsum([self.weights.income[min(later, 2)] for later in range(left)]), side.use, 0.0))
        return [one for one in found if one[0] and needs_trial(one[1])]

    def _income(self, tile: Tile, side: Side, table: Table) -> float:
        """What a side's use and abilities bring its owner in the seasons to come."""
        season, seasons_left, scope = table.season, self.traits.seasons_left, Scope(0, tile.index)
        pricer, total = self.pricer(table, season), 0.0
        for ability in self._lasting(tile, side):
            total += ability_worth(ability, pricer, scope, seasons_left[season])
        if side.use and not needs_trial(side.use):
            fees = [part.effect for part in side.use.walk() if isinstance(part, Owner)]
            for later in range(season + 1, len(self.rules.seasons)):
                if seasons_left[later] < seasons_left[later - 1]:
                    table.season, pricer = later, self.pricer(table, later)
                    worth = max(0.0, effect_worth(side.use, pricer, scope))
                    worth += fsum([effect_worth(fee, pricer, scope) for fee in fees])
                    total += self.weights.income[self.stages[later]] * worth
            table.season = season
        return total

    def _when_won(self, tile: Tile) -> list[Occasion]:
        """What fires once, as the tile is won. Only a turn-order tile is bid for again and again."""
        is_bid_for_once = tile.deck != self.rules.roles.turn_order
        return [Occasion.WIN, Occasion.WIN_BID] if is_bid_for_once else [Occasion.WIN]

    def _lasting(self, tile: Tile, side: Side) -> list[Ability]:
        """The side's abilities, but for what winning it fires, and the actions by which a card is spent."""
        return [
            one
            for one in side.abilities
            if not (isinstance(one, Trigger) and one.occasion in self._when_won(tile))
            and not (isinstance(one, Action) and one.timing is Timing.TURN and tile.sort is Sort.CARD)
        ]


list_prices_of = lru_cache(16)(ListPrices)


def price_with_points(spare: float, points: float) -> float:
    """The price of a piece that both scores and buys: the better of the two, and a part of the other."""
    return spare + points / 3 if spare > points else points + spare / 3


def _fired(side: Side, occasion: Occasion) -> list[Effect]:
    return [one.effect for one in side.abilities if isinstance(one, Trigger) and one.occasion is occasion]
