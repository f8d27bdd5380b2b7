"""Giving a tile another id, in the text of a pack's files, with all that names it."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from kfdsl.support.diagnostics import Fix, LocatedText
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.editing.fixes import with_fixes
from kfdsl.yamlio.editing.values import with_key
from kfdsl.yamlio.nodes import MapNode, Node, texts_in
from kfdsl.yamlio.reading import read_text

_SECTIONS = ("tiles", "change")
FIELDS_THAT_NAME_A_TILE = ("other_face", "instead_of")


def with_tile_renamed(texts: Mapping[Path, str], old: str, new: str, ids: Collection[str]) -> dict[Path, str]:
    """`ids` are those of all tiles, so that "big kiln" is not taken for "kiln". Raises PackError.

    Copies follow: kiln_2 becomes oven_2. Comments, notes and the titles of tests are prose, and stay.
    """
    rivals = sorted({old, *(id for id in ids if old in id)}, key=len, reverse=True)
    spellings = "|".join("[ _]+".join(map(re.escape, id.split("_"))) for id in rivals)
    mention = re.compile(rf"\b({spellings})(?:_\d+)?\b", re.IGNORECASE)

    def fixes(text: LocatedText) -> Iterator[Fix]:
        for found in mention.finditer(text):
            if identifier(found[1]) == old:
                yield Fix(text.locate(*found.span(1)), new)

    renamed = {}
    for file, text in texts.items():
        node = read_text(text, str(file), Mistakes())
        if isinstance(node, MapNode):
            # An alias gives the same place twice.
            text = with_fixes(text, {fix for each in _mentions(node) for fix in fixes(each)})
            for section in _SECTIONS:
                text = with_key(text, (section, old), new, str(file))
        renamed[file] = text
    return renamed


def _mentions(pack: MapNode) -> Iterator[LocatedText]:
    """The texts that can name a tile. No sentence of the language can."""
    nodes: list[Node | None] = [pack.get("remove")]
    for section in _SECTIONS:
        tiles = pack.map_at(section)
        nodes += [tiles.at(tile, field) for tile in tiles for field in FIELDS_THAT_NAME_A_TILE]
    tests = pack.map_at("tests")
    nodes += [part for test in tests for key, part in tests.map_at(test).items() if key != "note"]
    return (text for node in nodes if node is not None for text in texts_in(node))
