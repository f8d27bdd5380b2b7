"""Giving a tile another id, in the text of a pack's files, with all that names it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from lark import Token

from kfdsl.language.parsing.lexer import tokenize
from kfdsl.language.parsing.parser import ParseError, parse
from kfdsl.language.vocabulary import Vocabulary, find
from kfdsl.packs.editing.draft import PackDraft
from kfdsl.support.diagnostics import Fix, LocatedText
from kfdsl.support.refusals import Refused
from kfdsl.support.spelling import identifier
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.editing.fixes import with_fixes
from kfdsl.yamlio.editing.values import with_key
from kfdsl.yamlio.nodes import MapNode, Node, texts_in
from kfdsl.yamlio.reading import read_text_cached

FIELDS_THAT_NAME_A_TILE = ("other_face", "instead_of")
_SECTIONS = ("tiles", "change")
_PROSE = ("name", "note", "text", "art", "tags", "tests", "extends", "remove", *FIELDS_THAT_NAME_A_TILE)
_KINDS_OF_SENTENCE = ("effect", "score", "ability", "step", "rule_value", "tile_filter", "bundle")


class TileRenaming:
    """A change of a tile's id, and its copies': kiln_2 becomes oven_2. Comments, notes and titles stay."""

    def __init__(self, draft: PackDraft, old: str, new: str) -> None:
        self._old, self._new, self._vocabulary = old, new, draft.pack.vocabulary
        # Where a parent has this id too, `remove` is about the parent's tile.
        self._is_in_remove = not draft.inherited.map_at("tiles").has(old)
        # The longest id is tried first, so that "big kiln" is not taken for "kiln".
        ids = sorted({old, *(id for id in draft.content.map_at("tiles") if old in id)}, key=len, reverse=True)
        spellings = "|".join("[ _]+".join(map(re.escape, id.split("_"))) for id in ids)
        self._mention = re.compile(rf"\b({spellings})(?:_\d+)?\b", re.IGNORECASE)

    def of(self, texts: Mapping[Path, str]) -> dict[Path, str]:
        """The texts with the tile renamed. Raises PackError or Refused."""
        renamed = {}
        for file, text in texts.items():
            node = read_text_cached(text, str(file), Mistakes())
            if isinstance(node, MapNode):
                # An alias gives the same place twice.
                text = with_fixes(text, {*self._in_names(node), *self._in_sentences(node)})
                for section in (section for section in _SECTIONS if self._old in node.map_at(section)):
                    text = with_key(text, (section, self._old), self._new, str(file))
            renamed[file] = text
        return renamed

    def _in_names(self, pack: MapNode) -> Iterator[Fix]:
        nodes: list[Node | None] = [pack.get("remove") if self._is_in_remove else None]
        for tiles in map(pack.map_at, _SECTIONS):
            nodes += [tiles.at(tile, field) for tile in tiles for field in FIELDS_THAT_NAME_A_TILE]
        tests = pack.map_at("tests")
        nodes += [part for test in tests for key, part in tests.map_at(test).items() if key != "note"]
        for text in (text for node in nodes if node is not None for text in _values_in(node)):
            mentions = (found for found in self._mention.finditer(text) if identifier(found[1]) == self._old)
            yield from (Fix(text.locate(*found.span(1)), self._new) for found in mentions)

    def _in_sentences(self, pack: MapNode) -> Iterator[Fix]:
        tags, tiles = (
            {name: name for name in each} for each in (self._vocabulary.tags, self._vocabulary.tiles)
        )
        stem = self._old.partition("_")[0][:-1]  # a plural may change the last letter
        for sentence in (text for text in _values_in(pack, _PROSE) if stem in identifier(text)):
            for word, start, end in _filter_words(sentence, self._vocabulary):
                if find(word, tags) is None and find(word, tiles) == self._old:
                    if tag := find(self._new, tags):
                        raise Refused(f'"{self._new}" would mean the tag or deck "{tag}" in "{sentence}"')
                    yield Fix(sentence.locate(start, end), self._new)


def _values_in(node: Node, left_out: tuple[str, ...] = ()) -> Iterator[LocatedText]:
    if isinstance(node, MapNode | list):
        inner = [node[key] for key in node if key not in left_out] if isinstance(node, MapNode) else node
        yield from (text for each in inner for text in _values_in(each, left_out))
    else:
        yield from texts_in(node)


def _filter_words(sentence: str, vocabulary: Vocabulary) -> list[tuple[str, int, int]]:
    """The words that stand where a tag or a tile's id can, each with its place."""
    lexemes = tokenize(sentence, vocabulary.compounds)
    for kind in _KINDS_OF_SENTENCE:
        with suppress(ParseError):
            words = [node.children[0] for node in parse(lexemes, kind, vocabulary).find_data("tagged")]
            return [
                (str(word), word.start_pos or 0, word.end_pos or 0)
                for word in words
                if isinstance(word, Token)
            ]
    return []
