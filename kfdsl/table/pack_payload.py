"""A pack for the page: its rules and tiles in English, its pieces and its seasons. None is secret."""

import hashlib
import zlib

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.language.vocabulary import EVERY_PIECE
from kfdsl.packs.tools.diff import differences
from kfdsl.packs.tools.export import resolved
from kfdsl.packs.tools.primer import primer
from kfdsl.packs.tools.rules_sheet import SheetSection, rules_sheet
from kfdsl.packs.tools.shipped_game import shipped_game
from kfdsl.render import Art
from kfdsl.render.pictures import owed_to_other_tiles
from kfdsl.support.fingerprints import fingerprint
from kfdsl.table.protocol import PackView, SectionView, SideView, TileCard
from kfdsl.text.tiles import describe, showing

_IN_EVERY_PICTURE = ("families", "pieces", "decks", "params", "numbers", "players", "roles")


def pack_payload(rules: Ruleset, art: Art) -> PackView:
    pieces, parent = rules.pieces, shipped_game(rules)
    sheet = rules_sheet(parent, rules) if parent and differences(parent, rules) else []
    return {
        "name": rules.name,
        "note": rules.note,
        "sheet": _sections(sheet),
        "primer": _sections(primer(rules)),
        "tiles": tile_cards(rules, art),
        "pieces": {
            id: {"noun": name.noun, "nouns": name.nouns}
            for id, name in pieces.names.items()
            if id != EVERY_PIECE
        },
        "colours": [pieces.kinds[kind].id for kind in pieces.colours],
        "marker": None if pieces.marker is None else pieces.kinds[pieces.marker].id,
        "seasons": [season.id for season in rules.seasons],
        "look": fingerprint(repr((pieces.kinds, pieces.families, zlib.crc32(art.font or b"")))),
    }


def _sections(sections: list[SheetSection]) -> list[SectionView]:
    return [
        {"heading": each.heading, "passages": [{"subject": p.subject, "text": p.text} for p in each.passages]}
        for each in sections
    ]


def tile_cards(rules: Ruleset, art: Art) -> dict[str, TileCard]:
    pack = resolved(rules)
    font = zlib.crc32(art.font or b"")
    shared = fingerprint([[pack.get(key) for key in _IN_EVERY_PICTURE], list(pack["seasons"]), font])
    cards: dict[str, TileCard] = {}
    for tile in rules.tiles:
        original = tile if tile.copy_of is None else rules.tiles[tile.copy_of]
        pixels = hashlib.sha256(art.pictures.get(tile.id, b"")).hexdigest()
        cards[tile.id] = {
            "name": tile.name,
            "deck": rules.decks[tile.deck].id,
            "sort": tile.sort.value,
            "note": tile.note,
            "sides": _sides(rules, tile),
            "look": fingerprint(
                [shared, pack["tiles"][original.id], owed_to_other_tiles(rules, tile), pixels]
            ),
        }
    return cards


def _sides(rules: Ruleset, tile: Tile) -> list[SideView]:
    sides = [(tile.front, describe(rules, tile))]
    if tile.back:
        sides.append((tile.back, showing(rules, tile, upgraded=True)))
    return [
        {
            "lines": [{"field": line.field, "label": line.label, "english": line.english} for line in lines],
            "has_use": side.use is not None,
        }
        for side, lines in sides
    ]
