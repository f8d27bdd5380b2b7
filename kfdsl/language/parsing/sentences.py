"""The way into the language: one sentence in, one object or some diagnostics out."""

from collections.abc import Callable
from typing import Any

from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.goods import Bundle, Purpose
from kfdsl.language.ast.unions import Ability, Effect, Expression, Score, Step, TileFilter
from kfdsl.language.parsing.ast_builder import Node, Reader
from kfdsl.language.parsing.builders import BUILDERS
from kfdsl.language.parsing.builders.abilities import rule_value
from kfdsl.language.parsing.builders.goods import checked
from kfdsl.language.parsing.diagnosis import diagnose
from kfdsl.language.parsing.placement import check_placement
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.model.named_rules import Rule, named_number
from kfdsl.support.diagnostics import Diagnostic, LocatedText


class Sentences:
    """Compiles the sentences of one pack.

    Each method gives None for a sentence with a mistake, and adds to `diagnostics`. `on_tile` says whether
    the sentence belongs to a tile, and so may speak of `here`.
    """

    def __init__(self, vocabulary: Vocabulary, diagnostics: list[Diagnostic]) -> None:
        self.vocabulary = vocabulary
        self.diagnostics = diagnostics

    def use(self, text: LocatedText) -> Effect | None:
        return self._read(text, True, "effect")

    def score(self, text: LocatedText, on_tile: bool = True) -> Score | None:
        return self._read(text, on_tile, "score")

    def ability(self, text: LocatedText, on_tile: bool = True) -> Ability | None:
        return self._read(text, on_tile, "ability")

    def step(self, text: LocatedText) -> Step | None:
        return self._read(text, False, "step")

    def tiebreak(self, text: LocatedText) -> Expression | None:
        return self._read(text, False, "expression")

    def goal(self, text: LocatedText) -> Expression | None:
        return self.tiebreak(text)

    def number(self, text: LocatedText, on_tile: bool = True) -> Expression | None:
        """The value of any named number."""
        return self.rule_value(named_number(0, "a number"), text, on_tile)

    def fits(self, text: LocatedText) -> TileFilter | None:
        return self._read(text, False, "tile_filter")

    def cost(self, text: LocatedText) -> Bundle | None:
        return self._goods(text, Purpose.COST)

    def cargo(self, text: LocatedText) -> Bundle | None:
        return self._goods(text, Purpose.CARGO)

    def rule_value(self, rule: Rule, text: LocatedText, on_tile: bool) -> Expression | None:
        def build(reader: Reader, tree: Node) -> Expression:
            value = rule_value(reader, rule, tree)
            if (value.constant or 0) < 0:
                reader.refuse("out-of-range", f"{rule.id} cannot be negative", "write 0 or more")
            return value

        return self._read(text, on_tile, "rule_value", build)

    def _goods(self, text: LocatedText, purpose: Purpose) -> Bundle | None:
        return self._read(
            text, True, "bundle", lambda reader, tree: checked(reader, reader.build(tree), purpose)
        )

    def _read(
        self,
        text: LocatedText,
        on_tile: bool,
        start: str,
        build: Callable[[Reader, Node], Any] = Reader.build,
    ) -> Any | None:
        def placed(reader: Reader, tree: Node) -> Construct:
            built: Construct = build(reader, tree)
            check_placement(reader, built)
            return built

        def attempt(sentence: LocatedText, found: list[Diagnostic]) -> Construct | None:
            return Reader(sentence, self.vocabulary, on_tile, BUILDERS, found).read(start, placed)

        mistakes: list[Diagnostic] = []
        built = attempt(text, mistakes)
        self.diagnostics.extend(diagnose(text, mistakes, self.vocabulary, attempt))
        return built
