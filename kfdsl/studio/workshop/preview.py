"""The picture, the English and the errors of one tile as it is typed, in a time that no pack's size changes.

The tile is compiled in a pack that has all of the real one but the other tiles. Warnings need those, so they
come with the check of the whole pack, when the typing pauses.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from kfdsl.language.ast.measures import Total
from kfdsl.language.ast.tile_filters import IsTile, Tagged
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.addresses import Addresses
from kfdsl.packs.editing.draft import value_at
from kfdsl.packs.editing.rename import FIELDS_THAT_NAME_A_TILE
from kfdsl.packs.load import open_pack
from kfdsl.packs.merge.merging import Address
from kfdsl.render import Art, tile_svg
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.diagnostics import MOST_MENDS, certain_mends, diagnostic_data
from kfdsl.studio.workshop.partial_rules import with_field
from kfdsl.studio.workshop.requests import (
    FieldChange,
    Key,
)
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.spelling import identifier
from kfdsl.table.pack_payload import tile_cards
from kfdsl.yamlio.nodes import MapNode


def form_preview(workshop: Workshop, tile: Key, changes: list[FieldChange]) -> Json:
    content, drawn = workshop.pack.content, workshop.drawn
    if drawn is None or not content.map_at("tiles").has(tile):
        return {"diagnostics": None}
    return preview(content, drawn, workshop.art, tile, [(each.address[2:], each.value) for each in changes])


def preview(
    content: MapNode, rules: Ruleset, art: Art | None, tile: str, changes: Sequence[tuple[Address, Any]]
) -> Json:
    """The tile of `content` with these changes to its fields. It is drawn only with `art`.

    `rules` are the last that were sound. Everyday words are drawn as their certain repair.
    """
    tiles = content.map_at("tiles")
    fields = value_at(tiles, (tile,))
    for path, value in changes:
        fields = with_field(fields, path, value)
    pack = {key: value_at(content, (key,)) for key in content if key != "tiles" and content.has(key)}
    kept = _companions(tiles, rules, tile, fields)
    pack["tiles"] = {id: fields if id == tile else value_at(tiles, (id,)) for id in tiles if id in kept}
    small, problems = _compiled(pack, tile)
    answer: Json = {"diagnostics": problems}
    for _ in range(MOST_MENDS if art is not None else 0):
        if not problems or not all(certain_mends([each]) for each in problems):
            break
        for address, value in certain_mends(problems).items():
            pack = with_field(pack, address, value)
        small, problems = _compiled(pack, tile)
    if art is not None and small:
        face = small.tiles[small.tile_ids[tile]]
        pictures = [
            tile_svg(small, face, is_back, art=art) for is_back in (False, True)[: 1 + bool(face.back)]
        ]
        answer["card"] = tile_cards(small, art)[tile] | {"pictures": pictures}
    return answer


def _compiled(pack: Json, tile: str) -> tuple[Ruleset | None, list[Json]]:
    opened = open_pack(pack)
    addresses = Addresses(opened.content)
    own = [each for each in opened.diagnostics if addresses.of(each.span)[:2] == ("tiles", tile)]
    return opened.ruleset, [diagnostic_data(each, addresses, 1) for each in own]


def _companions(tiles: MapNode, rules: Ruleset, tile: str, fields: Any) -> set[str]:
    """The tile, and what it cannot be compiled without: enough homes, one that has each tag and each
    named number, and its partners.

    The turn-order tiles stay together, since the face of each shows its rank.
    """
    homes = (rules.deck_contents[rules.roles.home, players][:players] for players in rules.player_counts)
    needed = [face for enough in homes for faces in enough for face in faces]
    tags = 0
    for each in rules.tiles:
        is_ranked = each.deck == rules.roles.turn_order and tiles.at(tile, "deck") == tiles.at(
            each.id, "deck"
        )
        if each.id != tile and (each.tags & ~tags or is_ranked):
            tags |= each.tags
            needed.append(each.index)
    needed += _tied_by_sentences(rules)
    kept = {rules.original(rules.tiles[index]).id for index in needed}
    with_number = {
        name: id
        for id in tiles
        for side in ((), ("upgraded",))
        for name in tiles.map_at(id, *side, "numbers")
        if id != tile and tiles.map_at(id, *side, "numbers").has(name)
    }
    kept |= set(with_number.values())
    kept = {id for id in kept | {tile} | set(_partners(fields)) if tiles.has(id)}
    while True:
        named = {other for id in kept for other in _partners(value_at(tiles, (id,))) if tiles.has(other)}
        if named <= kept:
            return kept
        kept |= named


@lru_cache(maxsize=2)
def _tied_by_sentences(rules: Ruleset) -> tuple[int, ...]:
    """The tiles that a sentence names, and one that counts each tag or adds up each named number.

    A tile shows only the tags and numbers that something counts.
    """
    parts = (part for sentence in rules.sentences() for part in sentence.walk())
    named = {rules.tile_ids[part.id] for part in parts if isinstance(part, IsTile)}
    counting = {
        part if isinstance(part, Tagged) else part.number: tile.index
        for tile in rules.tiles
        for sentence in tile.sentences()
        for part in sentence.walk()
        if isinstance(part, Tagged | Total)
    }
    return (*named, *counting.values())


def _partners(fields: Any) -> Iterable[str]:
    named = (fields.get(key) for key in FIELDS_THAT_NAME_A_TILE) if isinstance(fields, dict) else ()
    return [identifier(name) for name in named if isinstance(name, str)]
