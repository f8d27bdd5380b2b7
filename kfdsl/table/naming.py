"""Pieces, tiles and places by their ids, which is how the page knows them."""

from collections.abc import Iterable

from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import Goods


def goods_data(rules: Ruleset, goods: Goods) -> list[tuple[str, int]]:
    return [(rules.pieces.kinds[kind].id, count) for kind, count in goods]


def place_id(rules: Ruleset, place: int | None) -> str | None:
    """A tile or a field, as moves spell it. None for any other place, such as the screen."""
    return None if place is None or place < 0 else rules.names.place(place)


def tile_ids(rules: Ruleset, tiles: Iterable[int]) -> list[str]:
    return [rules.tiles[tile].id for tile in tiles]
