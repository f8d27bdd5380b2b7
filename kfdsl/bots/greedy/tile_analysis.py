"""What the sentences on a tile depend on. What depends on little can be worked out once and kept."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from kfdsl.language.ast.actors import Owner
from kfdsl.language.ast.base import Construct, Effect, Expression, Score
from kfdsl.language.ast.control import Then
from kfdsl.language.ast.exchanges import Exchange, Pay, Produce, Source
from kfdsl.language.ast.goods import Kinds, Manner
from kfdsl.language.ast.measures import (
    BestRival,
    CountPieces,
    CountTiles,
    LongestLoop,
    Players,
    SeasonIs,
    Total,
)
from kfdsl.language.ast.scores import Measure, Per
from kfdsl.language.ast.tile_filters import Adjacent, Linked
from kfdsl.language.ast.village_effects import Transport, Upgrade
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.language.vocabulary import Pieces
from kfdsl.model.pieces import mask_of

_OF_VILLAGES = (CountTiles, Total, LongestLoop)


class Lines(NamedTuple):
    """Score lines by what they depend on: nothing, the table, or the pieces that they use up."""

    points: int
    measures: tuple[Expression, ...]
    sets: tuple[Per, ...]
    counts_pieces: int  # the kinds that the measures count, as a bit mask
    scores_workers: bool
    measures_layout: bool
    village_measures: tuple[Expression, ...]  # those that another tile can change
    is_steady: bool  # no rival's move changes what they are worth


def sort_lines(score: Sequence[Score], colours: Sequence[int]) -> Lines:
    """A line of a kind that is not known here is left out."""
    expressions = [line.points for line in score if isinstance(line, Measure)]
    measures = tuple(points for points in expressions if points.constant is None)
    sets = tuple(line for line in score if isinstance(line, Per))
    parts = [part for points in measures for part in points.walk()]
    return Lines(
        sum([points.constant or 0 for points in expressions]),
        measures,
        sets,
        mask_of(kind for part in parts if isinstance(part, CountPieces) for kind in part.kinds.kinds),
        any(line.goods.mask & mask_of(colours) for line in sets),
        any(isinstance(part, Adjacent | Linked | LongestLoop) for part in parts),
        tuple(one for one in measures if any(isinstance(part, _OF_VILLAGES) for part in one.walk())),
        all(map(is_settled, sets)) and not any(isinstance(part, BestRival) for part in parts),
    )


def is_settled(construct: Construct | None) -> bool:
    """Whether its numbers stay the same for a whole season."""
    if construct is None or isinstance(construct, Players | SeasonIs):
        return True
    if isinstance(construct, Expression) and construct.constant is None:
        parts = list(construct.parts())
        return bool(parts) and not isinstance(construct, BestRival) and all(map(_is_settled_number, parts))
    return all(map(is_settled, construct.parts()))


def _is_settled_number(part: Construct) -> bool:
    return isinstance(part, Expression) and is_settled(part)


def sorts_of_use(tiles: Sequence[Tile]) -> list[list[int | None]]:
    """By side and tile, a number that uses share if they are worth the same to a player of the same means.

    None is for a use whose worth depends on more than the means.
    """
    sorts: dict[tuple[Effect | None, int | None], int] = {}

    def sort(tile: Tile, use: Effect | None) -> int | None:
        parts = list(use.walk()) if use else []
        if any(isinstance(part, Exchange) and part.place is not Source.USUAL for part in parts):
            return None
        if not all(map(is_settled, (use, *tile.rules.values()))):
            return None
        is_own = tile.rules or any(isinstance(part, Owner) for part in parts)
        return sorts.setdefault((use, tile.index if is_own else None), len(sorts))

    return [list(map(sort, tiles, uses)) for uses in uses_by_side(tiles)]


def uses_by_side(tiles: Sequence[Tile]) -> list[list[Effect | None]]:
    return [[tile.front.use for tile in tiles], [(tile.back or tile.front).use for tile in tiles]]


class PlainUse(NamedTuple):
    """A use of the commonest shape: perhaps a price, then goods, then transport, then upgrades."""

    price: Pay | None = None
    goods: tuple[tuple[int, float], ...] = ()  # on average
    steps: int = 0
    upgrades: int = 0


def plain_use(use: Effect | None, tile: Tile, pieces: Pieces) -> PlainUse | None:
    """None for a use of any other shape, or with anything to choose or to work out."""
    parts, plain = list(use.steps) if isinstance(use, Then) else [use], PlainUse()
    if isinstance(parts[0], Pay) and parts[0].place is Source.USUAL:
        plain, parts = plain._replace(price=parts[0]), parts[1:]
    if parts and isinstance(parts[0], Produce) and (goods := _average_yield(parts[0], pieces)):
        plain, parts = plain._replace(goods=goods), parts[1:]
    if parts and isinstance(parts[0], Transport) and (steps := parts[0].steps.constant):
        plain, parts = plain._replace(steps=max(0, steps)), parts[1:]
    if parts and isinstance(parts[0], Upgrade) and not parts[0].free and (count := parts[0].tiles.constant):
        plain, parts = plain._replace(upgrades=max(0, count)), parts[1:]
    return None if parts or tile.rules else plain


def _average_yield(produce: Produce, pieces: Pieces) -> tuple[tuple[int, float], ...]:
    goods = []
    for lot in produce.goods.lots:
        count = lot.amount.constant if lot.amount else None
        if count is None or lot.manner in (Manner.ANY, Manner.SAME) or produce.place is not Source.USUAL:
            return ()
        pool = sum([pieces.kinds[kind].count for kind in lot.yields])
        share = min(max(0, count), pool) / (pool or 1)
        goods += [(kind, share * pieces.kinds[kind].count) for kind in lot.yields]
    return tuple(goods)


def supply_and_demand(rules: Ruleset) -> tuple[int, int]:
    """Masks of the kinds that something gives, and of those that something pays with, counts or scores."""
    sides = [side for tile in rules.tiles for side in (tile.front, tile.back) if side]
    sentences: list[Construct] = [
        *rules.abilities.values(),
        *rules.score.values(),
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
