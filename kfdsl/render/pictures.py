"""Tiles and pieces as SVG text. A picture has no size of its own: it fills the width that it is given."""

from collections.abc import Iterable
from math import ceil

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.render.art import Art
from kfdsl.render.looks import looks_of
from kfdsl.render.shapes import APOTHEM, RADIUS, placed
from kfdsl.render.signs import ICON_SIZE, token
from kfdsl.render.svg import document
from kfdsl.render.tiles import tile_drawing

_SPACING = 10


def tile_svg(
    rules: Ruleset, tile: Tile | int | str, upgraded: bool = False, turn: int = 0, art: Art | None = None
) -> str:
    """A flat-topped hexagon that fills a box of 200 by 173.2, with edge 1 at the top.

    The tile is given as itself, its index or its id. `turn` rotates its roads and water clockwise, and the
    rest stays upright. `art` comes from `read_art`, and needs `img-src data:` in a page's security policy.
    """
    face = _tile(rules, tile)
    drawing = tile_drawing(rules, face, upgraded, turn, (art or {}).get(face.id, b""))
    title = face.name + " (upgraded)" * bool(upgraded and face.back)
    return document(drawing, 2 * RADIUS, 2 * APOTHEM, title)


def sheet_svg(
    rules: Ruleset, tiles: Iterable[Tile | int | str] | None = None, columns: int = 6, art: Art | None = None
) -> str:
    """These tiles, or all of them, in rows. An upgraded side follows its front."""
    faces = rules.tiles if tiles is None else [_tile(rules, tile) for tile in tiles]
    drawings = [
        tile_drawing(rules, face, upgraded, art=(art or {}).get(face.id, b""))
        for face in faces
        for upgraded in (False, True)[: 1 + bool(face.back)]
    ]
    columns = max(1, min(columns, len(drawings)))
    rows = max(1, ceil(len(drawings) / columns))
    across, down = 2 * RADIUS + _SPACING, 2 * APOTHEM + _SPACING
    grid = [
        placed(
            drawing,
            x=(index % columns - (columns - 1) / 2) * across,
            y=(index // columns - (rows - 1) / 2) * down,
        )
        for index, drawing in enumerate(drawings)
    ]
    return document(
        placed(*grid), columns * across, rows * down, rules.name, ", ".join(f.name for f in faces)
    )


def piece_svg(rules: Ruleset, kind: int | str) -> str:
    """A square picture of a kind of piece, given by its index or id, or of a family, by its id."""
    id = _piece_id(rules, kind)
    drawing = token(looks_of(rules).pieces[id]).drawing
    return document(drawing, ICON_SIZE + 2, ICON_SIZE + 2, rules.pieces.names[id].noun)


def piece_colour(rules: Ruleset, kind: int | str) -> str:
    """As #rrggbb: the pack's, or the one that pictures chose for it."""
    return looks_of(rules).pieces[_piece_id(rules, kind)].colour


def deck_svg(rules: Ruleset, deck: int | str) -> str:
    id = deck if isinstance(deck, str) else rules.decks[deck].id
    return document(
        token(looks_of(rules).decks[id]).drawing, ICON_SIZE + 2, ICON_SIZE + 2, id.replace("_", " ")
    )


def _tile(rules: Ruleset, tile: Tile | int | str) -> Tile:
    if isinstance(tile, Tile):
        return tile
    return rules.tiles[rules.tile_ids[tile] if isinstance(tile, str) else tile]


def _piece_id(rules: Ruleset, kind: int | str) -> str:
    return kind if isinstance(kind, str) else rules.pieces.kinds[kind].id
