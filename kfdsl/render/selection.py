"""Which tiles and pieces are printed or exported."""

from collections.abc import Collection
from dataclasses import dataclass

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.pieces import Kind
from kfdsl.packs.load import load
from kfdsl.packs.tools.diff import changed_tiles


@dataclass(frozen=True)
class Components:
    tiles: Collection[int] = ()  # their indexes
    pieces: tuple[Kind, ...] = ()  # each single one
    parent: Ruleset | None = None  # the game that the pack extends, if its rules sheet is wanted


def whole_game(rules: Ruleset) -> Components:
    return Components(range(len(rules.tiles)), _pieces_beyond(None, rules))


def for_owners_of_the_box(rules: Ruleset) -> Components:
    """Every tile, but only the pieces that the base game lacks."""
    return Components(range(len(rules.tiles)), _pieces_beyond(load("base"), rules))


def changed_since(before: Ruleset, after: Ruleset) -> Components:
    tiles = {
        tile.index
        for tile in after.tiles
        if tile.id in before.tile_ids
        and rank_of(after, tile) != rank_of(before, before.tiles[before.tile_ids[tile.id]])
    }
    changed = {after.tile_ids[id] for id in changed_tiles(before, after) if id in after.tile_ids}
    tiles |= {tile.index for tile in after.tiles if changed & {tile.index, tile.copy_of}}
    return Components(tiles, _pieces_beyond(before, after), before)


def rank_of(rules: Ruleset, tile: Tile) -> int | None:
    """The rank that is printed on a turn-order tile, or None for any other."""
    return rules.ranks[tile.index] if tile.deck == rules.roles.turn_order else None


def _pieces_beyond(box: Ruleset | None, rules: Ruleset) -> tuple[Kind, ...]:
    had = {kind.id: kind.count for kind in box.pieces.kinds} if box else {}
    return tuple(kind for kind in rules.pieces.kinds for _ in range(kind.count - had.get(kind.id, 0)))
