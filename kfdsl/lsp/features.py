"""What the editor asks about a cursor: what can come here, what this means, and where it is declared."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from kfdsl.language.ast.unions import AnyConstruct, TileFilter
from kfdsl.language.parsing.completion import Candidate, complete
from kfdsl.language.parsing.lexer import tokenize
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.language.vocabulary import find
from kfdsl.lsp.cursor import YamlCursor
from kfdsl.lsp.key_paths import (
    SentenceField,
    field_keys,
    form_under,
    keys_under,
    list_at,
    names_under,
    sentence_under,
)
from kfdsl.model.named_rules import RULES
from kfdsl.packs.files import PackFiles
from kfdsl.packs.list_keys import MEANINGS, position_of
from kfdsl.packs.load import Pack
from kfdsl.support.diagnostics import LocatedText, Span
from kfdsl.support.spelling import identifier, listing
from kfdsl.text.english import english
from kfdsl.text.numbers import tiles as tiles_passing
from kfdsl.text.rules import rule_english
from kfdsl.text.tiles import describe, facts, sort_remark
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import plain
from kfdsl.yamlio.writing import one_line

_IN_SENTENCES = ("params", "numbers", "pieces", "families", "routines", "decks", "seasons")
_SECTION_OF_KEYS = {"change": "tiles", "cargo": "seasons"}


@dataclass(frozen=True, slots=True)
class Completions:
    """Suggestions. The chosen one, plus `ending`, replaces `before` and `after` letters at the cursor."""

    before: int
    after: int
    suggestions: list[Candidate]
    ending: str = ""


def offer(cursor: YamlCursor, pack: Pack) -> Completions:
    text, at = cursor.text, cursor.offset
    if not cursor.is_in_key and (sentence_field := sentence_under(cursor.keys)):
        found = complete(sentence_field.field, text, at, pack.vocabulary, sentence_field.on_tile)
        return Completions(at - found.start, found.end - at, list(found.suggestions))
    if cursor.is_in_key and list_at(cursor.keys):  # such a key has several words
        positions = [
            key for key in keys_under(cursor.keys, pack) if key.text.lower().startswith(text[:at].lower())
        ]
        return Completions(at, len(text) - at, positions)
    start, end = _word_around(text, at)
    keys = keys_under(cursor.keys, pack) if cursor.is_in_key or cursor.is_own_line else []
    names = [] if cursor.is_in_key else names_under(cursor.keys, pack)
    keys = [] if names and list_at(cursor.keys) else keys
    fitting = keys or names
    typed = identifier(text[start:at])
    suggestions = [each for each in fitting if each.text.startswith(typed)]
    return Completions(at - start, end - at, suggestions, ": " if keys and not cursor.is_in_key else "")


def meaning(cursor: YamlCursor, pack: Pack) -> str:
    """The plain text of a hover, which is empty if there is nothing to say."""
    return "\n\n".join(filter(None, _paragraphs(cursor, pack)))


def declaration(cursor: YamlCursor, pack: Pack, file: Path) -> Span | None:
    if cursor.keys == ("extends",):
        pack_files = PackFiles({}, Mistakes())
        parent = pack_files.find(cursor.text.strip(), file.parent)
        return Span(str(pack_files.files_of(parent)[0])) if parent else None
    if address := _thing(cursor, pack):
        return pack.provenance[address]
    # A deck, a tag or a named number needs no declaration: the first tile that has it will do.
    word, tiles = _word(cursor, pack), pack.content.map_at("tiles")
    for tile in map(tiles.map_at, tiles):
        for numbers in (tile.map_at("numbers"), tile.map_at("upgraded", "numbers")):
            if numbers.has(word):
                return numbers.written[word].span
        for key in filter(tile.has, ("deck", "tags")):
            if word in re.findall(r"\w+", str(plain(tile[key]))):
                return tile[key].span
    return None


def _paragraphs(cursor: YamlCursor, pack: Pack) -> Iterator[str]:
    word = _word(cursor, pack)
    if cursor.is_in_key and form_under(cursor.keys):
        yield from (
            each.meaning for each in keys_under(cursor.keys, pack) if each.text == identifier(cursor.text)
        )
    if cursor.is_in_key and list_at(cursor.keys) and (position := position_of(cursor.text)):
        yield MEANINGS[position]
    if not cursor.is_in_key and (sentence_field := sentence_under(cursor.keys)):
        yield _english(sentence_field, cursor.text, pack)
    if rule := RULES.get(word):
        yield f"{rule.id}: {rule.meaning}. It takes {listing(rule.words, 'or') or rule.type.value}."
    if address := _thing(cursor, pack):
        yield _about(address, pack)
    if "allow" in field_keys(cursor.keys)[-1:]:
        yield from (each.meaning for each in names_under(cursor.keys, pack) if each.text in cursor.text)


def _english(sentence_field: SentenceField, text: str, pack: Pack) -> str:
    sentences, written = Sentences(pack.vocabulary, []), LocatedText.typed(text.strip())
    if rule := RULES.get(sentence_field.field):
        value = sentences.rule_value(rule, written, sentence_field.on_tile)
        return _as_sentence(rule_english(rule, value)) if value else ""
    read: Callable[..., AnyConstruct | None] = getattr(sentences, sentence_field.field)
    sentence = (
        read(written, sentence_field.on_tile)
        if sentence_field.field in ("score", "ability", "number")
        else read(written)
    )
    if isinstance(sentence, TileFilter):
        return _as_sentence(tiles_passing(sentence).many)
    return _as_sentence(english(sentence)) if sentence else ""


def _as_sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def _about(address: tuple[str, str], pack: Pack) -> str:
    (section, id), rules = address, pack.ruleset
    if section != "tiles" or rules is None:
        return f"{id}: {one_line(plain(pack.content.map_at(section)[id]))}"
    tile = rules.tiles[rules.tile_ids[id]]
    return "\n".join(
        [tile.name + sort_remark(tile), *map(str, (*facts(rules, tile), *describe(rules, tile)))]
    )


def _thing(cursor: YamlCursor, pack: Pack) -> tuple[str, str] | None:
    """The section and the id of what the word at the cursor names."""
    sections = _sections_named(cursor, pack)
    for word in (identifier(cursor.text), _word(cursor, pack)):
        for section in sections:
            mapping = pack.content.map_at(section)
            if id := find(word, {id: id for id in mapping if mapping.has(id)}):
                return section, id
    return None


def _sections_named(cursor: YamlCursor, pack: Pack) -> tuple[str, ...]:
    """The sections whose ids can stand at the cursor. If several have the same id, the first wins."""
    last = cursor.keys[-1] if cursor.keys else ""
    if cursor.is_in_key:
        return () if form_under(cursor.keys) else (_SECTION_OF_KEYS.get(last, last),)
    if sentence_under(cursor.keys):
        # A tile's id is a name only in a filter, and a tag of the same name comes first.
        in_filter = last == "fits" or re.search(r"\b(where|preferring|has)\b", cursor.text[: cursor.offset])
        is_tag = find(_word(cursor, pack), dict.fromkeys(pack.vocabulary.tags, True))
        return (*_IN_SENTENCES, "tiles") if in_filter and not is_tag else _IN_SENTENCES
    if last in ("season", "season_order"):
        return ("seasons",)
    return ("tiles", *_IN_SENTENCES) if names_under(cursor.keys, pack) else ()


def _word(cursor: YamlCursor, pack: Pack) -> str:
    """The word at the cursor. Words that spell a name together, as "Key mine" does, count as one."""
    compounds = {*pack.vocabulary.compounds, *(id for id in pack.content.map_at("tiles") if "_" in id)}
    words = tokenize(cursor.text, compounds)
    return next((word.text for word in words if word.is_name and word.start <= cursor.offset <= word.end), "")


def _word_around(text: str, at: int) -> tuple[int, int]:
    words = (word.span() for word in re.finditer(r"[\w.-]+", text))
    return next(((start, end) for start, end in words if start <= at <= end), (at, at))
