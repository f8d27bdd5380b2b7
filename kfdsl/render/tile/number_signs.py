"""Numbers, conditions and the things that they count, as signs."""

from typing import assert_never

from kfdsl.language.ast import expressions, measures, tile_filters
from kfdsl.language.ast.base import Binding
from kfdsl.language.ast.expressions import Conditional, Lookup, MinMax, Not, Operation
from kfdsl.language.ast.unions import Expression, TileFilter
from kfdsl.language.canonical import canonical
from kfdsl.language.ruleset import Ruleset, Side
from kfdsl.model.hexes import Way
from kfdsl.model.sorts import Sort
from kfdsl.render.tile.looks import looks_of
from kfdsl.render.tile.signs import (
    MINUS,
    TIMES,
    Sign,
    Signs,
    aside,
    between,
    bracketed,
    clause,
    ending_in,
    figure,
    joined,
    lettered,
    shield,
    token,
    words,
)
from kfdsl.render.tile.symbols import CART, DIE, FIELD, HOUSE, PLUS, here, kinds_signs
from kfdsl.support.spelling import counted, listing, plural, spoken
from kfdsl.text.english import english
from kfdsl.text.numbers import condition as condition_english

_SYMBOLS = {"*": TIMES, "/": "÷", "-": MINUS, ">=": "≥", "<=": "≤", "!=": "≠"}


class NumberSigns:
    """The signs for the numbers of one side. Its named numbers are printed as their values."""

    def __init__(self, rules: Ruleset, side: Side) -> None:
        self._rules, self._looks = rules, looks_of(rules)
        self._side = side
        self._named = {rule.index: value for rule, value in side.numbers}

    def value(self, number: Expression) -> int | None:
        """The figure that is printed for a number, if it is always the same."""
        if isinstance(number, measures.NamedNumber):
            index = number.rule.index
            return self._named.get(index, self._rules.rule_values[index]).constant
        return number.constant

    def counted(self, amount: Expression, thing: Sign) -> Signs:
        if (value := self.value(amount)) is not None:
            return [joined([lettered(str(max(0, value))), thing])]
        if each := self._things(amount, several=False):
            return [thing, *aside("for each"), *each]
        return [joined([thing, lettered(TIMES, 19)]), *clause(*self.formula(amount, Binding.ATOM))]

    def times(self, number: Expression, end: str = "") -> Signs:
        if (value := self.value(number)) is not None:
            return words(counted(value, "time") + end)
        return [*bracketed(self.formula(number)), *words(f"times{end}")]

    def points(self, points: Expression) -> Signs:
        if (value := self.value(points)) is not None:
            return [shield(figure(value))]
        match points:
            case Conditional(then, condition, otherwise):
                rest = aside("else", *self.points(otherwise)) if otherwise else []
                first = self.points(then)
                first = bracketed(first) if isinstance(then, Conditional) else first
                test = aside("if", *self.condition(condition))
                return [*first, *(ending_in(",", test) if rest else test), *rest]
            case Lookup(key, entries) if len(entries) > 1 and all(e.constant is not None for e in entries):
                ladder = "·".join(figure(entry.constant or 0) for entry in entries)
                things = self._things(key, several=True) or self.formula(key, Binding.ATOM)
                return [shield(ladder), *aside(f"for 1 to {len(entries)}+"), *things]
            case Operation(left, "+", right):
                for fixed, varying in ((left, right), (right, left)):
                    if (value := self.value(fixed)) is not None and (rate := self.rate(varying)):
                        return [shield(figure(value)), PLUS, *rate]
            case MinMax(extreme, (left, right)):
                for bound, varying in ((left, right), (right, left)):
                    if (value := self.value(bound)) is not None and (rate := self.rate(varying)):
                        limit = aside("at least" if extreme == "max" else "at most", shield(figure(value)))
                        return [*ending_in(",", rate), *limit]
        return self.rate(points) or [shield(), *words("="), *self.formula(points)]

    def rate(self, points: Expression) -> Signs | None:
        """The signs for "so many points for each of some things", if the expression says that."""
        rates: list[tuple[int | None, Expression]] = [(1, points)]
        if isinstance(points, Operation) and points.sign == "*":
            rates = [(self.value(points.left), points.right), (self.value(points.right), points.left)]
        for worth, measure in rates:
            if worth is not None and (each := self._things(measure, several=False)):
                is_named = isinstance(measure, measures.Total) and measure.number
                return [shield(figure(worth)), *words(f"{TIMES} the" if is_named else "for each"), *each]
        return None

    def _things(self, measure: Expression, several: bool) -> Signs | None:
        """The signs for what a measure counts, if it is a plain count."""
        tile = "tiles" if several else "tile"
        match measure:
            case measures.CountPieces(kinds, is_here):
                signs = kinds_signs(self._looks, kinds, mark="")
                return here(signs) if is_here else signs
            case measures.CountPlaced(kinds):
                return [*kinds_signs(self._looks, kinds, mark=""), *words("placed")]
            case measures.CountTiles(test):
                return self.tiles(test, tile)
            case measures.CountFields(kinds):
                return [FIELD, *words("with"), *kinds_signs(self._looks, kinds)] if kinds else [FIELD]
            case measures.CountCards(test):
                return self._items(test, Sort.CARD, several)
            case measures.CountAttachments(test):
                return self._items(test, Sort.ATTACHMENT, several)
            case measures.LongestLoop(way):
                return [*words(tile), *aside(f"on your longest {_way(way)}loop")]
            case measures.LongestPath(way, from_here):
                start = "here" if from_here else "home"
                return [*words(tile), *aside(f"on the longest {_way(way)}route from {start}")]
            case measures.Total(printed, named, verb, test):
                what = words(spoken(verb)) if named else [CART if verb == "transport" else HOUSE]
                tiles = self.tiles(test, "tiles") if test else words("your tiles")
                return tiles and [*words("printed" if printed else ""), *what, *aside("on", *tiles)]
        return None

    def _items(self, test: TileFilter | None, sort: Sort, several: bool) -> Signs | None:
        decks = {deck.id for deck in self._rules.decks if deck.sort is sort}
        if isinstance(test, tile_filters.Tagged) and test.name in decks:
            return [token(self._looks.decks[test.name])]
        return self.tiles(test, plural(sort) if several else sort)

    def tiles(self, filter: TileFilter | None, noun: str) -> Signs | None:
        """The signs for the tiles that pass a filter, if a few words say it."""
        tests = _joined_by("and", filter) if filter else []
        before: list[str] = []
        after: Signs = []
        for test in tests:
            match test:
                case _ if adjective := _adjective(test):
                    is_plain = len(tests) == 1 or " or " not in adjective
                    before.append(adjective if is_plain else f"({adjective})")
                case tile_filters.JoinedFilters(
                    tile_filters.IsTile(id), "or", tile_filters.LinkedByField(True)
                ) if self._is_own(id):
                    after += aside("that its", FIELD, *words("reaches"))
                case tile_filters.JoinedFilters(left, "or", right) if len(tests) == 1:
                    first, second = self.tiles(left, noun), self.tiles(right, noun)
                    return first and second and [*first, *aside("or", *second)]
                case tile_filters.Linked(way, to_here) if way is not Way.ANY:
                    after += aside(f"linked {'here' if to_here else 'home'} by {way.name.lower()}")
                case tile_filters.LinkedByField(to_here):
                    after += aside("sharing a", FIELD, *words("with this" if to_here else "with the home"))
                case tile_filters.Produces(kinds):
                    after += aside("producing", *kinds_signs(self._looks, kinds))
                case tile_filters.Has(inner) | tile_filters.OppositeFilter(tile_filters.Has(inner)):
                    if not (item := self._items(inner, Sort.ATTACHMENT, several=False)):
                        return None
                    after += aside("with" if isinstance(test, tile_filters.Has) else "without", *item)
                case tile_filters.Tagged() | tile_filters.IsTile() | tile_filters.Upgraded():
                    return None
                case tile_filters.Adjacent() | tile_filters.Linked():
                    return None
                case tile_filters.JoinedFilters() | tile_filters.OppositeFilter():
                    return None
                case _:
                    assert_never(test)
        return [*words(f"{' '.join(before)} {noun}"), *after]

    def _is_own(self, id: str) -> bool:
        """Whether this side is on that tile, and on no other."""
        tiles = [tile.id for tile in self._rules.tiles if any(side is self._side for side in tile.sides)]
        return tiles == [id]

    def condition(self, condition: Expression) -> Signs:
        match condition:
            case Operation(left, "and" | "or" as joint, right):
                sides = [
                    bracketed(self.condition(side))
                    if Binding.NOT >= side.binding != condition.binding
                    else self.condition(side)
                    for side in (left, right)
                ]
                return between(aside(joint), sides)
            case Operation(measures.CountPieces(kinds, False), "=", right) if right.constant == 0:
                return [*words("you have no"), *kinds_signs(self._looks, kinds, mark="")]
            case Operation(measures.CountPieces(kinds, False) as own, ">", measures.BestRival(best)) if (
                own == best
            ):
                pieces = kinds_signs(self._looks, kinds, mark="")
                return [*words("you have more"), *pieces, *words("than any rival")]
            case Operation() if condition.binding == Binding.COMPARISON:
                return self.formula(condition)
            case Not(measures.SeasonIs(name)):
                return words(f"it is not {spoken(name)}")
        return words(condition_english(condition))

    def formula(self, formula: Expression, within: int = Binding.CONDITIONAL) -> Signs:
        if (value := self.value(formula)) is not None:
            return [lettered(figure(value), 20)]
        if things := self._things(formula, several=True):
            return [joined([*words("#"), things[0]], 2), *things[1:]]
        match formula:
            case Operation(left, sign, right) if formula.binding >= Binding.COMPARISON:
                sides = self.formula(left, formula.binding), self.formula(right, formula.binding + 1)
                signs = between([lettered(_SYMBOLS.get(sign, sign), 20)], sides)
                return signs if formula.binding >= within else bracketed(signs)
            case MinMax(extreme, numbers):
                *firsts, last = map(self.formula, numbers)
                listed = between([], [*(ending_in(",", first) for first in firsts), last])
                return [*words(extreme), *bracketed(listed)]
            case measures.Players():
                return words("players")
            case measures.Roll(sides_of_die):
                return [joined([DIE, *words(f"1\N{EN DASH}{sides_of_die}")], 2)]
            case measures.BestRival(measure):
                return [joined(words("best rival's"), 4), *self.formula(measure, Binding.ATOM)]
            case expressions.Number() | expressions.Param() | expressions.RuleWord() | expressions.Negative():
                pass
            case Operation() | Not() | Conditional() | Lookup():
                pass
            case measures.SeasonIs() | measures.NamedNumber() | measures.SeatNumber() | measures.BoatOrder():
                pass
            case measures.CountPieces() | measures.CountPlaced() | measures.CountTiles() | measures.Total():
                pass
            case measures.CountCards() | measures.CountAttachments() | measures.CountFields():
                pass
            case measures.LongestLoop() | measures.LongestPath():
                pass
            case _:
                assert_never(formula)
        signs = words(english(formula))
        return bracketed(signs) if within > Binding.CONDITIONAL else signs


def _way(way: Way) -> str:
    return "" if way is Way.ANY else f"{way.name.lower()} "


def _adjective(test: TileFilter) -> str | None:
    match test:
        case (
            tile_filters.Tagged() | tile_filters.IsTile() | tile_filters.Upgraded() | tile_filters.Adjacent()
        ):
            return spoken(canonical(test))
        case tile_filters.OppositeFilter(inner) if not isinstance(inner, tile_filters.JoinedFilters):
            return (adjective := _adjective(inner)) and f"non-{adjective}"
        case tile_filters.JoinedFilters(_, "or", _):
            options = [_adjective(option) or "" for option in _joined_by("or", test)]
            return listing(options, "or") if all(options) else None
        case tile_filters.JoinedFilters(left, "and", right):
            first, second = _adjective(left), _adjective(right)
            if first and second and " or " not in first + second:
                return f"{second} {first}" if second.startswith("non-") else f"{first} {second}"
    return None


def _joined_by(joint: str, test: TileFilter) -> list[TileFilter]:
    if isinstance(test, tile_filters.JoinedFilters) and test.joint == joint:
        return _joined_by(joint, test.left) + _joined_by(joint, test.right)
    return [test]
