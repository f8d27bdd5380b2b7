"""The things that are cut out, each with a front and a back."""

from collections.abc import Collection
from dataclasses import dataclass

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.pieces import Kind
from kfdsl.render.drawing.lettering import lettered_in
from kfdsl.render.drawing.shapes import Drawing
from kfdsl.render.tile.art import Art
from kfdsl.render.tile.looks import looks_of
from kfdsl.render.tile.signs import ICON_SIZE, token
from kfdsl.render.tile.tiles import reverse_drawing, tile_drawing

COUNTER_SIDE = ICON_SIZE * 1.3
"""Of the square that stands for a piece, in the units of a drawing."""


@dataclass(frozen=True, slots=True)
class Cutout:
    """A tile to cut out. Its back is its other face, its upgraded side or its deck's emblem."""

    front: Tile
    other_face: Tile | None = None

    @property
    def faces(self) -> tuple[Tile, ...]:
        return (self.front, self.other_face) if self.other_face else (self.front,)

    @property
    def has_common_back(self) -> bool:
        return self.other_face is None and self.front.back is None

    def front_drawing(self, rules: Ruleset, art: Art, bleed: float = 0) -> Drawing:
        return tile_drawing(rules, self.front, art=art, bleed=bleed)

    def back_drawing(self, rules: Ruleset, art: Art, bleed: float = 0) -> Drawing:
        if self.has_common_back:
            return reverse_drawing(rules, self.front, art, bleed)
        return tile_drawing(rules, self.faces[-1], upgraded=self.other_face is None, art=art, bleed=bleed)


def cutout_of(rules: Ruleset, tile: Tile) -> Cutout:
    """The cutout with this face in front. Two faces share one, unless either has an upgraded side."""
    other = None if tile.other_face is None else rules.tiles[tile.other_face]
    return Cutout(tile) if other is None or tile.back or other.back else Cutout(tile, other)


def cutouts_of(rules: Ruleset, wanted: Collection[int], with_backs: bool = True) -> list[Cutout]:
    """The cutouts that show the tiles with these indexes, deck by deck."""
    cutouts = []
    for tile in sorted(rules.tiles, key=lambda tile: tile.deck):
        cutout = cutout_of(rules, tile) if with_backs else Cutout(tile)
        indexes = [face.index for face in cutout.faces]
        if tile.index == min(indexes) and any(index in wanted for index in indexes):
            cutouts.append(cutout)
    return cutouts


def faces_shown(rules: Ruleset, wanted: Collection[int]) -> list[Tile]:
    """These tiles, and the faces on their backs."""
    return [face for cutout in cutouts_of(rules, wanted) for face in cutout.faces]


def counter_sides(rules: Ruleset, kind: Kind, art: Art) -> tuple[Drawing, Drawing]:
    """A counter's front and back. The back of one that is drawn blind shows only its family."""
    looks = looks_of(rules).pieces
    back = kind.family.id if kind.blind and kind.family else kind.id
    with lettered_in(art.font):
        return token(looks[kind.id]).drawing, token(looks[back]).drawing
