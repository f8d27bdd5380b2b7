"""Whether a tile passes a filter, as far as that is known before a game."""

from typing import assert_never

from kfdsl.language.ast import tile_filters as filters
from kfdsl.language.ast.unions import TileFilter
from kfdsl.language.ruleset import Ruleset, Tile

_SURELY, _NEVER, _EITHER = frozenset({True}), frozenset({False}), frozenset({True, False})


def can_be_drawn(filter: TileFilter | None, tile: Tile, rules: Ruleset) -> bool:
    """Whether it passes while it is in its deck: front side up, bare, and next to nothing."""
    return filter is None or True in _outcomes(filter, tile, rules, in_deck=True)


def may_pass(filter: TileFilter | None, tile: Tile, rules: Ruleset) -> bool:
    """Whether it could pass at some time in some village."""
    return filter is None or True in _outcomes(filter, tile, rules, in_deck=False)


def _outcomes(filter: TileFilter, tile: Tile, rules: Ruleset, in_deck: bool) -> frozenset[bool]:
    match filter:
        case filters.Tagged():
            return _SURELY if tile.tags >> filter.tag & 1 else _NEVER
        case filters.IsTile():
            return _SURELY if filter.id in (tile.id, rules.original(tile).id) else _NEVER
        case filters.Upgraded():
            return _EITHER if tile.back and not in_deck else _NEVER
        case filters.Adjacent() | filters.Linked() | filters.LinkedByField() | filters.Has():
            return _NEVER if in_deck else _EITHER
        case filters.InLine() | filters.HasBids() | filters.Leading():
            return _NEVER if in_deck else _EITHER
        case filters.Other():
            return _SURELY if in_deck else _EITHER
        case filters.Produces():
            shown = (tile.front,) if in_deck else tile.sides
            return frozenset(bool(side.use_footprint.produces & filter.kinds.mask) for side in shown)
        case filters.OppositeFilter():
            return frozenset(not passes for passes in _outcomes(filter.filter, tile, rules, in_deck))
        case filters.JoinedFilters():
            left, right = (_outcomes(part, tile, rules, in_deck) for part in (filter.left, filter.right))
            join = all if filter.joint == "and" else any
            return frozenset(join((one, other)) for one in left for other in right)
        case _:
            assert_never(filter)
