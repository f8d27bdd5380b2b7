"""Builds abilities, and the values of named rules."""

from math import inf
from pathlib import Path
from typing import Any

from lark import Token, Tree

from kfdsl.language.ast.abilities import Action, Occasion, RuleChange, StandIn, Timing, Trigger, When
from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.control import Or, Then
from kfdsl.language.ast.expressions import Conditional, Number, RuleWord
from kfdsl.language.ast.footprint import GoodsAt
from kfdsl.language.ast.goods import Kinds
from kfdsl.language.ast.items import Obtain
from kfdsl.language.ast.measures import NamedNumber, VisiblePoints
from kfdsl.language.ast.unions import Effect, Expression, TileFilter
from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.ast_builder import Builder, FromTrees, Node, Reader
from kfdsl.language.parsing.builders.expressions import forbid_totals
from kfdsl.language.vocabulary import find
from kfdsl.model.named_rules import RULES, SCORE_FACTOR, SCORE_MAX, Rule, RuleType
from kfdsl.model.sorts import Sort
from kfdsl.support.shipped import PACKS
from kfdsl.support.spelling import OTHER_TRUTHS, listing


def rule_value(reader: Reader, rule: Rule, tree: Node) -> Expression:
    if rule.type is RuleType.NUMBER and tree.data != "kinds":
        value: Expression = reader.build(tree)
    else:
        value = _rule_word(reader, rule, tree)
    forbid_totals(reader, value, "a rule's value")
    if named := next((part for part in value.walk() if isinstance(part, NamedNumber)), None):
        message = "a named number cannot be part of a rule's value, or of another named number"
        reader.refuse("circular-total", message, "use a param instead", named)
    if rule.index in (SCORE_FACTOR, SCORE_MAX):
        for points in (part for part in value.walk() if isinstance(part, VisiblePoints)):
            message = f"a player's points depend on {rule.id}, so they cannot be part of it"
            reader.refuse("circular-total", message, "count tiles instead", points)
    return value


def _rule_word(reader: Reader, rule: Rule, tree: Node) -> Expression:
    """The value of a rule that is no number. The parser took its word for a param."""
    first = tree.children[0] if tree.children else None
    if tree.data == "conditional":
        then, condition, otherwise = tree.children
        if isinstance(then, Tree) and isinstance(otherwise, Tree):
            sides = _rule_word(reader, rule, then), _rule_word(reader, rule, otherwise)
            return Conditional(sides[0], reader.build_all([condition])[0], sides[1])
    elif rule.type is RuleType.WORD and tree.data == "param" and isinstance(first, Token):
        if "true" in rule.words and first in OTHER_TRUTHS:
            first = first.update(value=OTHER_TRUTHS[first])
        word = reader.look_up(first, {word: word for word in rule.words}, f"a value of {rule.id}")
        return RuleWord(rule.words.index(word), word)
    elif rule.type is RuleType.KINDS and tree.data == "param" and first == "none":
        return RuleWord(0, "none")
    elif rule.type is RuleType.KINDS and tree.data in ("param", "kinds"):
        kinds: Kinds = reader.build(Tree("kinds", tree.children, tree.meta))
        return RuleWord(kinds.mask, canonical(kinds), kinds)
    wanted = listing(rule.words, "or") or rule.type.value
    reader.refuse("unknown-value", f"this cannot be the value of {rule.id}", f"write {wanted}", tree)


def _rule_change(reader: Reader, name: Token, sign: Token, value: Node, here: Token | None) -> RuleChange:
    rule = reader.look_up(name, {**RULES, **reader.vocabulary.numbers}, "rule")
    if here:
        reader.need_tile()
    if sign != "=" and rule.type is not RuleType.NUMBER:
        reader.refuse("unknown-value", f"{rule.id} is not a number", 'set it with "="', sign, "=")
    return RuleChange(rule, str(sign), rule_value(reader, rule, value), bool(here))


def _meant(reader: Reader, *trees: Node) -> tuple[Kinds, ...]:
    """What a piece counts as. A shipped list holds for whichever of its families a pack has kept."""
    pieces, meant = reader.vocabulary.pieces, list[Kinds]()
    is_shipped_list = len(trees) > 1 and Path(reader.text.span.file).is_relative_to(PACKS)
    for tree in trees:
        name = find(str(tree.children[0]), pieces.names)
        animals = [
            Kinds(one) for one in pieces.names.values() if one.is_family and one.in_fields and one.mask
        ]
        if name is None and tree.children in (["animal"], ["animals"]) and (animals or len(trees) > 1):
            meant += animals
        elif (name and name.mask) or not is_shipped_list:
            meant.append(reader.build(tree))
    return tuple(meant)


def _stand_in(reader: Reader, piece: Kinds, meant: tuple[Kinds, ...], *rest: Any) -> StandIn:
    *words, skips_here = rest
    whens = {when.value: when for when in When}
    named = {reader.look_up(word, whens, "a time to stand in") for word in words}
    if piece.kinds == (reader.vocabulary.pieces.marker,) and named != {When.SCORING}:
        help = 'let it stand in only "when scoring"'
        reader.refuse("wrong-goods", "the marker cannot be spent", help, piece)
    if named & {When.BIDDING, When.USING} and not all(kinds.name.bids for kinds in (piece, *meant)):
        help = "name the pieces that bid, or their colours"
        reader.refuse("wrong-goods", "only workers stand in for each other in a bid or a use", help)
    if skips_here and When.SCORING not in named:
        reader.refuse(
            "unexpected-word", '"but not here" is about score lines', 'leave it out, or add "or scoring"'
        )
    return StandIn(piece, meant, tuple(when for when in When if when in named), bool(skips_here))


def _trigger(
    reader: Reader, occasion: Occasion, kinds: Kinds | None, effect: Effect, once: bool | None
) -> Trigger:
    if kinds and occasion is not Occasion.PRODUCE:
        reader.refuse("unexpected-word", f'"on {occasion}" names no piece', "leave this out", kinds, "")
    if occasion is Occasion.TAKE_THIS_CARGO and not reader.on_tile:
        reader.refuse(
            "no-tile", '"this cargo" speaks of a boat, and this sentence is on none', 'write "on take boat"'
        )
    return Trigger(occasion, kinds, effect, reader.on_tile, None, bool(once))


def _use_trigger(
    reader: Reader, occasion: Occasion, filter: TileFilter | None, effect: Effect, once: bool | None
) -> Trigger:
    return Trigger(occasion, None, effect, reader.on_tile, filter, bool(once))


def _action(
    reader: Reader, timing: Timing, effect: Effect, limits: tuple[Expression, bool | None] | None
) -> Action:
    limit, is_for_a_season = limits or (None, None)
    if is_for_a_season:
        return Action(timing, effect, limit, is_for_a_season)
    ways = _ways_to_start(effect)
    if not all(way.is_price for way in ways):
        help = 'start it with "pay", or on a card with "discard this card", or end it with "once a season"'
        reader.refuse("free-action", "an action that does not end the turn needs a price", help, effect)
    if limit is None and not all(_runs_out(way, effect) for way in ways):
        message = "this action could go on for ever: it may cost nothing, or give back its own price"
        reader.refuse("endless-action", message, 'add a limit after the bracket, as in "at most 1 time"')
    return Action(timing, effect, limit)


def _ways_to_start(effect: Effect) -> list[Effect]:
    if isinstance(effect, Then):
        return _ways_to_start(effect.steps[0]) if effect.prices[0] else [effect]
    if isinstance(effect, Or):
        return [way for option in effect.options for way in _ways_to_start(option)]
    return [effect]


def _runs_out(price: Effect, whole: Effect) -> bool:
    """Whether each time leaves the player with less of something that the price needs."""
    if whole.footprint.borrows:
        return False
    # A card that is discarded can be drawn again, so any card that is given may be the same one.
    gives_cards = any(isinstance(part, Obtain) and part.lot.sort is Sort.CARD for part in whole.walk())
    return any(
        sum(lot.fixed_count or 0 for lot in cost.goods.lots) > _most_given(whole, cost.goods.mask)
        if isinstance(cost, GoodsAt)
        else (cost.amount.constant or 0) > 0 and not gives_cards
        for cost in price.own.costs
    )


def _most_given(construct: Construct, kinds: int) -> float:
    lots = [lot for given in construct.own.goods_given for lot in given.goods.lots if lot.kinds.mask & kinds]
    own = sum(inf if lot.fixed_count is None else lot.fixed_count for lot in lots)
    parts = [_most_given(part, kinds) for part in construct.parts()]
    return own + construct.repeats * (max(parts) if isinstance(construct, Or) else sum(parts))


BUILDERS: dict[str, Builder] = {
    "rule_change": FromTrees(_rule_change),
    "stand_in": _stand_in,
    "occasion_words": lambda reader, *words: Occasion(" ".join(words)),
    "trigger": _trigger,
    "any_use": lambda reader, *words: Occasion(" ".join(filter(None, words))),
    "use_trigger": _use_trigger,
    "a_season": lambda reader: True,
    "once_a_season": lambda reader: True,
    "limit": lambda reader, *limit: limit if len(limit) == 2 else (Number(1), True),
    "meant": FromTrees(_meant),
    "not_here": lambda reader: True,
    "timing": lambda reader, *words: Timing(" ".join(words)),
    "action": _action,
}
