"""What is in a pack's box, for the page: its tiles in English, its pieces and its seasons. None is secret."""

import hashlib
import json
from typing import Any

from kfdsl.core.pieces import Goods
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.packs.describing import describe, showing
from kfdsl.packs.resolved import resolved
from kfdsl.render import Art

Json = dict[str, Any]

_IN_EVERY_PICTURE = ("families", "pieces", "decks", "params", "players", "roles")


def box(rules: Ruleset, art: Art) -> Json:
    pieces = rules.pieces
    return {
        "tiles": tile_cards(rules, art),
        "pieces": {id: {"noun": name.noun, "nouns": name.nouns} for id, name in pieces.names.items()},
        "colours": [pieces.kinds[kind].id for kind in pieces.colours],
        "marker": None if pieces.marker is None else pieces.kinds[pieces.marker].id,
        "seasons": [season.id for season in rules.seasons],
        "look": fingerprint(repr((pieces.kinds, pieces.families))),
    }


def tile_cards(rules: Ruleset, art: Art) -> dict[str, Json]:
    """`look` changes whenever the tile's picture does, so that a browser can keep pictures for good."""
    pack = resolved(rules)
    shared = fingerprint([[pack.get(key) for key in _IN_EVERY_PICTURE], list(pack["seasons"])])
    cards = {}
    for tile in rules.tiles:
        original = tile if tile.copy_of is None else rules.tiles[tile.copy_of]
        pixels = hashlib.sha256(art.get(tile.id, b"")).hexdigest()
        cards[tile.id] = {
            "name": tile.name,
            "deck": rules.decks[tile.deck].id,
            "note": tile.note,
            "sides": [_side(rules, tile, upgraded) for upgraded in (False, True)[: 1 + bool(tile.back)]],
            "look": fingerprint([shared, pack["tiles"][original.id], original.index, pixels]),
        }
    return cards


def _side(rules: Ruleset, tile: Tile, upgraded: bool) -> Json:
    lines = showing(rules, tile, upgraded=True) if upgraded else describe(rules, tile)
    side = tile.back if upgraded and tile.back else tile.front
    return {"lines": [[line.label, line.english] for line in lines], "has_use": side.use is not None}


def goods_data(rules: Ruleset, goods: Goods) -> list[tuple[str, int]]:
    return [(rules.pieces.kinds[kind].id, count) for kind, count in goods]


def fingerprint(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
