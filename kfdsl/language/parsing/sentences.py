"""The way into the language: one sentence in, one object or some diagnostics out."""

from __future__ import annotations

# Importing a construct is what teaches it to the reader.
from kfdsl.language.ast import (
    actors,  # noqa: F401
    exchanges,  # noqa: F401
    measures,  # noqa: F401
    scores,  # noqa: F401
    steps,  # noqa: F401
    village_effects,  # noqa: F401
)
from kfdsl.language.ast.abilities import Ability, read_rule_value
from kfdsl.language.ast.base import Effect, Expression, Score, Step
from kfdsl.language.ast.goods import Bundle, Purpose
from kfdsl.language.parsing import chains  # noqa: F401
from kfdsl.language.parsing.ast_builder import Builder, Built, Node, Reader
from kfdsl.language.parsing.syntax_errors import disguised_keyword
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.model.named_rules import Rule
from kfdsl.support.diagnostics import Diagnostic, Written


class Sentences:
    """Compiles the sentences of one pack.

    Each method gives None for a sentence with a mistake, and adds to `diagnostics`. `on_tile` says whether
    the sentence belongs to a tile, and so may speak of `here`.
    """

    def __init__(self, vocabulary: Vocabulary, diagnostics: list[Diagnostic]) -> None:
        self.vocabulary = vocabulary
        self.diagnostics = diagnostics

    def use(self, text: Written) -> Effect | None:
        return self._read(text, True, "effect", Effect)

    def score(self, text: Written, on_tile: bool = True) -> Score | None:
        return self._read(text, on_tile, "score", Score)

    def ability(self, text: Written, on_tile: bool = True) -> Ability | None:
        return self._read(text, on_tile, "ability", Ability)

    def step(self, text: Written) -> Step | None:
        return self._read(text, False, "step", Step)

    def tiebreak(self, text: Written) -> Expression | None:
        return self._read(text, False, "expression", Expression)

    def cost(self, text: Written) -> Bundle | None:
        return self._goods(text, Purpose.COST)

    def cargo(self, text: Written) -> Bundle | None:
        return self._goods(text, Purpose.CARGO)

    def rule_value(self, rule: Rule, text: Written, on_tile: bool) -> Expression | None:
        def build(reader: Reader, tree: Node) -> Expression:
            value = read_rule_value(reader, rule, tree)
            if (value.constant or 0) < 0:
                reader.refuse("out-of-range", f"{rule.id} cannot be negative", "write 0 or more")
            return value

        return self._read(text, on_tile, "rule_value", Expression, build)

    def _goods(self, text: Written, purpose: Purpose) -> Bundle | None:
        return self._read(
            text, True, "bundle", Bundle, lambda reader, tree: reader.build(tree).checked(reader, purpose)
        )

    def _read(
        self, text: Written, on_tile: bool, start: str, kind: type[Built], build: Builder = Reader.build
    ) -> Built | None:
        def attempt(sentence: Written, found: list[Diagnostic]) -> Built | None:
            return Reader(sentence, self.vocabulary, on_tile, found).read(start, kind, build)

        mistakes: list[Diagnostic] = []
        built = attempt(text, mistakes)
        if len(mistakes) > 1 or (mistakes and not mistakes[0].fix):
            slip = disguised_keyword(text, self.vocabulary, lambda mended: attempt(mended, []) is not None)
            mistakes = [slip] if slip else mistakes
        self.diagnostics.extend(mistakes)
        return built
