"""The kinds of piece that a player can ever get, and the prices that can therefore never be paid."""

from collections.abc import Sequence

from kfdsl.language.ast.abilities import StandIn, When
from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.control import May, Or, Then, UpTo
from kfdsl.language.ast.goods import Bundle, Lot
from kfdsl.language.ast.unions import Ability
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.pieces import kinds_in, mask_of


class Supply:
    """What players can get. It errs toward "can": every condition may hold, and every tile be upgraded."""

    def __init__(self, rules: Ruleset, in_play: Sequence[Tile]) -> None:
        self._kinds = rules.pieces.kinds
        sides = [side for tile in in_play for side in tile.sides]
        abilities: list[Ability] = [*rules.abilities.values(), *(each for s in sides for each in s.abilities)]
        self._stand_ins = [
            each for each in abilities if isinstance(each, StandIn) and When.PAYING in each.whens
        ]
        sources: list[Construct] = [*rules.steps, *abilities, *(side.use for side in sides if side.use)]
        existing = mask_of(kind.index for kind in self._kinds if kind.count)
        cargo = mask_of(
            kind for tile in in_play for load in tile.cargo.values() for kind in kinds_in(load.yields)
        )
        self.obtainable = cargo & existing | mask_of(
            [] if rules.pieces.marker is None else [rules.pieces.marker]
        )
        before = None
        while before != self.obtainable:
            before = self.obtainable
            for source in sources:
                self.obtainable |= self._products(source) & existing

    def unproduced(self, goods: Bundle) -> list[Lot]:
        return [lot for lot in goods.lots if lot.fixed_count and not lot.kinds.mask & self.obtainable]

    def unpayable(self, effect: Construct) -> Lot | None:
        """What is lacking for the price that the effect starts with, if there is no way around it."""
        match effect:
            case Then():
                return self.unpayable(effect.steps[0]) if effect.steps[0].is_price else None
            case Or():
                lacking = [self.unpayable(option) for option in effect.options]
                return lacking[0] if all(lacking) else None
            case May() | UpTo():
                return self.unpayable(effect.effect)
        lots = (lot for cost in effect.own.goods_charged for lot in cost.goods.lots)
        return next((lot for lot in lots if (lot.fixed_count or 0) > self.stock(lot)), None)

    def stock(self, lot: Lot) -> int:
        """How many pieces of the whole game could pay for it."""
        mask = lot.kinds.mask
        for stand_in in self._stand_ins:
            mask |= stand_in.piece.mask if stand_in.meant_mask & lot.kinds.mask else 0
        return sum(self._kinds[kind].count for kind in kinds_in(mask & self.obtainable))

    def _products(self, construct: Construct) -> int:
        if construct.own.costs and self.unpayable(construct):
            return 0
        products = construct.own.produces
        for part in construct.parts():
            if isinstance(construct, Then) and part.own.costs and self.unpayable(part):
                break
            products |= self._products(part)
        return products
