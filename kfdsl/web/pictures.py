"""Pictures of tiles, pieces and icons, as responses."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Depends, Response

from kfdsl.language.ruleset import Ruleset
from kfdsl.model.sorts import Sort
from kfdsl.render import Art, piece_svg, tile_svg
from kfdsl.render.drawing.icons import ICONS, painted
from kfdsl.render.drawing.svg import document
from kfdsl.render.pictures import card_back_svg
from kfdsl.render.tile.looks import looks_of
from kfdsl.support.refusals import NotFound

# A picture's address holds a fingerprint of its look, so what is at an address never changes.
KEPT = {"Cache-Control": "private, max-age=86400, immutable"}
_ICON_BOX = 28


def table_picture_routes(pack_of: Callable[..., tuple[Ruleset | None, Art]], prefix: str = "") -> APIRouter:
    """The routes of a pack's tiles and pieces. `pack_of` may take the parameters of the path."""
    routes, pack = APIRouter(prefix=prefix), Depends(pack_of)

    @routes.get("/tile.svg")
    def tile(tile: str, upgraded: bool = False, turn: int = 0, drawn: Any = pack) -> Response:
        return tile_picture(drawn[0], drawn[1], tile, upgraded, turn)

    @routes.get("/piece.svg")
    def piece(piece: str, drawn: Any = pack) -> Response:
        return piece_picture(drawn[0], piece, drawn[1])

    return routes


def tile_picture(rules: Ruleset | None, art: Art, tile: str, upgraded: bool, turn: int) -> Response:
    """A tile as SVG. A card that is `upgraded` is turned over, and shows the back of its deck."""
    if rules is None or tile not in rules.tile_ids:
        raise NotFound(f'there is no tile called "{tile}"')
    printed = rules.tiles[rules.tile_ids[tile]]
    if upgraded and printed.sort is Sort.CARD:
        return _picture(card_back_svg(rules, printed, art))
    return _picture(tile_svg(rules, printed, upgraded, turn, art))


def piece_picture(rules: Ruleset | None, piece: str, art: Art | None = None) -> Response:
    if rules is None or piece not in looks_of(rules).pieces:
        raise NotFound(f'there is no piece called "{piece}"')
    return _picture(piece_svg(rules, piece, art))


def deck_picture(rules: Ruleset | None, deck: str) -> Response:
    look = looks_of(rules).decks.get(deck) if rules else None
    if look is None:
        raise NotFound(f'there is no deck called "{deck}"')
    return icon_picture(look.icon, look.colour)


def icon_picture(icon: str, colour: str) -> Response:
    """An icon as SVG, in a colour that is written as #rrggbb."""
    if icon not in ICONS:
        raise NotFound(f'there is no icon called "{icon}"')
    return _picture(document(painted(ICONS[icon], colour), _ICON_BOX, _ICON_BOX, icon))


def _picture(svg: str) -> Response:
    return Response(svg, headers=KEPT, media_type="image/svg+xml")
