"""Changes of rules and named numbers, worded for the player who reads them at a table."""

from kfdsl.language.ast.abilities import RuleChange
from kfdsl.language.ast.expressions import RuleWord
from kfdsl.language.ast.measures import NamedNumber
from kfdsl.language.ast.scores import Once, PerField
from kfdsl.language.ruleset import Ruleset
from kfdsl.model import named_rules
from kfdsl.model.pieces import kinds_in
from kfdsl.model.sorts import Sort
from kfdsl.render.tile.boxes import prose
from kfdsl.render.tile.looks import looks_of
from kfdsl.render.tile.signs import TIMES, Signs, aside, figure, joined, lettered, shield, token, words
from kfdsl.render.tile.symbols import CART, FIELD, HOUSE, kinds_sign
from kfdsl.support.spelling import counted, spoken
from kfdsl.text.english import english
from kfdsl.text.rules import rule_statement

_FACTORS = {
    named_rules.TRANSPORT_FACTOR: CART,
    named_rules.UPGRADE_FACTOR: HOUSE,
    named_rules.SCORE_FACTOR: shield(),
}
_EXTRAS = {named_rules.TRANSPORT_EXTRA: CART, named_rules.UPGRADE_EXTRA: HOUSE}
_FOR_THE_OWNER = {
    (named_rules.BID_LOSERS, "returned"): "your losing bids go back behind your screen",
    (named_rules.USE_MIXED, "true"): "once a tile has a colour, you may use it with any mix of colours",
    (named_rules.BUILD_MATCH_EDGES, "false"): "your tiles' edges need not match",
    (named_rules.FIELD_MIXED, "true"): "different animals may share your fields",
    (named_rules.PRODUCE_ANYWHERE, "true"): "what you gain outside your village may go on any of your tiles",
    (named_rules.PAY_OUTBID, "true"): "you may pay with a whole group of outbid workers",
}
_ON_THE_TILE = {
    (named_rules.USE_WHO, "owner"): "only its owner may use it",
    (named_rules.USE_WHO, "rivals"): "its owner may not use it",
}


def rule_signs(rules: Ruleset, change: RuleChange) -> Signs:
    """The signs for a change of a rule, or its English if it has no wording of its own."""
    value = change.value.constant
    if value is None:
        return _in_english(change)
    if change.rule in rules.numbers and change.sign in ("=", "+=") and value > 0 and not change.here:
        return _named_number(rules, change, value)
    signs = _setting(rules, change, value) if change.sign == "=" else _adjustment(change, value)
    return signs or _in_english(change)


def _in_english(change: RuleChange) -> Signs:
    if change.sign != "=" or change.rule.id not in named_rules.RULES or change.value.constant is not None:
        return prose(english(change))
    statement = rule_statement(change.rule, change.value, "this tile" if change.here else "a tile")
    if change.here and "this tile" in statement:
        return prose(statement)
    return prose(f"{'on this tile' if change.here else 'for you'}, {statement}")


def _adjustment(change: RuleChange, value: int) -> Signs | None:
    rule, whose = change.rule.index, words("" if change.here else "your")
    match change.sign:
        case "*=" if rule in _FACTORS:
            return [joined([*whose, _FACTORS[rule], lettered(f"{TIMES}{figure(value)}")], 4)]
        case "+=" if rule in _EXTRAS and value > 0:
            return [joined([*whose, _EXTRAS[rule], lettered(f"+{value}")], 4)]
        case "+=" if rule == named_rules.UPGRADE_DISCOUNT and value > 0 and not change.here:
            return words(f"your upgrades cost {counted(value, 'resource')} less")
        case "+=" if rule == named_rules.BID_EXTRA and value > 0 and not change.here:
            return words(f"your bids count as {counted(value, 'worker')} more")
    return None


def _setting(rules: Ruleset, change: RuleChange, value: int) -> Signs | None:
    rule, looks = change.rule, looks_of(rules)
    word = rule.words[value] if rule.words else ""
    has_kinds = isinstance(change.value, RuleWord) and change.value.kinds
    kinds = [token(looks.pieces[rules.pieces.kinds[kind].id]) for kind in kinds_in(value if has_kinds else 0)]
    if change.here:
        if rule.index == named_rules.USE_TIMES:
            return words(f"at most {counted(value, 'use')} a season")
        if wording := _ON_THE_TILE.get((rule.index, word)):
            return words(wording)
        return [*words("only"), *kinds] if rule.index == named_rules.USE_COLOUR and kinds else None
    if rule.index == named_rules.BID_RECOLOUR and kinds:
        return [*words("you may outbid"), joined(kinds), *aside("in another colour")]
    if rule.index == named_rules.TRANSPORT_OVER and word == "any":
        return [*words("your"), CART, *words("needs no roads")]
    return words(_FOR_THE_OWNER.get((rule.index, word), ""))


def _named_number(rules: Ruleset, change: RuleChange, value: int) -> Signs:
    """The signs for a change of a named number. If it is one thing's score, that thing is shown."""
    number, looks = NamedNumber(change.rule), looks_of(rules)
    things: list[Signs] = []
    for line in rules.score.values():
        if isinstance(line, PerField) and line.points == number:
            things.append([FIELD, *words("with"), kinds_sign(looks, line.kinds)])
    lines = len(things)
    for deck in (deck for deck in rules.decks if deck.sort is Sort.CARD):
        cards = [card for card in rules.tiles if card.deck == deck.index]
        scoring = [line for card in cards for line in card.front.score if isinstance(line, Once)]
        if cards and len(cards) == sum(line.points == number for line in scoring):
            things.append([*words("finished"), token(looks.decks[deck.id])])
            lines += len(cards)
    mentions = sum(part == number for sentence in rules.sentences() for part in sentence.walk())
    usual = rules.rule_values[change.rule.index].constant
    if len(things) == 1 and mentions == lines and usual is not None:
        if change.sign == "+=":
            return [shield(figure(value)), *words("more for each"), *things[0]]
        return [shield(figure(value)), *words("for each"), *things[0], *aside(f"instead of {figure(usual)}")]
    return [
        *words(f"your {spoken(change.rule.id)}:"),
        lettered(f"+{value}" if change.sign == "+=" else str(value), 20),
    ]
