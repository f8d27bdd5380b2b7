"""Pictures of tiles and pieces, as responses."""

from fastapi import Response

from kfdsl.language.ruleset import Ruleset
from kfdsl.render import Art, piece_svg, tile_svg
from kfdsl.studio.refusals import NotFound

# A picture's address holds a fingerprint of its look, so what is at an address never changes.
KEPT = {"Cache-Control": "private, max-age=86400, immutable"}


def tile_picture(rules: Ruleset | None, art: Art, tile: str, upgraded: bool, turn: int) -> Response:
    if rules is None or tile not in rules.tile_ids:
        raise NotFound("there is no such tile")
    return Response(tile_svg(rules, tile, upgraded, turn, art), headers=KEPT, media_type="image/svg+xml")


def piece_picture(rules: Ruleset, piece: str) -> Response:
    if piece not in rules.pieces.names:
        raise NotFound("there is no such piece")
    return Response(piece_svg(rules, piece), headers=KEPT, media_type="image/svg+xml")
