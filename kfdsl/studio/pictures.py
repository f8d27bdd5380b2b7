"""Pictures of tiles and pieces, as responses."""

from fastapi import Response

from kfdsl.language.ruleset import Ruleset
from kfdsl.render import Art, piece_svg, tile_svg
from kfdsl.studio.errors import NotFound

# A picture's address holds a fingerprint of its look, so what is at an address never changes.
KEPT = {"Cache-Control": "private, max-age=86400, immutable"}


def tile_picture(rules: Ruleset | None, art: Art, tile: str, upgraded: bool, turn: int) -> Response:
    if rules is None or tile not in rules.tile_ids:
        raise NotFound(f'there is no tile called "{tile}"')
    return _picture(tile_svg(rules, rules.tiles[rules.tile_ids[tile]], upgraded, turn, art))


def piece_picture(rules: Ruleset, piece: str, art: Art | None = None) -> Response:
    if piece not in rules.pieces.names:
        raise NotFound(f'there is no piece called "{piece}"')
    return _picture(piece_svg(rules, piece, art))


def _picture(svg: str) -> Response:
    return Response(svg, headers=KEPT, media_type="image/svg+xml")
