"""Pictures of tiles, pieces and icons, as responses."""

from fastapi import Response

from kfdsl.language.ruleset import Ruleset
from kfdsl.render import Art, piece_svg, tile_svg
from kfdsl.render.drawing.icons import ICONS, painted
from kfdsl.render.drawing.svg import document
from kfdsl.render.tile.looks import looks_of
from kfdsl.studio.errors import NotFound

# A picture's address holds a fingerprint of its look, so what is at an address never changes.
KEPT = {"Cache-Control": "private, max-age=86400, immutable"}
_ICON_BOX = 28


def tile_picture(rules: Ruleset | None, art: Art, tile: str, upgraded: bool, turn: int) -> Response:
    if rules is None or tile not in rules.tile_ids:
        raise NotFound(f'there is no tile called "{tile}"')
    return _picture(tile_svg(rules, rules.tiles[rules.tile_ids[tile]], upgraded, turn, art))


def piece_picture(rules: Ruleset | None, piece: str, art: Art | None = None) -> Response:
    if rules is None or piece not in rules.pieces.names:
        raise NotFound(f'there is no piece called "{piece}"')
    return _picture(piece_svg(rules, piece, art))


def deck_picture(rules: Ruleset | None, deck: str) -> Response:
    look = looks_of(rules).decks.get(deck) if rules else None
    if look is None:
        raise NotFound(f'there is no deck called "{deck}"')
    return icon_picture(look.icon, look.colour)


def icon_picture(icon: str, colour: str) -> Response:
    """`colour` is written as #rrggbb."""
    if icon not in ICONS:
        raise NotFound(f'there is no icon called "{icon}"')
    return _picture(document(painted(ICONS[icon], colour), _ICON_BOX, _ICON_BOX, icon))


def _picture(svg: str) -> Response:
    return Response(svg, headers=KEPT, media_type="image/svg+xml")
