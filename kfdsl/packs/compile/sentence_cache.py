"""The sentences of one pack, each compiled once, and shared with the packs that declare the same names."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

import lark

from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.tile_filters import IsTile
from kfdsl.language.ast.unions import Expression
from kfdsl.language.parsing.ast_builder import LONGEST_SENTENCE
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.model.named_rules import RULES, Rule
from kfdsl.packs.merge.patching import unknown_rule
from kfdsl.support import disk_cache
from kfdsl.support.diagnostics import Diagnostic, LocatedText
from kfdsl.support.shipped import is_shipped
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes

if TYPE_CHECKING:
    from kfdsl.wording.readings import EverydayReader

T = TypeVar("T", bound=Construct)
_Key = tuple[object, ...]  # how a sentence is read, its text, and where it stands
_MOST_SHARED = 10_000
_MOST_REWORDED = 20_000  # letters in one run; --fix goes round, and so reaches the rest
_EVERYDAY = (Sentences.use, Sentences.score, Sentences.ability, Sentences.cost)  # these take everyday wording


def says_none(text: LocatedText) -> bool:
    return text.lower() == "none"


@lru_cache(maxsize=32)
def _shared_sentences(vocabulary: str) -> dict[_Key, Any]:
    """The sound sentences that were compiled with a vocabulary, given as its repr. Constructs are frozen."""
    return disk_cache.recall("sentences", lark.__version__, vocabulary) or {}


class SentenceCache:
    def __init__(self, vocabulary: Vocabulary, mistakes: Mistakes) -> None:
        self._found: list[Diagnostic] = []
        self._sentences = Sentences(vocabulary, self._found)
        self._mistakes = mistakes
        self._compiled: dict[_Key, Any] = {}
        # Adding a tile is the commonest edit, and it changes no sentence that names no tile.
        self._vocabulary = repr(replace(vocabulary, tiles=()))
        self._tiles = set(vocabulary.tiles)
        self._shared = _shared_sentences(self._vocabulary)
        self._shared_before = set(self._shared)
        self._shipped: list[_Key] = []
        self._letters = 0
        self._letters_to_reword = _MOST_REWORDED

    def keep_shipped(self) -> None:
        """Leave the sentences of the shipped packs on disk, so the next process need not compile them."""
        shipped = {key: self._shared[key] for key in self._shipped if key in self._shared}
        if not shipped.keys() <= self._shared_before:
            disk_cache.keep(shipped, "sentences", lark.__version__, self._vocabulary)

    def refuse_too_many(self, texts: Iterable[LocatedText]) -> None:
        """Give up before the slow work of compiling them, if these sentences alone are past the limit."""
        letters = 0
        for text in dict.fromkeys(texts):
            letters += 0 if says_none(text) else len(text)
            self._keep_to_the_limit(letters, text)

    def one(
        self, read: Callable[..., T | None], text: LocatedText, *options: object, is_upgraded: bool = False
    ) -> T | None:
        """What a method of `Sentences` makes of the text."""

        def compile() -> T | None:
            sentence = read(self._sentences, text, *options)
            if (
                self._found
                and read in _EVERYDAY
                and len(text) <= min(LONGEST_SENTENCE, self._letters_to_reword)
            ):
                from kfdsl.wording.advice import advised

                self._letters_to_reword -= len(text)
                field, on_tile = read.__name__, all(options)
                self._found[:] = advised(self._everyday, field, text, on_tile, self._found, is_upgraded)
            return sentence

        return self._once((read, str(text), *options), text, compile)

    @cached_property
    def _everyday(self) -> "EverydayReader":
        from kfdsl.wording.readings import reader_of

        return reader_of(self._sentences.vocabulary)

    def several(
        self, read: Callable[..., T | None], texts: Sequence[LocatedText], is_upgraded: bool = False
    ) -> tuple[T, ...]:
        compiled = (self.one(read, text, is_upgraded=is_upgraded) for text in texts if not says_none(text))
        return tuple(sentence for sentence in compiled if sentence is not None)

    def rules(
        self, written: Mapping[LocatedText, LocatedText | None], on_tile: bool
    ) -> dict[int, Expression]:
        values = {}
        for name, text in written.items():
            if name not in RULES:
                self._mistakes.append(unknown_rule(name))
            elif text is not None and (value := self._rule_value(RULES[name], text, on_tile)) is not None:
                values[RULES[name].index] = value
        return values

    def numbers(
        self, written: Mapping[LocatedText, LocatedText | None], on_tile: bool
    ) -> dict[Rule, Expression]:
        """Compile named numbers. A name that is not in the vocabulary was refused where it was declared."""
        named = self._sentences.vocabulary.numbers
        texts = {named[name]: text for name, text in written.items() if name in named and text is not None}
        values = {rule: self._rule_value(rule, text, on_tile) for rule, text in texts.items()}
        return {rule: value for rule, value in values.items() if value is not None}

    def _rule_value(self, rule: Rule, text: LocatedText, on_tile: bool) -> Expression | None:
        return self._once(
            (rule, str(text), on_tile), text, lambda: self._sentences.rule_value(rule, text, on_tile)
        )

    def _keep_to_the_limit(self, letters: int, last: LocatedText) -> None:
        if letters > limits.SENTENCE_LETTERS:
            message = f"the sentences have more letters than the limit of {limits.SENTENCE_LETTERS:,}"
            self._mistakes.give_up(limits.too_large(message, last.span))

    def _once(self, key: _Key, text: LocatedText, compile: Callable[[], T | None]) -> T | None:
        shipped = is_shipped(text.span.file)
        key = (*key, shipped)  # a shipped sentence may name a family that the pack lacks
        if key in self._compiled:
            known: T = self._compiled[key]
            return known
        self._letters += len(text)
        self._keep_to_the_limit(self._letters, text)
        may_name_a_tile = not self._tiles.isdisjoint(re.findall(r"\w+", text.lower()))
        sentence: T | None = (
            compile() if may_name_a_tile else self._shared.get(key) or self._share(key, compile())
        )
        if shipped:
            self._shipped.append(key)
        if not self._found:
            self._compiled[key] = sentence
        self._mistakes.extend(self._found)
        self._found.clear()
        return sentence

    def _share(self, key: _Key, sentence: T | None) -> T | None:
        if sentence and not self._found and not any(isinstance(part, IsTile) for part in sentence.walk()):
            if len(self._shared) >= _MOST_SHARED:
                self._shared.clear()
            self._shared[key] = sentence
        return sentence
