"""What the engine asks of a pack over and over, worked out once from the footprints of its sentences."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from mypy_extensions import mypyc_attr

from kfdsl.engine.moves.types import Bid, Move, Use
from kfdsl.engine.state.powers import Powers, Sources
from kfdsl.language.ast.control import Then
from kfdsl.language.ast.footprint import FIXED_FOR_A_SEASON, GoodsAt, Quantity, Where
from kfdsl.language.ast.goods import FixedPrice
from kfdsl.language.ast.unions import Effect
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.fitting import SHAPES
from kfdsl.model.pieces import mask_of
from kfdsl.support.memo import Memo

_PACKS_KEPT: Final = 16


class UseTerms:
    """What the use of one side of a tile asks and gives."""

    def __init__(self, side: Side, workers: int) -> None:
        footprint = side.use_footprint
        self.effect = side.use
        self.has_price = bool(footprint.costs)
        self.fixed_price = _fixed_price(side.use)
        # If so, whether it can be paid has to be worked out for each way to place the workers.
        self.price_reads_workers = self.has_price and (
            bool(footprint.spends & workers) or not footprint.reads_only(FIXED_FOR_A_SEASON)
        )
        self.produces = footprint.produces
        self.quantities = tuple([asset for asset in footprint.gives if isinstance(asset, Quantity)])


def _fixed_price(use: Effect | None) -> FixedPrice | None:
    """The price of a use that starts with one from the screen, and that nothing else can block."""
    first = use.steps[0] if isinstance(use, Then) else use
    costs = first.footprint.costs if first and first.is_simple else ()
    if len(costs) == 1 and isinstance(price := costs[0], GoodsAt) and price.where is Where.USUAL:
        return price.goods.fixed_price
    return None


class TileLookup:
    def __init__(self, tile: Tile, workers: int) -> None:
        self.front = front = UseTerms(tile.front, workers)
        self.back = back = UseTerms(tile.back, workers) if tile.back else front
        self.shape = SHAPES[tile.roads, tile.water]
        self.faces = 1 << tile.index | (0 if tile.other_face is None else 1 << tile.other_face)
        self.has_abilities = tile.has_abilities
        self.has_use = tile.has_use
        is_simple = all(side.effect and (side.fixed_price or not side.has_price) for side in (front, back))
        # Its use keeps to the pack's rules, and is free or has the same fixed price on both sides.
        self.has_simple_terms = is_simple and not tile.rules and front.fixed_price == back.fixed_price


@mypyc_attr(serializable=True)
class Lookups:
    """Shared by all the games of a Ruleset. Its caches fill as they play, and never change an answer."""

    def __init__(self, rules: Ruleset) -> None:
        pieces = rules.pieces
        self.rules, self.names = rules, rules.names
        self.colours: tuple[int, ...] = pieces.colours
        self.on_tiles: int = pieces.on_tiles
        self.carted: tuple[int, ...] = pieces.carted
        self.starts_blind = [kind.blind for kind in pieces.kinds]
        self.returns_blind = [kind.returns_blind for kind in pieces.kinds]
        self.tiles = [TileLookup(tile, mask_of(self.colours)) for tile in rules.tiles]
        self.upgradable = mask_of(tile.index for tile in rules.tiles if tile.back)
        self.common_powers = Powers(rules, (), None)  # of a player who owns no tile with an ability
        self.powers = Memo(self._powers, 128)
        self.turn_moves = Memo(self._turn_moves, 128)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return lookups_of, (self.rules,)

    def _powers(self, sources: Sources) -> Powers:
        return Powers(self.rules, sources, self.common_powers)

    def _turn_moves(self, workers: tuple[int, int]) -> list[Move]:
        """For a colour and a number: the bid on each tile at its index, and the use at ~index."""
        tiles = range(len(self.tiles))
        bids: list[Move] = [Bid(self.names, tile, workers[0], workers[1], ()) for tile in tiles]
        return bids + [Use(self.names, tile, (workers,), ()) for tile in reversed(tiles)]


@lru_cache(_PACKS_KEPT)
def lookups_of(rules: Ruleset) -> Lookups:
    return Lookups(rules)
