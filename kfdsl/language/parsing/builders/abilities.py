"""Builds abilities, and the values of named rules."""

from lark import Token, Tree

from kfdsl.language.ast.abilities import Occasion, RuleChange, StandIn, Trigger, When
from kfdsl.language.ast.expressions import Conditional, RuleWord
from kfdsl.language.ast.goods import Kinds
from kfdsl.language.ast.unions import Effect, Expression
from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.ast_builder import Builder, FromTrees, Node, Reader
from kfdsl.language.parsing.builders.expressions import forbid_totals
from kfdsl.model.named_rules import RULES, Rule, RuleType
from kfdsl.support.spelling import listing

_FLAG_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def rule_value(reader: Reader, rule: Rule, tree: Node) -> Expression:
    if rule.type is RuleType.NUMBER and tree.data != "kinds":
        value: Expression = reader.build(tree)
    else:
        value = _rule_word(reader, rule, tree)
    forbid_totals(reader, value, "a rule's value")
    return value


def _rule_word(reader: Reader, rule: Rule, tree: Node) -> Expression:
    """The parser takes a word for a param, as it does not know the rule."""
    first = tree.children[0] if tree.children else None
    if tree.data == "conditional":
        then, condition, otherwise = tree.children
        if isinstance(then, Tree) and isinstance(otherwise, Tree):
            sides = _rule_word(reader, rule, then), _rule_word(reader, rule, otherwise)
            return Conditional(sides[0], reader.build_all([condition])[0], sides[1])
    elif rule.type is RuleType.WORD and tree.data == "param" and isinstance(first, Token):
        if "true" in rule.words and first in _FLAG_WORDS:
            first = first.update(value=_FLAG_WORDS[first])
        word = reader.look_up(first, {word: word for word in rule.words}, f"a value of {rule.id}")
        return RuleWord(rule.words.index(word), word)
    elif rule.type is RuleType.KINDS and tree.data == "param" and first == "none":
        return RuleWord(0, "none")
    elif rule.type is RuleType.KINDS and tree.data in ("param", "kinds"):
        kinds: Kinds = reader.build(Tree("kinds", tree.children, tree.meta))
        return RuleWord(kinds.mask, canonical(kinds), kinds)
    wanted = listing(rule.words, "or") or rule.type.value
    reader.refuse("unknown-value", f"this cannot be the value of {rule.id}", f"write {wanted}", tree)


def _rule_change(reader: Reader, name: Token, sign: Token, value: Node) -> RuleChange:
    rule = reader.look_up(name, RULES, "rule")
    if sign != "=" and rule.type is not RuleType.NUMBER:
        reader.refuse("unknown-value", f"{rule.id} is not a number", 'set it with "="', sign, "=")
    return RuleChange(rule, str(sign), rule_value(reader, rule, value))


def _stand_in(reader: Reader, piece: Kinds, meant: Kinds, *words: Token) -> StandIn:
    whens = {when.value: when for when in When}
    named = {reader.look_up(word, whens, "a time to stand in") for word in words}
    if piece.kinds == (reader.vocabulary.pieces.marker,) and named != {When.SCORING}:
        help = 'let it stand in only "when scoring"'
        reader.refuse("wrong-goods", "the marker cannot be spent", help, piece)
    return StandIn(piece, meant, tuple(when for when in When if when in named))


def _trigger(reader: Reader, occasion: Occasion, kinds: Kinds | None, effect: Effect) -> Trigger:
    if kinds and occasion is not Occasion.PRODUCE:
        reader.refuse("unexpected-word", f'"on {occasion}" names no piece', "leave this out", kinds, "")
    return Trigger(occasion, kinds, effect, reader.on_tile)


BUILDERS: dict[str, Builder] = {
    "rule_change": FromTrees(_rule_change),
    "stand_in": _stand_in,
    "occasion_words": lambda reader, *words: Occasion(" ".join(words)),
    "trigger": _trigger,
}
