"""The tiles that a sentence means, as a game stands."""

from itertools import chain
from typing import assert_never

from kfdsl.engine.state.state import Scope, State
from kfdsl.language.ast.tile_filters import (
    Adjacent,
    Has,
    HasBids,
    InLine,
    IsTile,
    JoinedFilters,
    Leading,
    Linked,
    LinkedByField,
    OppositeFilter,
    Other,
    Produces,
    Tagged,
    Upgraded,
)
from kfdsl.language.ast.unions import TileFilter
from kfdsl.language.ast.visits import Whose
from kfdsl.model.hexes import Way


def village_tiles(filter: TileFilter | None, state: State, scope: Scope) -> list[int]:
    tiles = list(state.village_of(scope).spots)
    return passing(filter, tiles, state, scope) if filter else tiles


def tiles_of(whose: Whose, filter: TileFilter | None, state: State, scope: Scope) -> list[int]:
    if whose is Whose.VILLAGE:
        return village_tiles(filter, state, scope)
    if whose is Whose.OFFER:
        tiles = list(state.offer)
    else:
        seats = (scope.seat,) if whose is Whose.OWN else state.seats_from(scope.seat)[1:]
        seats = seats[:1] + seats[1:][-1:] if whose is Whose.NEIGHBOURS else seats
        tiles = [tile for seat in seats for tile in state.players[seat].village.spots]
    return passing(filter, tiles, state, scope) if filter else tiles


def passing(filter: TileFilter, tiles: list[int], state: State, scope: Scope) -> list[int]:
    """Those of the tiles that pass, in the same order."""
    if not tiles:
        return []
    match filter:
        case Tagged():
            printed, tag = state.rules.tiles, filter.tag
            return [tile for tile in tiles if printed[tile].tags >> tag & 1]
        case Upgraded():
            return [tile for tile in tiles if state.is_upgraded(tile)]
        case Adjacent():
            village = state.village_of(scope)
            beside = village.neighbours(scope.tile, Way.ANY) if scope.tile in village.spots else ()
            return [tile for tile in tiles if tile in beside]
        case Linked():
            village = state.village_of(scope)
            anchor = scope.tile if filter.to_here else village.home
            linked = village.linked(anchor, filter.way) if anchor in village.spots else set()
            return [tile for tile in tiles if tile in linked]
        case IsTile():
            return [tile for tile in tiles if state.lookups.tiles[tile].original == filter.id]
        case LinkedByField():
            village = state.village_of(scope)
            anchor = scope.tile if filter.to_here else village.home
            if anchor not in village.spots:
                return []
            fields = village.fields()
            own = (scope.field,) if filter.to_here and scope.field in fields.all else fields.of_tile(anchor)
            reached = {tile for field in own for tile in fields.tiles_of(field)}
            return [tile for tile in tiles if tile in reached and tile != anchor]
        case Has():
            attached = state.attached
            return [
                t for t in tiles if t in attached and passing(filter.filter, list(attached[t]), state, scope)
            ]
        case InLine():
            village = state.village_of(scope)
            in_line = list(chain(*village.lines(scope.tile))) if scope.tile in village.spots else []
            return [tile for tile in tiles if tile in in_line]
        case Other():
            return [tile for tile in tiles if tile != scope.tile]
        case HasBids():
            return [tile for tile in tiles if tile in state.sites and state.sites[tile].stakes]
        case Leading():
            stakes = [state.sites[tile].stakes if tile in state.sites else () for tile in tiles]
            return [
                tile for tile, bids in zip(tiles, stakes, strict=True) if bids and bids[-1].seat == scope.seat
            ]
        case Produces():
            return [tile for tile in tiles if state.lookup_of(tile).produces & filter.kinds.mask]
        case JoinedFilters():
            left = passing(filter.left, tiles, state, scope)
            if filter.joint == "and":
                return passing(filter.right, left, state, scope)
            right = passing(filter.right, tiles, state, scope)
            return [tile for tile in tiles if tile in left or tile in right]
        case OppositeFilter():
            failing = passing(filter.filter, tiles, state, scope)
            return [tile for tile in tiles if tile not in failing]
        case _:
            assert_never(filter)
