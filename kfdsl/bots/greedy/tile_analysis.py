"""What the sentences on a tile depend on. What depends on little can be worked out once and kept.

Each test here lists the facts that a sentence may read, so one that reads a new fact is never kept.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from kfdsl.bots.greedy.effects import sole_asset, sole_quantity
from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.control import Then
from kfdsl.language.ast.footprint import FIXED_FOR_A_SEASON, Fact, GoodsAt, Unit, Where
from kfdsl.language.ast.goods import Manner
from kfdsl.language.ast.unions import Effect, Score
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.language.vocabulary import Pieces
from kfdsl.model.pieces import mask_of

_OF_THE_VILLAGE: Final = Fact.TILES | Fact.LAYOUT
_OF_THE_OWNER: Final = FIXED_FOR_A_SEASON | Fact.HERE | Fact.PIECES | _OF_THE_VILLAGE


class ScoreLines(NamedTuple):
    """The score lines of one side: fixed points, measures that use nothing up, and sets that do."""

    points: int
    measures: tuple[Score, ...]
    sets: tuple[Score, ...]
    counts_pieces: int  # the kinds that the measures count, as a bit mask
    scores_workers: bool
    measures_layout: bool
    village_measures: tuple[Score, ...]  # those that another tile can change
    is_steady: bool  # their worth changes only with the owner's pieces and tiles


def sort_lines(score: Sequence[Score], colours: Sequence[int]) -> ScoreLines:
    sets = tuple([line for line in score if line.footprint.costs])
    measures = tuple([line for line in score if not line.footprint.costs and line.fixed_points is None])
    counted = 0
    for line in measures:
        counted |= line.footprint.counts
    return ScoreLines(
        sum([line.fixed_points or 0 for line in score]),
        measures,
        sets,
        counted,
        any(line.footprint.spends & mask_of(colours) for line in sets),
        any(Fact.LAYOUT in line.footprint.reads for line in measures),
        tuple([line for line in measures if line.footprint.reads & _OF_THE_VILLAGE]),
        all(map(is_settled, sets)) and all(line.footprint.reads_only(_OF_THE_OWNER) for line in measures),
    )


def is_settled(construct: Construct | None) -> bool:
    """Whether its numbers stay the same for a whole season."""
    return construct is None or construct.footprint.reads_only(FIXED_FOR_A_SEASON | Fact.HERE)


def sorts_of_use(tiles: Sequence[Tile]) -> list[list[int | None]]:
    """By side and tile, a number that uses share if they are worth the same to a player with the same goods.

    None is for a use whose worth depends on more than the player's goods.
    """
    sorts: dict[tuple[Effect | None, int | None], int] = {}

    def sort(tile: Tile, use: Effect | None) -> int | None:
        if use and not use.footprint.reads_only(FIXED_FOR_A_SEASON):
            return None
        if use and any(not isinstance(cost, GoodsAt) for cost in use.footprint.costs):
            return None
        if not all(map(is_settled, tile.rules.values())):
            return None
        return sorts.setdefault((use, tile.index if tile.rules else None), len(sorts))

    return [list(map(sort, tiles, uses)) for uses in uses_by_side(tiles)]


def uses_by_side(tiles: Sequence[Tile]) -> list[list[Effect | None]]:
    return [[tile.front.use for tile in tiles], [(tile.back or tile.front).use for tile in tiles]]


class PlainUse(NamedTuple):
    """A use of the commonest shape: perhaps a price, then goods, then transport, then upgrades."""

    price: GoodsAt | None
    goods: tuple[tuple[int, float], ...]  # on average
    steps: int
    upgrades: int


def plain_use(use: Effect | None, tile: Tile, pieces: Pieces) -> PlainUse | None:
    """None for a use of any other shape, or with anything to choose or to work out."""
    if use is None or tile.rules:
        return None
    parts = list(use.steps) if isinstance(use, Then) else [use]
    price = _plain_price(parts[0])
    parts = parts[1:] if price else parts
    goods = _average_yield(parts[0], pieces) if parts else ()
    parts = parts[1:] if goods else parts
    numbers = []
    for unit in (Unit.STEPS, Unit.UPGRADES):
        given = sole_quantity(parts[0]) if parts else None
        number = given.amount.constant if given and given.unit is unit else None
        numbers.append(max(0, number or 0))
        parts = parts[1:] if number else parts
    return None if parts else PlainUse(price, goods, numbers[0], numbers[1])


def _plain_price(effect: Effect) -> GoodsAt | None:
    costs = effect.own.costs if effect.is_simple and not effect.own.gives else ()
    if len(costs) == 1 and isinstance(price := costs[0], GoodsAt) and price.where is Where.USUAL:
        return price
    return None


def _average_yield(effect: Effect, pieces: Pieces) -> tuple[tuple[int, float], ...]:
    given, goods = sole_asset(effect), []
    if not isinstance(given, GoodsAt) or given.taken or given.where is not Where.USUAL:
        return ()
    for lot in given.goods.lots:
        if lot.fixed_count is None or lot.manner not in (Manner.NAMED, Manner.RANDOM):
            return ()
        pool = sum([pieces.kinds[kind].count for kind in lot.yields])
        share = min(lot.fixed_count, pool) / (pool or 1)
        goods += [(kind, share * pieces.kinds[kind].count) for kind in lot.yields]
    return tuple(goods)


def supply_and_demand(rules: Ruleset) -> tuple[int, int]:
    """Masks of the kinds that something gives, and of those that something pays with, counts or scores."""
    given = wanted = 0
    for sentence in rules.sentences():
        given |= sentence.footprint.produces
        wanted |= sentence.footprint.spends | sentence.footprint.counts
    for tile in rules.tiles:
        wanted |= tile.cost.mask if tile.cost else 0
        for cargo in tile.cargo.values():
            given |= cargo.yields
    return given, wanted
