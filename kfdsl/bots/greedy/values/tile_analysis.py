"""What the sentences on a tile depend on. What depends on little can be worked out once and kept.

Each test here lists the facts that a sentence may read, so one that reads a new fact is never kept.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from kfdsl.bots.greedy.values.effects import sole_asset, sole_quantity
from kfdsl.language.ast.abilities import RuleChange, StandIn, When
from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.control import Then
from kfdsl.language.ast.footprint import FIXED_FOR_A_SEASON, Fact, GoodsAt, Unit, Where
from kfdsl.language.ast.goods import Manner
from kfdsl.language.ast.unions import Effect, Expression, Score
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.language.vocabulary import Pieces
from kfdsl.model.pieces import Goods

_OF_THE_VILLAGE: Final = Fact.TILES | Fact.LAYOUT
_OF_THE_OWNER: Final = FIXED_FOR_A_SEASON | Fact.HERE | _OF_THE_VILLAGE


class ScoreLines(NamedTuple):
    """The score lines of one side: fixed points, measures that use nothing up, and sets that do."""

    points: int
    measures: tuple[Score, ...]
    sets: tuple[Score, ...]
    counts_pieces: int  # the kinds that the measures count, as a bit mask
    measures_layout: bool
    village_measures: tuple[Score, ...]  # those that another tile can change
    is_steady: bool  # the measures change only with the owner's tiles


def sort_lines(score: Sequence[Score]) -> ScoreLines:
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
        any(Fact.LAYOUT in line.footprint.reads for line in measures),
        tuple([line for line in measures if line.footprint.reads & _OF_THE_VILLAGE]),
        all(line.footprint.reads_only(_OF_THE_OWNER) for line in measures),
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
        return sorts.setdefault(
            (use, tile.index if tile.rules or any(side.abilities for side in tile.sides) else None),
            len(sorts),
        )

    return [list(map(sort, tiles, uses)) for uses in uses_by_side(tiles)]


def uses_by_side(tiles: Sequence[Tile]) -> list[list[Effect | None]]:
    return [[tile.front.use for tile in tiles], [(tile.back or tile.front).use for tile in tiles]]


class PlainUse(NamedTuple):
    """A use of the commonest shape: perhaps a price, then goods, then transport, then upgrades."""

    price: GoodsAt | None
    goods: tuple[tuple[int, float], ...]  # on average
    steps: Expression | None
    upgrades: Expression | None


def plain_use(use: Effect | None, tile: Tile, pieces: Pieces) -> PlainUse | None:
    """None for a use of any other shape, or with anything to choose or to work out."""
    if use is None or tile.rules:
        return None
    parts = list(use.steps) if isinstance(use, Then) else [use]
    price = _plain_price(parts[0])
    parts = parts[1:] if price else parts
    goods = _average_yield(parts[0], pieces) if parts else ()
    parts = parts[1:] if goods else parts
    numbers: list[Expression | None] = []
    for unit in (Unit.STEPS, Unit.UPGRADES):
        given = sole_quantity(parts[0]) if parts else None
        numbers.append(given.amount if given and given.unit is unit else None)
        parts = parts[1:] if numbers[-1] else parts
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
        if lot.manner is Manner.RANDOM and not all(pieces.kinds[kind].blind for kind in lot.yields):
            return ()
        pool = sum([pieces.kinds[kind].count for kind in lot.yields])
        share = min(lot.fixed_count, pool) / (pool or 1)
        goods += [(kind, share * pieces.kinds[kind].count) for kind in lot.yields]
    return tuple(goods)


def most_produced(use: Effect | None) -> Goods:
    """By kind, the most that one part of a use can give."""
    most: dict[int, int] = {}
    for given in use.footprint.goods_given if use else []:
        for lot in given.goods.lots:
            for kind in lot.yields:
                most[kind] = max(most.get(kind, 0), lot.fixed_count or 1)
    return tuple(most.items())


def changes_scoring(tile: Tile, rules: Ruleset) -> bool:
    """Whether an ability of its front changes what its owner's other lines score."""
    return any(
        (isinstance(ability, RuleChange) and ability.rule in rules.numbers)
        or (isinstance(ability, StandIn) and When.SCORING in ability.whens)
        for ability in tile.front.abilities
    )
