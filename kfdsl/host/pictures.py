"""The packs that are in play, for their pictures.

A browser asks for a picture without a key, so its address holds a hash of the pack, which only the pages at
its tables are told.
"""

from functools import lru_cache

from fastapi import APIRouter, Response

from kfdsl.language.ruleset import Ruleset
from kfdsl.render import Art
from kfdsl.support.fingerprints import fingerprint
from kfdsl.support.refusals import NotFound
from kfdsl.table.pack_payload import pack_payload
from kfdsl.table.protocol import PackView
from kfdsl.web.pictures import KEPT, piece_picture, tile_picture

_MOST_KEPT = 1000


class HostedPictures:
    def __init__(self) -> None:
        self._art = Art()
        self._payloads: dict[Ruleset, PackView] = {}
        self._packs: dict[str, tuple[Ruleset, Art]] = {}

    def use(self, art: Art) -> None:
        if art != self._art:
            self._art, self._payloads = art, {}

    def pack_payload(self, rules: Ruleset) -> PackView:
        """A pack for the page, with the `address` of its pictures."""
        art, payloads = self._art, self._payloads
        if rules not in payloads:
            payload = pack_payload(rules, art)
            look = fingerprint(payload)
            self._packs[look] = rules, art
            payloads[rules] = payload | {"address": f"/packs/{look}", "path": "the host's folder"}
        return payloads[rules]

    def routes(self) -> APIRouter:
        routes = APIRouter(prefix="/packs/{pack}")

        @lru_cache(_MOST_KEPT)
        def drawn(pack: str, tile: str, upgraded: bool, turn: int) -> Response:
            return tile_picture(*self._pack(pack), tile, upgraded, turn)

        @routes.get("/tile.svg")
        def tile(pack: str, tile: str, upgraded: bool = False, turn: int = 0) -> Response:
            return Response(
                drawn(pack, tile, upgraded, turn % 6).body, headers=KEPT, media_type="image/svg+xml"
            )

        @routes.get("/piece.svg")
        def piece(pack: str, piece: str) -> Response:
            return piece_picture(self._pack(pack)[0], piece)

        return routes

    def _pack(self, look: str) -> tuple[Ruleset, Art]:
        if look not in self._packs:
            raise NotFound("there is no such pack")
        return self._packs[look]
