"""The ids of a pack's tiles and kinds, with which moves and positions are spelt."""

from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from kfdsl.model.pieces import Goods
from kfdsl.model.places import is_field, tile_and_corner, tile_of


@mypyc_attr(serializable=True)
class Names:
    def __init__(self, tiles: Sequence[str], kinds: Sequence[str]) -> None:
        self.tiles, self.kinds = tiles, kinds

    def goods_text(self, goods: Goods) -> str:
        return " and ".join([f"{count} {self.kinds[kind]}" for kind, count in goods])

    def tiles_text(self, tiles: Sequence[int]) -> str:
        return " and ".join([self.place(tile) for tile in tiles])

    def place(self, place: int) -> str:
        """A tile's id, with a corner after it for a field: home_1/2."""
        if is_field(place):
            tile, corner = tile_and_corner(place)
            return f"{self.tiles[tile]}/{corner}"
        return self.tiles[tile_of(place)]

    def origin(self, *tiles: int | None) -> str:
        named = [tile for tile in tiles if tile is not None]
        return f" from {self.tiles_text(named)}" if named else ""
