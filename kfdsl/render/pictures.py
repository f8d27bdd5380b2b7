"""Tiles and pieces as SVG text. A picture has no size of its own: it fills the width that it is given."""

from collections.abc import Iterable
from math import ceil

from kfdsl.language.ast.abilities import RuleChange
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.render.drawing.lettering import lettered_in
from kfdsl.render.drawing.shapes import placed
from kfdsl.render.drawing.svg import document
from kfdsl.render.selection import rank_of
from kfdsl.render.tile.art import Art
from kfdsl.render.tile.cards import rectangle_back
from kfdsl.render.tile.looks import looks_of
from kfdsl.render.tile.outlines import CARD, HEXAGON, OUTLINES
from kfdsl.render.tile.rule_signs import rule_signs
from kfdsl.render.tile.signs import ICON_SIZE, token
from kfdsl.render.tile.tiles import tile_drawing
from kfdsl.render.tile.wording import printed_numbers, small_print

_SPACING = 10


def tile_svg(
    rules: Ruleset, tile: Tile, upgraded: bool = False, turn: int = 0, art: Art | None = None
) -> str:
    """A flat-topped hexagon that fills a box of 200 by 173.2, with edge 1 at the top.

    A card fills a box of 130 by 200, and an attachment one of 88 by 88.

    `turn` rotates its roads and water clockwise, and the rest stays upright. `art` comes from `read_art`,
    and needs `img-src data:` in a page's security policy.
    """
    title = f"{tile.name} (upgraded)" if upgraded and tile.back else tile.name
    outline = OUTLINES[tile.sort]
    return document(tile_drawing(rules, tile, upgraded, turn, art), outline.width, outline.height, title)


def card_back_svg(rules: Ruleset, card: Tile, art: Art | None = None) -> str:
    with lettered_in(art.font if art else None):
        drawing = rectangle_back(rules, card, 0)
    return document(drawing, CARD.width, CARD.height, rules.decks[card.deck].id)


def owed_to_other_tiles(rules: Ruleset, tile: Tile) -> str:
    """A text that changes whenever the tile's picture changes because of what another tile says."""
    abilities = (ability for side in tile.sides for ability in side.abilities)
    changes = [each for each in abilities if isinstance(each, RuleChange) and each.rule in rules.numbers]
    numbers = [printed_numbers(rules, side) for side in tile.sides]
    signs = [rule_signs(rules, change) for change in changes]
    return repr((rank_of(rules, tile), small_print(rules, tile), numbers, signs))


def sheet_svg(rules: Ruleset, tiles: Iterable[Tile | str], columns: int = 6, art: Art | None = None) -> str:
    """A picture of these tiles, or those with these ids, in rows. An upgraded side follows its front."""
    faces = [rules.tiles[rules.tile_ids[tile]] if isinstance(tile, str) else tile for tile in tiles]
    drawings = [
        tile_drawing(rules, face, upgraded, art=art)
        for face in faces
        for upgraded in ((False, True) if face.back else (False,))
    ]
    columns = max(1, min(columns, len(drawings)))
    rows = max(1, ceil(len(drawings) / columns))
    tallest = max([HEXAGON.height, *(OUTLINES[face.sort].height for face in faces)])
    across, down = HEXAGON.width + _SPACING, tallest + _SPACING
    grid = [
        placed(
            drawing,
            x=(index % columns - (columns - 1) / 2) * across,
            y=(index // columns - (rows - 1) / 2) * down,
        )
        for index, drawing in enumerate(drawings)
    ]
    names = ", ".join(face.name for face in faces)
    return document(placed(*grid), columns * across, rows * down, rules.name, names)


def piece_svg(rules: Ruleset, id: str, art: Art | None = None) -> str:
    with lettered_in(art.font if art else None):
        drawing = token(looks_of(rules).pieces[id]).drawing
    return document(drawing, ICON_SIZE + 2, ICON_SIZE + 2, rules.pieces.names[id].noun)
