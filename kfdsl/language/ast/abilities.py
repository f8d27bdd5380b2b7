"""Abilities: what a tile does for its owner without being used."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from lark import Token, Tree

from kfdsl.engine.state.table import Occasion
from kfdsl.language.ast.base import Binding, Construct, Effect, Expression, Phrase
from kfdsl.language.ast.expressions import Conditional, Number
from kfdsl.language.ast.goods import Kinds
from kfdsl.language.ast.measures import Total
from kfdsl.model.named_rules import RULES, Rule, RuleType
from kfdsl.support.spelling import listing, spoken

if TYPE_CHECKING:
    from kfdsl.language.parsing.ast_builder import Node, Reader

_FLAG_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_STAGES = {"=": 0, "+=": 1, "-=": 1, "*=": 2}


class Ability(Construct):
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Setting(Number):
    """A rule's value that is written as words."""

    words: str
    saying: str

    def text(self) -> str:
        return self.words

    def english(self) -> str:
        return self.saying


def read_rule_value(reader: Reader, rule: Rule, tree: Node) -> Expression:
    if rule.type is RuleType.NUMBER and tree.data != "kinds":
        value: Expression = reader.build(tree)
    else:
        value = _read_setting(reader, rule, tree)
    Total.forbid(reader, value, "a rule's value")
    return value


def _read_setting(reader: Reader, rule: Rule, tree: Node) -> Expression:
    first = tree.children[0] if tree.children else None
    if tree.data == "conditional":
        then, condition, otherwise = tree.children
        if isinstance(then, Tree) and isinstance(otherwise, Tree):
            sides = _read_setting(reader, rule, then), _read_setting(reader, rule, otherwise)
            return Conditional(sides[0], reader.build_all([condition])[0], sides[1])
    elif rule.type is RuleType.WORD and tree.data == "param" and isinstance(first, Token):
        if "true" in rule.words and first in _FLAG_WORDS:
            first = first.update(value=_FLAG_WORDS[first])
        word = reader.look_up(first, {word: word for word in rule.words}, f"a value of {rule.id}")
        return Setting(rule.words.index(word), word, spoken(word))
    elif rule.type is RuleType.KINDS and tree.data == "param" and first == "none":
        return Setting(0, "none", "none")
    elif rule.type is RuleType.KINDS and tree.data in ("param", "kinds"):
        kinds: Kinds = reader.build(Tree("kinds", tree.children, tree.meta))
        return Setting(kinds.mask, kinds.text(), f"those of {kinds.english()}")
    wanted = listing(rule.words, "or") or rule.type.value
    reader.refuse("unknown-value", f"this cannot be the value of {rule.id}", f"write {wanted}", tree)


@dataclass(frozen=True, slots=True)
class RuleChange(Ability):
    """Changes a named rule for the owner. Of several changes, `=` comes first, then `+=` and `-=`, then `*=`.

    Example: rule transport.factor *= 2
    """

    reads_trees = True

    rule: Rule
    sign: str
    value: Expression

    @classmethod
    def read(cls, reader: Reader, name: Token, sign: Token, value: Node) -> RuleChange:
        rule = reader.look_up(name, RULES, "rule")
        if sign != "=" and rule.type is not RuleType.NUMBER:
            reader.refuse("unknown-value", f"{rule.id} is not a number", 'set it with "="', sign, "=")
        return cls(rule, str(sign), read_rule_value(reader, rule, value))

    @property
    def stage(self) -> int:
        return _STAGES[self.sign]

    def applied(self, value: int, operand: int) -> int:
        return {"=": operand, "+=": value + operand, "-=": value - operand, "*=": value * operand}[self.sign]

    def text(self) -> str:
        return f"rule {self.rule.id} {self.sign} {self.value.text()}"

    def english(self) -> str:
        if self.sign == "=":
            return f"for you, {self.rule.english(self.value.english(), self.value.constant)}"
        verb = {"+=": "raised", "-=": "lowered", "*=": "multiplied"}[self.sign]
        meaning = self.rule.meaning.removeprefix("the factor on " if self.sign == "*=" else "")
        return f"for you, {meaning} is {verb} by {self.value.english_in(Binding.SUM)}"


class When(StrEnum):
    PAYING = "paying"
    UPGRADING = "upgrading"
    SCORING = "scoring"


@dataclass(frozen=True, slots=True)
class StandIn(Ability):
    """Lets one piece be used as another when `paying` a price, `upgrading` or `scoring`. If A counts as B
    and B as C, that does not make A count as C.

    Example: gold counts as any resource when upgrading or scoring
    """

    piece: Kinds
    meant: Kinds
    whens: tuple[When, ...]

    @classmethod
    def read(cls, reader: Reader, piece: Kinds, meant: Kinds, *words: Token) -> StandIn:
        named = {
            reader.look_up(word, {when.value: when for when in When}, "a time to stand in") for word in words
        }
        if piece.kinds == (reader.vocabulary.pieces.marker,) and named != {When.SCORING}:
            reader.refuse(
                "wrong-goods", "the marker cannot be spent", 'let it stand in only "when scoring"', piece
            )
        return cls(piece, meant, tuple(when for when in When if when in named))

    def text(self) -> str:
        piece, meant = (
            "any " * kinds.name.is_family + kinds.text(False) for kinds in (self.piece, self.meant)
        )
        return f"{piece} counts as {meant} when {' or '.join(self.whens)}"

    def english(self) -> str:
        piece, meant = (
            "any " * kinds.name.is_family + kinds.name.noun + kinds.exceptions
            for kinds in (self.piece, self.meant)
        )
        meant = meant.replace("any", "any other", piece == meant)
        return f"{piece} stands in for {meant} when {listing(self.whens, 'or')}"


class OccasionWords(Phrase):
    @classmethod
    def read(cls, reader: Reader, *words: Token) -> Occasion:
        return Occasion(" ".join(words))


_OCCASIONS = {
    Occasion.WIN: "when you get {}",
    Occasion.USE: "whenever you use {}",
    Occasion.RIVAL_USE: "whenever a rival uses {}",
    Occasion.UPGRADE: "when you upgrade {}",
    Occasion.TAKE_BOAT: "whenever you take a boat or its cargo",
    Occasion.PRODUCE: "whenever you produce {}",
    Occasion.OUTBID: "whenever you are outbid",
    Occasion.SEASON_START: "at the start of each season",
    Occasion.SEASON_END: "at the end of each season",
}


@dataclass(frozen=True, slots=True)
class Trigger(Ability):
    """The owner carries out the effect, once per event, when what caused it has finished. `win`, `use`,
    `rival use` and `upgrade` concern this tile (in a pack's own abilities, any tile of the player's). `take
    boat`, `produce iron` and `outbid` concern the owner. `season start` comes just before the turns, and
    `season end` after the last step. What a trigger does fires no trigger.

    Example: on take boat do produce 2 random workers
    """

    occasion: Occasion
    kinds: Kinds | None
    effect: Effect
    on_tile: bool

    @classmethod
    def read(cls, reader: Reader, occasion: Occasion, kinds: Kinds | None, effect: Effect) -> Trigger:
        if kinds and occasion is not Occasion.PRODUCE:
            reader.refuse("unexpected-word", f'"on {occasion}" names no piece', "leave this out", kinds, "")
        return cls(occasion, kinds, effect, reader.on_tile)

    def text(self) -> str:
        return f"on {self.occasion}{f' {self.kinds.text()}' if self.kinds else ''} do {self.effect.text()}"

    def english(self) -> str:
        if self.occasion is Occasion.PRODUCE:
            what = self.kinds.english() if self.kinds else "anything"
        else:
            what = (
                "this tile"
                if self.on_tile
                else "a tile"
                if self.occasion is Occasion.WIN
                else "a tile of yours"
            )
        return f"{_OCCASIONS[self.occasion].format(what)}, {self.effect.english()}"
