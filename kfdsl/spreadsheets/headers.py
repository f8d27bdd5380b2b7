"""What a header can mean: a key of a tile, or a side and a key in the words of headers.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from kfdsl.spreadsheets.columns import Column, columns_of, map_entry
from kfdsl.support.diagnostics import Diagnostic, PackError, Span
from kfdsl.support.spelling import identifier, listing
from kfdsl.yamlio.nodes import MapNode

IGNORE = "ignore"
_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_SIDES = {phrase: side for side, phrases in _WORDS["sides"].items() for phrase in phrases}
_SIDE = re.compile(rf"\b(?:{'|'.join(sorted(_SIDES, key=len, reverse=True))})\b")
_FILLER, _BOOKKEEPING = (set(_WORDS[kind].split()) for kind in ("filler", "bookkeeping"))
_NAMES = {key: set(words["names"].split()) for key, words in _WORDS["keys"].items()}
_ALLOWED = {key: {*_NAMES[key], *_WORDS["keys"][key].get("with", "").split(), *_FILLER} for key in _NAMES}
_REMARKS = _NAMES["note"] - _NAMES["use"]
_KEY_WORDS = set().union(*_NAMES.values()) - _FILLER - _REMARKS
_WORDS_OF_A_LABEL = 3


def words_of(text: str) -> tuple[str, ...]:
    """The words that a text starts with, in lower case and in the singular. UpgradeCost is two."""
    spaced = re.sub("(?<=[a-z]{2})(?=[A-Z][a-zA-Z])", " ", unicodedata.normalize("NFKC", text[:200]))
    words = re.findall(r"[^\W\d_]+|\d+|[#+]", spaced.lower())
    return tuple(re.sub("(?<=.[^su])s$", "", re.sub("ies$", "y", word)) for word in words)


class Headers:
    """The headers of a pack's tiles. `answers` are what the user says of columns, by header or by letter."""

    def __init__(self, content: MapNode, answers: Mapping[str, str]) -> None:
        tiles, self._decks = content.map_at("tiles"), content.map_at("decks")
        self.columns = {each.header: each for each in columns_of(map(tiles.map_at, tiles))}
        self._by_words = {frozenset(words_of(key)): key for key in self.columns}
        names = (name for kind in ("pieces", "families", "decks") for name in content.map_at(kind))
        self._game_words = _KEY_WORDS.union(*map(words_of, [*names, *self.columns])) - _FILLER
        self._answers = {words_of(name): self._answered(key) for name, key in answers.items()}
        self.unused_answers = {words_of(name): name for name in answers}
        self.meanings = cache(self._meanings)

    def column(self, key: str) -> Column:
        return map_entry(key) or self.columns[key]

    def own_key(self, header: str) -> str | None:
        """The key that a header spells, in any letter case and with any punctuation."""
        entry = map_entry(header)
        return entry.header if entry else self._by_words.get(frozenset(words_of(header)))

    def _meanings(self, header: str) -> list[str]:
        answer = self._answers.get(words_of(header), IGNORE)
        return self._keys_of(header) if answer == IGNORE else [answer]

    def _keys_of(self, header: str) -> list[str]:
        """Every key that a header can stand for."""
        text, own = " ".join(words_of(header)), self.own_key(header)
        sides, words = {_SIDES[each] for each in _SIDE.findall(text)}, set(_SIDE.sub("", text).split())
        keys = [key for key in _NAMES if words & _NAMES[key] and words <= _ALLOWED[key]]
        if self.is_a_side(header):
            keys = ["cost"] * ("upgraded" in sides) + ["use", "score", "ability"]
        if "upgraded" in sides:
            keys = [f"upgraded.{key}" for key in keys if len(sides) == 1]
        return [own] if own and own not in keys else [key for key in keys if key in self.columns]

    def nearest(self, header: str) -> list[str]:
        """The keys of a header once its misspelt words are mended."""
        known = {*self._game_words, *_SIDES}
        mended = ([*get_close_matches(word, known, cutoff=0.8), word][0] for word in words_of(header))
        return self._keys_of(" ".join(mended))

    def is_a_side(self, header: str) -> bool:
        text = " ".join(words_of(header))
        return bool(_SIDE.search(text)) and set(_SIDE.sub("", text).split()) <= _FILLER

    def is_for_names(self, header: str) -> bool:
        return self.meanings(header) in (["id"], ["name"])

    def answer(self, names: Sequence[str]) -> str | None:
        """What the user says of the column that has these names."""
        said = [words for words in map(words_of, names) if words and words in self._answers]
        for words in said:
            self.unused_answers.pop(words, None)
        return self._answers[said[-1]] if said else None

    def _answered(self, said: str) -> str:
        keys = [own] if (own := self.own_key(said)) else self._keys_of(said)
        if len(keys) == 1 or identifier(said) == IGNORE:
            return keys[0] if keys else IGNORE
        help = f"write {listing([*(keys or self.nearest(said) or self.columns), IGNORE], 'or')}"
        raise PackError([Diagnostic("unknown-key", f'"{said}" is no key of a tile', Span("--column"), help)])

    def deck_holds(self, name: str) -> str | None:
        """What the pack's deck of this name holds, if it has such a deck."""
        deck = identifier(name)
        return str(self._decks.at(deck, "holds") or "tiles") if deck in self._decks else None

    def looks_like_content(self, header: str, cells: list[str]) -> bool:
        """Whether a column may be about the game. It is not if it holds remarks, or labels such as "Ann"."""
        words = set(words_of(header))
        if words & (_BOOKKEEPING | _REMARKS) and not words & _KEY_WORDS:
            return False
        return bool(self.nearest(header)) or any(
            len(text) > _WORDS_OF_A_LABEL or any(each.isdigit() or each in self._game_words for each in text)
            for text in map(words_of, (header, *cells))
        )
