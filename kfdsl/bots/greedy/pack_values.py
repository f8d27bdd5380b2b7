"""What can be worked out about a pack before a game begins."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import NamedTuple

from kfdsl.bots.greedy.abilities import ability_worth
from kfdsl.bots.greedy.effects import Appraiser
from kfdsl.bots.greedy.routes import grown
from kfdsl.bots.greedy.sets import Sets, read_sets
from kfdsl.bots.greedy.tile_analysis import (
    ScoreLines,
    is_settled,
    plain_use,
    sort_lines,
    sorts_of_use,
    supply_and_demand,
    uses_by_side,
)
from kfdsl.bots.greedy.weights import Weights
from kfdsl.engine.game import new_table
from kfdsl.engine.phases.steps import advance
from kfdsl.engine.state.evaluate import lot_size
from kfdsl.engine.state.powers import Powers
from kfdsl.engine.state.state import SET_UP, Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.abilities import Occasion, RuleChange, StandIn, Trigger, When
from kfdsl.language.ast.actors import Owner
from kfdsl.language.ast.steps import TakeBoats, TakeTurns
from kfdsl.language.ast.unions import Ability
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.payments import Wants
from kfdsl.model.pieces import kinds_in, mask_of
from kfdsl.support.memo import Memo

_TYPICAL_VILLAGE = 6


class Prospect(NamedTuple):
    """A tile's worth to anyone who gets it in a season, without its measures and sets."""

    front: float
    back: float  # with what happens on upgrading
    cost: float
    winning: tuple[Trigger, ...]
    is_plain: bool  # neither side has measures or sets
    is_steady: bool  # their worth to a player changes only with that player's means


class PackValues:
    """For one number of players. Lists by season end with the set-up, whose index is -1."""

    def __init__(self, rules: Ruleset, players: int, weights: Weights) -> None:
        self.rules, self.players, self.weights = rules, players, weights
        pieces = rules.pieces
        self.fronts = [sort_lines(tile.front.score, pieces.colours) for tile in rules.tiles]
        self.backs = [sort_lines((tile.back or tile.front).score, pieces.colours) for tile in rules.tiles]
        self.common = sort_lines(tuple(rules.score.values()), pieces.colours)
        self.set_scorers = {tile for tile, lines in enumerate(self.fronts) if lines.sets}
        self.worker_scorers = {tile for tile, lines in enumerate(self.fronts) if lines.scores_workers}
        self.has_use = [tile.has_use for tile in rules.tiles]
        self.sorts_of_use = sorts_of_use(rules.tiles)
        self.plain_uses = [
            [plain_use(use, tile, pieces) for use, tile in zip(uses, rules.tiles, strict=True)]
            for uses in uses_by_side(rules.tiles)
        ]
        self.open_kinds = [kind.index for kind in pieces.kinds if kind.family and not kind.blind]
        self.rare_colours = {colour for colour in pieces.colours if not pieces.kinds[colour].blind}
        self.pools = [kind.count for kind in pieces.kinds]
        costs = [tile.cost for tile in rules.tiles if tile.cost]
        spent = mask_of(kind for cost in costs for kind in kinds_in(cost.mask))
        for ability in _abilities(rules):
            if isinstance(ability, StandIn) and When.UPGRADING in ability.whens:
                spent |= ability.piece.mask
        self.upgrades_cost_workers = bool(spent & mask_of(pieces.colours))
        self.wanted_from_screen = kinds_in(spent & ~pieces.on_tiles)  # by upgrades
        changes = [ability for ability in _abilities(rules) if isinstance(ability, RuleChange)]
        self.is_steady = all(map(is_settled, (*costs, *rules.rule_values, *changes)))
        played = [any(isinstance(step, TakeTurns) for step in season.steps) for season in rules.seasons]
        seasons = [*range(len(played)), SET_UP]
        self.seasons_left = [sum(played[season + 1 :]) for season in seasons]
        self.keeps_boats = [any(isinstance(step, TakeBoats) for step in s.steps) for s in rules.seasons]
        self._typical = self._typical_table()
        self.obtainable, self._wanted = supply_and_demand(rules)
        self.goods = [kind for kind in kinds_in(self.obtainable) if kind not in rules.pieces.colours]
        asking = [line for lines in (*self.fronts, *self.backs, self.common) for line in lines.sets]
        self.settled = {id(asker) for asker in (*asking, *costs, None) if is_settled(asker)}
        # What the settled sets and costs ask of a player with some powers, in some season.
        self.readings: Memo[tuple[int, Powers], tuple[dict[int, Sets], dict[int, tuple[Wants, ...]]]] = Memo(
            lambda _: ({}, {}), room=192
        )
        self.plain_worths: list[dict[int, float]] = [{} for _ in seasons]  # the same to every player
        self.prices = [self._prices(left) for left in self.seasons_left]
        self.prospects: list[Memo[int, Prospect]] = [
            Memo(partial(self._prospect, season)) for season in seasons
        ]

    def lines(self, table: Table, tile: int) -> ScoreLines:
        return (self.backs if table.upgraded >> tile & 1 else self.fronts)[tile]

    def some_tiles(self, count: int, shown: int) -> list[Tile]:
        """An even sample of the tiles that may yet be offered."""
        if not count:
            return []
        roles = self.rules.roles
        tiles = [
            tile
            for tile in self.rules.tiles
            if not shown >> tile.index & 1 and tile.deck not in (roles.home, roles.boat, roles.turn_order)
        ]
        count = min(count, len(tiles))
        return [tiles[(2 * index + 1) * len(tiles) // (2 * count)] for index in range(count)]

    def _typical_table(self) -> Table:
        """A table in the middle of a game, on which to work out expressions."""
        table = new_table(self.rules, self.players, 0)
        advance(table)
        pieces = self.rules.pieces
        for tile in self.some_tiles(_TYPICAL_VILLAGE, 0):
            table.players[0].village = grown(table.players[0].village, tile)
            table.upgraded |= (tile.back is not None and tile.index % 2) << tile.index
        for player in table.players:
            player.village = table.players[0].village
            player.screen = [0 if kind.on_tiles else 2 if kind.family else 0 for kind in pieces.kinds]
        some = tuple(int(kind.on_tiles) for kind in pieces.kinds)
        bare = list(table.players[0].village.spots)[2:]
        table.holds = [table.nothing if tile.index in bare else some for tile in self.rules.tiles]
        table.powers = [table.lookups.common_powers] * self.players
        return table

    def _prices(self, left: int) -> list[float]:
        """What a spare piece is worth to anyone."""
        weights, pieces = self.weights, self.rules.pieces
        fading = 1.0 if left else weights.last_piece
        prices = [
            (weights.tile_piece if kind.on_tiles else weights.screen_piece)
            * (fading if self._wanted >> kind.index & 1 else 0.0)
            for kind in pieces.kinds
        ]
        for colour in pieces.colours:
            rarity = weights.rare_colour if colour in self.rare_colours else 1.0
            prices[colour] = rarity * (weights.worker if left else weights.last_worker)
        for line in self.common.sets:
            if sets := read_sets(line, self._typical, Scope(0)):
                for kind in sets.kinds:
                    prices[kind] = max(prices[kind], sets.rate + prices[kind] / 2)
        return prices

    def _prospect(self, season: int, index: int) -> Prospect:
        tile, sides = self.rules.tiles[index], (self.fronts[index], self.backs[index])
        is_plain = not any(lines.measures or lines.sets for lines in sides)
        is_steady = all(lines.is_steady and not lines.counts_pieces for lines in sides)
        table = self._typical.copy()
        table.season = season
        appraiser, scope = (
            Appraiser(table, 0, self.prices[season], self.pools, self.weights),
            Scope(0, index),
        )
        front = self.fronts[tile.index].points + self._service(tile.front, index, season)
        winning = _triggers(tile.front, Occasion.WIN)
        if not tile.back:
            return Prospect(front, front, 0.0, winning, is_plain, is_steady)
        back = self.backs[tile.index].points + self._service(tile.back, index, season)
        once = dict.fromkeys(_triggers(tile.front, Occasion.UPGRADE) + _triggers(tile.back, Occasion.UPGRADE))
        back += sum([appraiser.worth(trigger.effect, scope) for trigger in once])
        widen = table.lookups.common_powers.when_upgrading.widen
        cost = 0.0
        for lot in tile.cost.lots if tile.cost else ():
            kinds = kinds_in(widen(lot.kinds.mask) & self.obtainable)
            cheapest = min([appraiser.prices[kind] for kind in kinds], default=abs(back - front))
            cost += cheapest * lot_size(lot, table, scope)
        return Prospect(front, back, cost, winning, is_plain, is_steady)

    def _service(self, side: Side, tile: int, season: int) -> float:
        """What a side's use and abilities bring its owner in the seasons to come."""
        weights, table, left = self.weights, self._typical.copy(), self.seasons_left[season]
        appraiser = Appraiser(table, 0, self.prices[season], self.pools, weights)
        table.season, scope = season, Scope(0, tile)
        total = weights.ability * sum(ability_worth(one, appraiser, scope, left) for one in side.abilities)
        for later in range(season + 1, len(self.rules.seasons)):
            if side.use and self.seasons_left[later] < self.seasons_left[later - 1]:
                table.season, appraiser.prices = later, self.prices[later]
                total += weights.custom * max(0.0, appraiser.worth(side.use, scope))
                fees = [part.effect for part in side.use.walk() if isinstance(part, Owner)]
                total += weights.custom * sum([appraiser.worth(fee, scope) for fee in fees])
        return total


pack_values_of = lru_cache(8)(PackValues)


def _abilities(rules: Ruleset) -> list[Ability]:
    sides = [side for tile in rules.tiles for side in tile.sides]
    return [*rules.abilities.values(), *(ability for side in sides for ability in side.abilities)]


def _triggers(side: Side, occasion: Occasion) -> tuple[Trigger, ...]:
    return tuple(one for one in side.abilities if isinstance(one, Trigger) and one.occasion is occasion)
