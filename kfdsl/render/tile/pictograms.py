"""A tile's sentences as signs. A construct for which no signs are drawn says so, and gets its English."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import assert_never

from kfdsl.language.ast.abilities import Action, RuleChange, StandIn, Trigger
from kfdsl.language.ast.actors import ARival, EachPlayer, EachRival, Neighbour, Owner, User
from kfdsl.language.ast.base import Binding
from kfdsl.language.ast.control import CopyUse, EachField, If, May, Or, Then, UpTo
from kfdsl.language.ast.exchanges import Pay, Produce, Take
from kfdsl.language.ast.expressions import (
    Conditional,
    Lookup,
    MinMax,
    Negative,
    Not,
    Number,
    Operation,
    Param,
    RuleWord,
)
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.goods import Bundle, Kinds, Lot, Manner
from kfdsl.language.ast.items import Discard, DiscardThis, Obtain, SwapBoat
from kfdsl.language.ast.measures import (
    BestRival,
    BoatOrder,
    CountAttachments,
    CountCards,
    CountFields,
    CountPieces,
    CountPlaced,
    CountTiles,
    LongestLoop,
    LongestPath,
    NamedNumber,
    Players,
    Roll,
    SeasonIs,
    SeatNumber,
    Total,
)
from kfdsl.language.ast.scores import Gain, Once, Per, PerField, PerUnfinished, Points
from kfdsl.language.ast.tile_filters import (
    Adjacent,
    Has,
    IsTile,
    JoinedFilters,
    Linked,
    LinkedByField,
    OppositeFilter,
    Produces,
    Tagged,
    Upgraded,
)
from kfdsl.language.ast.unions import Ability, Effect, Expression, Score, TileFilter
from kfdsl.language.ast.village_effects import Transport, TransportMore, Upgrade
from kfdsl.language.canonical import canonical
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import TRANSPORT_FACTOR, UPGRADE_DISCOUNT, UPGRADE_FACTOR, USE_TIMES, Rule
from kfdsl.render.drawing import icons
from kfdsl.render.drawing.palette import GILT, INK, TIMBER
from kfdsl.render.tile.looks import Looks
from kfdsl.render.tile.signs import ANY, Sign, clause, joined, lettered, pictured, shield, token, words
from kfdsl.support.spelling import counted, listing, spoken
from kfdsl.text.english import english, lot_english, occasion_english, rule_english
from kfdsl.text.numbers import condition as condition_english
from kfdsl.text.phrases import pieces_noun

Signs = list[Sign]

MARKS = {Manner.NAMED: "", Manner.RANDOM: "?", Manner.ANY: ANY, Manner.SAME: "=", Manner.DIFFERENT: "≠"}
CART = pictured(icons.CART, TIMBER, 1.08)
HOUSE = pictured(icons.UPGRADE, "#d0603c")
HERE = pictured(icons.HERE, "#b5d68f", 0.75)
ARROW = pictured(icons.ARROW, INK, 0.6)
THEN = lettered("&", 17)
OR = lettered("/", 28)
BOLT = pictured(icons.BOLT, GILT, 0.66)

_MINUS, _TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"
_SYMBOLS = {"*": _TIMES, "/": "÷", "-": _MINUS, ">=": "≥", "<=": "≤", "!=": "≠"}
_FACTORS = {TRANSPORT_FACTOR: CART, UPGRADE_FACTOR: HOUSE}


def figure(number: int) -> str:
    return str(number).replace("-", _MINUS)


def _between(joint: Sequence[Sign], parts: Iterable[Signs]) -> Signs:
    return [sign for part in parts for sign in (*joint, *part)][len(joint) :]


def _aside(text: str, *signs: Sign) -> Signs:
    """A clause that starts with these words."""
    return clause(*words(text), *signs)


def _bracketed(signs: Signs) -> Signs:
    signs = [joined([lettered("(", 22), signs[0]]), *signs[1:]]
    return [*signs[:-1], joined([signs[-1], lettered(")", 22)])]


def _here(signs: Signs) -> Signs:
    return [*signs[:-1], joined([signs[-1], HERE], 2)]


def _with_comma(signs: Signs) -> Signs:
    return [*signs[:-1], joined([signs[-1], *words(",")])]


class Pictograms:
    def __init__(self, looks: Looks) -> None:
        self._looks = looks

    def of(self, sentence: Effect | Score | Ability) -> Signs:
        if isinstance(sentence, Effect):
            return self._effect(sentence)
        return self._score(sentence) if isinstance(sentence, Score) else self._ability(sentence)

    def tile_rule(self, rule: Rule, value: Expression) -> Signs:
        if rule.index == USE_TIMES and value.constant is not None:
            return words(f"at most {counted(value.constant, 'use')} a season")
        return words(f"here, {rule_english(rule, value)}")

    def goods(self, bundle: Bundle) -> Signs:
        return _between(
            [lettered("+", 16)],
            [*map(self._lot, bundle.lots), *(words(english(lot)) for lot in bundle.items)],
        )

    def _lot(self, lot: Lot) -> Signs:
        if lot.kinds.name.id not in self._looks.pieces:
            return words(lot_english(lot, "of your choice", say_one=False).text)
        piece, *exceptions = self._kinds(lot.kinds, MARKS[lot.manner])
        if lot.amount is None:
            return [joined([*words("all"), piece], 3), *exceptions]
        if lot.amount.constant == 1:
            return [piece, *exceptions]
        return [*self._counted(lot.amount, piece), *exceptions]

    def _kinds(self, kinds: Kinds, mark: str = ANY) -> Signs:
        looks = self._looks.pieces
        if any(name.id not in looks for name in (kinds.name, *kinds.excepted)):
            return words(f"{'any ' if mark else ''}{pieces_noun(kinds).one}")
        piece = token(looks[kinds.name.id], mark if kinds.name.is_family else "")
        others = [token(looks[name.id]) for name in kinds.excepted]
        return [piece, joined(_bracketed([*words("not"), *others]), 3)] if others else [piece]

    def _counted(self, amount: Expression, thing: Sign) -> Signs:
        if amount.constant is not None:
            return [joined([lettered(str(max(0, amount.constant))), thing])]
        return [joined([thing, lettered(_TIMES, 19)]), *clause(*self._formula(amount, Binding.ATOM))]

    def _at(self, goods: Bundle, here: bool) -> Signs:
        signs = self.goods(goods)
        if here and len(goods.lots) > 1:
            signs = _bracketed(signs)
        return _here(signs) if here else signs

    def _effect(self, effect: Effect) -> Signs:
        match effect:
            case Produce(goods, place):
                rest = _aside(place) if place in (Where.HOME, Where.ANYWHERE) else []
                return [*self._at(goods, place is Where.HERE), *rest]
            case Pay(goods, place):
                return [*words("pay"), *self._at(goods, place is Where.HERE)]
            case Take(goods, Where.HERE):
                return [*words("take"), *self._at(goods, here=True)]
            case Take(goods):
                return [*words("take"), *self.goods(goods), *_aside("from a rival")]
            case Transport(steps):
                return self._counted(steps, CART)
            case Upgrade(tiles, free):
                return [*self._counted(tiles, HOUSE), *words("free" if free else "")]
            case Gain(points) if points.constant is not None:
                return [shield(f"{points.constant:+}".replace("-", _MINUS))]
            case Gain(points):
                return [*words("gain"), *self._counted(points, shield())]
            case Then(steps):
                return self._steps(steps)
            case Or(options):
                return _between(clause(OR), map(self._link, options))
            case If(then, condition, otherwise):
                rest = _aside("else", *self._link(otherwise)) if otherwise else []
                return [*self._link(then), *_aside("if", *self._condition(condition)), *rest]
            case May(inner):
                return [*words("may"), *self.of(inner)]
            case UpTo(rounds, inner):
                return [*words("up to"), *self._times(rounds, ":"), *clause(*self.of(inner))]
            case EachRival(inner):
                return self._done_by("each rival:", inner)
            case EachPlayer(inner):
                return self._done_by("each player:", inner)
            case Owner(inner):
                return self._done_by("owner:", inner)
            case ARival(inner):
                return self._done_by("a rival:", inner)
            case Neighbour(side, inner):
                return self._done_by(f"{side} player:", inner)
            case User(inner):
                return self._done_by("user:", inner)
            case (
                EachField() | CopyUse() | TransportMore() | Obtain() | Discard() | DiscardThis() | SwapBoat()
            ):
                return words(english(effect))
            case _:
                assert_never(effect)

    def _done_by(self, actor: str, effect: Effect) -> Signs:
        return [joined(words(actor), 4), *clause(*self.of(effect))]

    def _link(self, effect: Effect, last: bool = False) -> Signs:
        """A part of a chain, in brackets unless it is plain where it ends."""
        plain = effect.is_simple
        return self.of(effect) if plain or (last and not effect.is_chain) else _bracketed(self.of(effect))

    def _steps(self, steps: Sequence[Effect]) -> Signs:
        signs: Signs = []
        for step, following in pairwise(steps):
            if not following.is_price and (price := self._price(step)):
                signs += [*price, *clause(ARROW)]
            else:
                signs += [*self._link(step), *(_aside("then") if step.is_price else clause(THEN))]
        return signs + self._link(steps[-1], last=True)

    def _price(self, effect: Effect) -> Signs | None:
        """What stands before an arrow: one payment, or a choice of them."""
        if isinstance(effect, Pay):
            return self._at(effect.goods, effect.where is Where.HERE)
        if isinstance(effect, Or) and effect.is_price and all(isinstance(way, Pay) for way in effect.options):
            return _bracketed(_between([OR], (self._price(way) or [] for way in effect.options)))
        return None

    def _times(self, number: Expression, end: str = "") -> Signs:
        if number.constant is not None:
            return words(counted(number.constant, "time") + end)
        return [*_bracketed(self._formula(number)), *words(f"times{end}")]

    def _score(self, line: Score) -> Signs:
        match line:
            case Points(points):
                return self._points(points)
            case Per(points, goods, here, cap, condition):
                worth = self._points(points)
                signs = [*(worth if len(worth) == 1 else _bracketed(worth)), *words("per")]
                signs += clause(*self._at(goods, here))
                if cap:
                    signs += _aside("at most", *self._times(cap))
                return [*signs, *_aside("if", *self._condition(condition))] if condition else signs
            case Once() | PerField() | PerUnfinished():
                return words(english(line))
            case _:
                assert_never(line)

    def _points(self, points: Expression) -> Signs:
        if points.constant is not None:
            return [shield(figure(points.constant))]
        match points:
            case Conditional(then, condition, otherwise):
                rest = _aside("else", *self._points(otherwise)) if otherwise else []
                first = self._points(then)
                first = _bracketed(first) if isinstance(then, Conditional) else first
                return [*first, *_aside("if", *self._condition(condition)), *rest]
            case Lookup(key, entries) if len(entries) > 1 and all(e.constant is not None for e in entries):
                ladder = "·".join(figure(entry.constant or 0) for entry in entries)
                things = self._things(key, "tiles") or self._formula(key, Binding.ATOM)
                return [shield(ladder), *words(f"for 1 to {len(entries)}+"), *things]
            case Operation(left, "*", right):
                for worth, measure in ((left, right), (right, left)):
                    if worth.constant is not None and (each := self._things(measure, "tile")):
                        return [shield(figure(worth.constant)), *words("for each"), *each]
        if each := self._things(points, "tile"):
            return [shield("1"), *words("for each"), *each]
        return [shield(), *words("="), *self._formula(points)]

    def _things(self, measure: Expression, noun: str) -> Signs | None:
        """What a measure counts, if it is a plain count. `noun` is how to call tiles."""
        match measure:
            case CountPieces(kinds, here):
                signs = self._kinds(kinds, mark="")
                return _here(signs) if here else signs
            case CountTiles(test):
                return self._tiles(_conditions(test), noun)
            case LongestLoop(way):
                return words(f"{noun} on the longest {way.name.lower()} loop")
        return None

    def _tiles(self, tests: Sequence[TileFilter], noun: str) -> Signs | None:
        before: list[str] = []
        after: Signs = []
        for test in tests:
            match test:
                case _ if adjective := _adjective(test):
                    before.append(
                        adjective if len(tests) == 1 or " or " not in adjective else f"({adjective})"
                    )
                case Linked(way, to_here) if way is not Way.ANY:
                    after += _aside(f"linked {'here' if to_here else 'home'} by {way.name.lower()}")
                case Produces(kinds):
                    after += _aside("producing", *self._kinds(kinds))
                case Linked() | Tagged() | Upgraded() | Adjacent() | JoinedFilters() | OppositeFilter():
                    return None
                case IsTile() | LinkedByField() | Has():
                    return None
                case _:
                    assert_never(test)
        return [*words(f"{', '.join(before)} {noun}"), *after]

    def _condition(self, condition: Expression) -> Signs:
        match condition:
            case Operation(left, "and" | "or" as joint, right):
                sides = [
                    _bracketed(self._condition(side))
                    if Binding.NOT >= side.binding != condition.binding
                    else self._condition(side)
                    for side in (left, right)
                ]
                return _between(_aside(joint), sides)
            case Operation() if condition.binding == Binding.COMPARISON:
                return self._formula(condition)
            case Not(SeasonIs(name)):
                return words(f"it is not {spoken(name)}")
        return words(condition_english(condition))

    def _formula(self, formula: Expression, within: int = Binding.CONDITIONAL) -> Signs:
        if formula.constant is not None:
            return [lettered(figure(formula.constant), 20)]
        if things := self._things(formula, "tiles"):
            return [joined([*words("#"), things[0]], 2), *things[1:]]
        match formula:
            case Operation(left, sign, right) if formula.binding >= Binding.COMPARISON:
                sides = self._formula(left, formula.binding), self._formula(right, formula.binding + 1)
                signs = _between([lettered(_SYMBOLS.get(sign, sign), 20)], sides)
                return signs if formula.binding >= within else _bracketed(signs)
            case MinMax(extreme, numbers):
                *firsts, last = map(self._formula, numbers)
                listed = _between([], [*map(_with_comma, firsts), last])
                return [*words(extreme), *_bracketed(listed)]
            case Players():
                return words("players")
            case Total(False, None, verb, None):
                return [*words("total of"), CART if verb == "transport" else HOUSE]
            case BestRival(measure):
                return [joined(words("best rival's"), 4), *self._formula(measure, Binding.ATOM)]
            case (
                Number() | Param() | RuleWord() | Operation() | Negative() | Not() | Conditional() | Lookup()
            ):
                pass
            case SeasonIs() | CountPieces() | CountTiles() | Total() | LongestLoop():
                pass
            case NamedNumber() | SeatNumber() | BoatOrder() | Roll() | CountPlaced() | CountCards():
                pass
            case CountAttachments() | CountFields() | LongestPath():
                pass
            case _:
                assert_never(formula)
        signs = words(english(formula))
        return _bracketed(signs) if within > Binding.CONDITIONAL else signs

    def _ability(self, ability: Ability) -> Signs:
        match ability:
            case Trigger(effect=effect):
                return [BOLT, *words(f"{occasion_english(ability)}:"), *clause(*self.of(effect))]
            case StandIn(piece, meant, whens, False):
                when = _aside(f"when {listing(whens, 'or')}")
                return [*self._kinds(piece), *words("as"), *self._kinds(meant), *when]
            case RuleChange(rule, "+=", value, False) if (
                rule.index == UPGRADE_DISCOUNT and (value.constant or 0) > 0
            ):
                return words(f"your upgrades cost {counted(value.constant or 0, 'resource')} less")
            case RuleChange(rule, "*=", value, False) if (
                rule.index in _FACTORS and value.constant is not None
            ):
                return [
                    joined([*words("your"), _FACTORS[rule.index], lettered(f"{_TIMES}{value.constant}")], 4)
                ]
            case RuleChange() | StandIn() | Action():
                return words(english(ability))
            case _:
                assert_never(ability)


def _adjective(test: TileFilter) -> str | None:
    match test:
        case Tagged() | Upgraded() | Adjacent():
            return spoken(canonical(test))
        case OppositeFilter(Tagged() | Upgraded() | Adjacent() as inner):
            return f"non-{_adjective(inner)}"
        case JoinedFilters(left, "or", right) if _adjective(left) and _adjective(right):
            return f"{_adjective(left)} or {_adjective(right)}"
    return None


def _conditions(test: TileFilter | None) -> list[TileFilter]:
    """The tests that `and` joins."""
    if isinstance(test, JoinedFilters) and test.joint == "and":
        return _conditions(test.left) + _conditions(test.right)
    return [test] if test else []
