"""What can be worked out about a pack before a game begins."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from kfdsl.bots.abilities import ability_worth
from kfdsl.bots.effects import Appraiser
from kfdsl.bots.layout import grown
from kfdsl.bots.sets import read_sets
from kfdsl.bots.weights import Weights
from kfdsl.core.pieces import kinds_in, mask_of
from kfdsl.core.state import SET_UP
from kfdsl.engine.game import new_table
from kfdsl.engine.phases import advance
from kfdsl.language.abilities import Trigger, When
from kfdsl.language.constructs import Construct, Expression, Score
from kfdsl.language.control import Owner
from kfdsl.language.exchanges import Pay, Produce
from kfdsl.language.goods import Kinds
from kfdsl.language.measures import BestRival, CountPieces
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.language.scores import Measure, Per
from kfdsl.language.steps import TakeBoats, TakeTurns
from kfdsl.language.table import Action, Occasion, Table

_TYPICAL_VILLAGE = 6


class Lines(NamedTuple):
    """Score lines by what they depend on: nothing, the table, or the pieces that they use up."""

    points: int
    measures: tuple[Expression, ...]
    sets: tuple[Per, ...]
    counts_pieces: bool  # a measure reads more than its owner's village


class Prospect(NamedTuple):
    """A tile's worth to anyone who gets it in a season, without its measures and sets."""

    front: float
    back: float  # with what happens on upgrading
    cost: float
    winning: tuple[Trigger, ...]


class Almanac:
    """For one number of players. Lists by season end with the set-up, whose index is -1."""

    def __init__(self, rules: Ruleset, players: int, weights: Weights) -> None:
        self.rules, self.players, self.weights = rules, players, weights
        self.fronts = [_lines(tile.front.score) for tile in rules.tiles]
        self.backs = [_lines((tile.back or tile.front).score) for tile in rules.tiles]
        self.common = _lines(tuple(rules.score.values()))
        played = [any(isinstance(step, TakeTurns) for step in season.steps) for season in rules.seasons]
        seasons = [*range(len(played)), SET_UP]
        self.seasons_left = [sum(played[season + 1 :]) for season in seasons]
        self.keeps_boats = [any(isinstance(step, TakeBoats) for step in s.steps) for s in rules.seasons]
        self._typical = self._typical_table()
        self.obtainable, self._wanted = _supply_and_demand(rules)
        self.goods = [kind for kind in kinds_in(self.obtainable) if kind not in rules.pieces.colours]
        # The identities of the sets and costs whose numbers are the same in every game.
        asking = [line for lines in (*self.fronts, *self.backs, self.common) for line in lines.sets]
        self.constant = {
            id(asker) for asker in (*asking, *(tile.cost for tile in rules.tiles)) if _is_constant(asker)
        }
        self.prices = [self._prices(left) for left in self.seasons_left]
        self._prospects: dict[tuple[int, int], Prospect] = {}

    def lines(self, table: Table, tile: int) -> Lines:
        return (self.backs if table.upgraded >> tile & 1 else self.fronts)[tile]

    def prospect(self, season: int, tile: int) -> Prospect:
        known = self._prospects.get((season, tile))
        if known is None:
            known = self._prospects[season, tile] = self._prospect(season, self.rules.tiles[tile])
        return known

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
        empty, some = (0,) * len(pieces.kinds), tuple(int(kind.on_tiles) for kind in pieces.kinds)
        bare = list(table.players[0].village.spots)[2:]
        table.holds = [empty if tile.index in bare else some for tile in self.rules.tiles]
        table.powers = [self.rules.common_powers] * self.players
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
            rarity = 1.0 if pieces.kinds[colour].blind else weights.rare_colour
            prices[colour] = rarity * (weights.worker if left else weights.last_worker)
        for line in self.common.sets:
            if sets := read_sets(line, Action(self._typical, 0)):
                for kind in sets.kinds:
                    prices[kind] = max(prices[kind], sets.rate + prices[kind] / 2)
        return prices

    def _prospect(self, season: int, tile: Tile) -> Prospect:
        appraiser = Appraiser(self._typical, 0, self.prices[season], self.weights)
        action = Action(self._typical, 0, tile.index)
        front = self.fronts[tile.index].points + self._service(tile.front, action, season)
        winning = _triggers(tile.front, Occasion.WIN)
        if not tile.back:
            return Prospect(front, front, 0.0, winning)
        back = self.backs[tile.index].points + self._service(tile.back, action, season)
        once = dict.fromkeys(_triggers(tile.front, Occasion.UPGRADE) + _triggers(tile.back, Occasion.UPGRADE))
        back += sum([appraiser.worth(trigger.effect, action) for trigger in once])
        widen = self.rules.common_powers.stand_ins[When.UPGRADING].widen
        cost = 0.0
        for lot in tile.cost.lots if tile.cost else ():
            kinds = kinds_in(widen(lot.kinds.mask) & self.obtainable)
            cheapest = min([appraiser.prices[kind] for kind in kinds], default=abs(back - front))
            cost += cheapest * lot.count(action, (), ())
        return Prospect(front, back, cost, winning)

    def _service(self, side: Side, action: Action, season: int) -> float:
        """What a side's use and abilities bring its owner in the seasons to come."""
        weights, table, left = self.weights, self._typical, self.seasons_left[season]
        appraiser = Appraiser(table, 0, self.prices[season], weights)
        table.season = season
        total = weights.ability * sum(ability_worth(one, appraiser, action, left) for one in side.abilities)
        for later in range(season + 1, len(self.rules.seasons)):
            if side.use and self.seasons_left[later] < self.seasons_left[later - 1]:
                table.season, appraiser.prices = later, self.prices[later]
                total += weights.custom * max(0.0, appraiser.worth(side.use, action))
                tolls = [part.effect for part in side.use.walk() if isinstance(part, Owner)]
                total += weights.custom * sum([appraiser.worth(toll, action) for toll in tolls])
        return total


almanac_of = lru_cache(8)(Almanac)


def _lines(score: tuple[Score, ...]) -> Lines:
    """A line of a kind that is not known here is left out."""
    expressions = [line.points for line in score if isinstance(line, Measure)]
    measures = tuple(points for points in expressions if points.constant is None)
    return Lines(
        sum([points.constant or 0 for points in expressions]),
        measures,
        tuple(line for line in score if isinstance(line, Per)),
        any(isinstance(part, CountPieces | BestRival) for points in measures for part in points.walk()),
    )


def _is_constant(construct: Construct | None) -> bool:
    parts = construct.walk() if construct else ()
    return all(part.constant is not None for part in parts if isinstance(part, Expression))


def _triggers(side: Side, occasion: Occasion) -> tuple[Trigger, ...]:
    return tuple(one for one in side.abilities if isinstance(one, Trigger) and one.occasion is occasion)


def _supply_and_demand(rules: Ruleset) -> tuple[int, int]:
    """Masks of the kinds that something gives, and of those that something pays with, counts or scores."""
    sides = [side for tile in rules.tiles for side in (tile.front, tile.back) if side]
    sentences: list[Construct] = [
        *rules.abilities.values(),
        *rules.setup,
        *(step for season in rules.seasons for step in season.steps),
        *(sentence for side in sides for sentence in (side.use, *side.abilities, *side.score) if sentence),
    ]
    parts = [part for sentence in sentences for part in sentence.walk()]
    given = [part.goods for part in parts if isinstance(part, Produce)]
    given += [cargo for tile in rules.tiles for cargo in tile.cargo.values()]
    wanted: list[Construct] = [part for part in parts if isinstance(part, Pay | Per | CountPieces)]
    wanted += [tile.cost for tile in rules.tiles if tile.cost]
    named = [part for asker in wanted for part in asker.walk() if isinstance(part, Kinds)]
    return (
        mask_of(kind for goods in given for lot in goods.lots for kind in lot.yields),
        mask_of(kind for part in named for kind in part.kinds),
    )
