"""Numbers, conditions and the things that they count, as signs."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from kfdsl.language.ast import measures, tile_filters
from kfdsl.language.ast.base import Binding
from kfdsl.language.ast.control import If
from kfdsl.language.ast.expressions import Conditional, Lookup, MinMax, Negative, Number, Operation
from kfdsl.language.ast.unions import Effect, Expression, TileFilter
from kfdsl.language.ruleset import Ruleset, Side
from kfdsl.model.hexes import Way
from kfdsl.model.sorts import Sort
from kfdsl.render.tile.boxes import box, closed, in_one_row, prose
from kfdsl.render.tile.looks import looks_of
from kfdsl.render.tile.signs import (
    Sign,
    Signs,
    as_row,
    aside,
    between,
    clause,
    ending_in,
    figure,
    joined,
    lettered,
    shield,
    token,
    words,
)
from kfdsl.render.tile.symbols import CART, DIE, FIELD, HOUSE, PLUS, here, kinds_sign
from kfdsl.support.spelling import listing, spoken
from kfdsl.text import numbers as in_english
from kfdsl.text.phrases import TILE, Noun, Person

Outcome = TypeVar("Outcome", Effect, Expression)
Unit = Callable[[str], Sign]
"""Makes the sign for so many of something, given the figure. With "", it is the sign for the thing itself."""

_BOUNDS = {"=": "exactly", ">=": "at least", ">": "more than", "<=": "at most", "<": "fewer than"}
_OF_BIDS: dict[TileFilter, str] = {
    tile_filters.HasBids(): "with a bid",
    tile_filters.OppositeFilter(tile_filters.HasBids()): "without a bid",
    tile_filters.Leading(): "where you lead",
    tile_filters.OppositeFilter(tile_filters.Leading()): "where you do not lead",
}


class NumberSigns:
    """The signs for the numbers of one side. Its named numbers are printed as their values."""

    def __init__(self, rules: Ruleset, side: Side) -> None:
        self._rules, self._looks = rules, looks_of(rules)
        self._side = side
        self._named = {rule.index: value for rule, value in side.numbers}

    def value(self, number: Expression) -> int | None:
        """The figure that is printed for a number, if it is always the same."""
        return (self._meaning(number) if isinstance(number, measures.NamedNumber) else number).constant

    def _meaning(self, number: measures.NamedNumber) -> Expression:
        return self._named.get(number.rule.index, self._rules.rule_values[number.rule.index])

    def counted(self, amount: Expression, thing: Sign) -> Signs:
        if (value := self.value(amount)) is not None:
            return [joined([lettered(str(max(0, value))), thing])]
        return self.amount(amount, lambda many: joined([lettered(many), thing]), owned="owned")

    def times(self, number: Expression) -> Signs:
        special = {"1": "once", "": "a number of times"}
        return closed(self.amount(number, lambda n: joined(words(special.get(n, f"{n} times")), 4), "owned"))

    def points(self, points: Expression) -> Signs:
        return self.amount(points, shield)

    def amount(self, number: Expression, unit: Unit, owned: str = "", factor: int = 1) -> Signs:
        """The signs for `factor` times a number of something. `owned` follows a player's own pieces."""

        def of(part: Expression, times: int = 1) -> Signs:
            return self.amount(part, unit, owned, factor * times)

        if (value := self.value(number)) is not None or not factor:
            return [unit(figure(factor * value))] if factor and value else words("nothing")
        so_many = unit(figure(factor))
        if each := self._things(number, several=False, owned=owned):
            return [so_many, *aside("for each", *each)]
        match number:
            case Conditional():
                return self.cases(number, of)
            case measures.NamedNumber():
                return closed(of(self._meaning(number)))
            case Negative(operand):
                return of(operand, -1)
            case measures.Roll(sides) if factor == 1:
                return [joined([DIE, unit(f"1\N{EN DASH}{sides}")], 4)]
            case Lookup(key, entries):
                counts = [*map(str, range(1, len(entries))), f"{len(entries)}+"]
                steps = [box(words(count), of(entry)) for count, entry in zip(counts, entries, strict=True)]
                return [*ending_in(":", [*words("by"), *self._number(key)]), *clause(*steps)]
            case Operation(left, "*", right) if (times := self.value(left)) is not None:
                return of(right, times)
            case Operation(left, "*", right) if (times := self.value(right)) is not None:
                return of(left, times)
            case Operation(left, "/", right) if (every := self.value(right) or 0) > 1:
                if things := self._things(left, several=True, owned=owned):
                    return [so_many, *aside("for every", *_so_many(str(every), things))]
            case Operation(left, "+" | "-" as sign, right):
                first = closed(of(left)) if _has_cases(left) else of(left)
                last = closed(of(right)) if _has_cases(right, Binding.SUM) else of(right)
                return [*ending_in(",", first), *aside("plus" if sign == "+" else "minus", *last)]
            case MinMax(extreme, (left, right)) if factor > 0:
                for bound, varying in ((left, right), (right, left)):
                    if (value := self.value(bound)) is not None:
                        limit = "but at least" if extreme == "max" else "but at most"
                        ending = aside(limit, *(of(bound) if value else words("0")))
                        return [*ending_in(",", in_one_row(of(varying))), *ending]
            case _ if Binding.CONDITIONAL < number.binding <= Binding.COMPARISON:
                return [so_many, *aside("if", *self.condition(number))]
        if factor == 1:
            return [unit(""), *aside("equal to", *self._number(number))]
        return [so_many, *aside("times", *prose(in_english.number(number, within=Binding.ATOM)))]

    def _number(self, number: Expression) -> Signs:
        things = self._things(number, several=True)
        return [*words("the number of"), *things] if things else prose(in_english.number(number))

    def cases(self, chain: Outcome, signs_of: Callable[[Outcome], Signs]) -> Signs:
        """A row for each case of a chain of conditions. A lone case needs none."""
        tests: list[Expression] = []
        outcomes: list[Signs] = []
        link: Outcome | None = chain
        while isinstance(link, If | Conditional):
            tests.append(link.condition)
            outcomes.append(in_one_row(signs_of(link.then)))
            link = link.otherwise
        outcomes += [in_one_row(signs_of(link))] if link else []
        if len(outcomes) == 1 and closed(outcomes[0]) == outcomes[0]:
            return [*outcomes[0], *aside("if", *self.condition(tests[0]))]
        heads = self._seasons(tests)
        if not heads:
            first, *later = map(self.condition, tests)
            heads = [
                words("if") + first,
                *(words("otherwise, if") + test for test in later),
                words("otherwise"),
            ]
        rows = [ending_in(":", head) + clause(*then) for head, then in zip(heads, outcomes, strict=False)]
        return between([], map(as_row, rows)) if rows[1:] else rows[0]

    def _seasons(self, tests: Sequence[Expression]) -> list[Signs]:
        """The headings of cases that each name seasons of their own, and then one for the other seasons."""
        options = [_joined_by("or", test) for test in tests]
        named = [[each.name for each in row if isinstance(each, measures.SeasonIs)] for row in options]
        taken = {name for names in named for name in names}
        if len(taken) < sum(map(len, options)):
            return []
        rest = [season.id for season in self._rules.seasons if season.id not in taken]
        rows = (*named, rest if len(rest) < 3 else ["other seasons"])
        return [words(listing([spoken(name) for name in names], "or")) for names in rows if names]

    def _things(self, measure: Expression, several: bool, owned: str = "") -> Signs | None:
        """The signs for what a measure counts, if it is a plain count."""
        match measure:
            case measures.CountPieces(kinds, is_here):
                piece = kinds_sign(self._looks, kinds, mark="")
                return here([piece]) if is_here else [piece, *words(owned)]
            case measures.CountPlaced(kinds):
                return [kinds_sign(self._looks, kinds, mark=""), *words("placed")]
            case measures.CountTiles(filter=test):
                return self.tiles(test, several) if test else words(f"{TILE[several]} in the village")
            case measures.CountFields(kinds):
                return [FIELD, *words("with"), kinds_sign(self._looks, kinds)] if kinds else [FIELD]
            case measures.CountCards(test):
                return self._items(test, Sort.CARD, several)
            case measures.CountAttachments(test):
                return self._items(test, Sort.ATTACHMENT, several)
            case measures.LongestLoop(way):
                return [*words(TILE[several]), *aside(f"on your longest {_way(way)}loop")]
            case measures.LongestPath(way, start):
                route = f"on the longest {_way(way)}route{start and f' from {start}'}"
                return [*words(TILE[several]), *aside(route)]
            case measures.Total(printed, None, verb, test):
                tiles = self.tiles(test, several=True) if test else words("your tiles")
                what = CART if verb == "transport" else HOUSE
                return [*words("printed" if printed else ""), what, *aside("on", *tiles)]
            case MinMax("min", parts) if all(isinstance(part, measures.CountPieces) for part in parts):
                pieces = between([PLUS], (self._things(part, several) or [] for part in parts))
                return [*words("sets of" if several else "set of"), *pieces, *words(owned)]
            case Operation(measures.CountPieces() as left, "+", measures.CountPieces() as right) if several:
                first, second = (self._things(part, several) or [] for part in (left, right))
                return [*first, *words("and"), *second, *words(f"{owned} in all")]
        noun = in_english.things_counted(measure, Person.YOU)
        return prose(noun[several]) if noun else None

    def _items(self, test: TileFilter | None, sort: Sort, several: bool) -> Signs:
        decks = {deck.id for deck in self._rules.decks if deck.sort is sort}
        if isinstance(test, tile_filters.Tagged) and test.name in decks:
            return [token(self._looks.decks[test.name])]
        return self.tiles(test, several, Noun.regular(sort))

    def tiles(self, filter: TileFilter | None, several: bool = False, noun: Noun = TILE) -> Signs:
        """The signs for the tiles that pass a filter, or else its English."""
        tests = _joined_by("and", filter) if filter else []
        before: Signs = []
        after: Signs = []
        for test in tests:
            match test:
                case _ if adjective := _adjective(test):
                    before += (
                        [box(words(adjective))] if tests[1:] and " or " in adjective else words(adjective)
                    )
                case tile_filters.JoinedFilters(
                    tile_filters.IsTile(id), "or", tile_filters.LinkedByField(True)
                ) if self._is_own(id):
                    after += aside("that its", FIELD, *words("reaches"))
                case tile_filters.JoinedFilters(left, "or", right) if len(tests) == 1:
                    return [*self.tiles(left, several, noun), *aside("or", *self.tiles(right, several, noun))]
                case tile_filters.Linked(way, to_here) if way is not Way.ANY:
                    after += aside(f"linked {'here' if to_here else 'home'} by {way.name.lower()}")
                case tile_filters.LinkedByField(to_here):
                    after += aside("sharing a", FIELD, *words("with this" if to_here else "with the home"))
                case _ if test in _OF_BIDS:
                    after += aside(_OF_BIDS[test])
                case tile_filters.Produces(kinds):
                    after += aside("producing", kinds_sign(self._looks, kinds))
                case tile_filters.Has(inner) | tile_filters.OppositeFilter(tile_filters.Has(inner)):
                    item = closed(self._items(inner, Sort.ATTACHMENT, several=False))
                    after += aside("with" if isinstance(test, tile_filters.Has) else "without", *item)
                case _:
                    return prose(in_english.tiles(filter, noun=noun)[several])
        return [*before, *words(noun[several]), *after]

    def _is_own(self, id: str) -> bool:
        """Whether this side is on that tile, and on no other."""
        tiles = [tile.id for tile in self._rules.tiles if any(side is self._side for side in tile.sides)]
        return tiles == [id]

    def condition(self, condition: Expression) -> Signs:
        match condition:
            case Operation(_, "and" | "or" as joint, _):
                sides = [(side.binding, self.condition(side)) for side in _joined_by(joint, condition)]
                return between(aside(joint), ([box(s)] if its < Binding.NOT else s for its, s in sides))
            case Operation(own, ">", measures.BestRival(best)) if own == best:
                if things := self._things(own, several=True):
                    return [*words("you have more"), *things, *words("than any rival")]
            case Operation(measures.Rank(ranked), "=", Number(1)):
                own, than = (ranked.operand, "fewer") if isinstance(ranked, Negative) else (ranked, "more")
                if things := self._things(own, several=True):
                    return [*words(f"no rival has {than}"), *things]
            case Operation(left, sign, right) if sign in _BOUNDS and (bound := self.value(right)) is not None:
                if things := self._things(left, several=bound != 1):
                    is_own = isinstance(left, measures.CountPieces) and not left.here
                    verb = (
                        "you have"
                        if is_own or isinstance(left, measures.CountCards)
                        else "there is"
                        if bound == 1
                        else "there are"
                    )
                    if (sign, bound) == ("=", 0):
                        return [*words(f"{verb} no"), *things]
                    return [*words(f"{verb} {_BOUNDS[sign]}"), *_so_many(figure(bound), things)]
        return prose(in_english.condition(condition))


def _so_many(figure: str, things: Signs) -> Signs:
    return [joined([*words(figure), things[0]], 3), *things[1:]]


def _has_cases(number: Expression, loosest: Binding = Binding.COMPARISON) -> bool:
    """Whether some part of it is a choice between numbers, or holds together as loosely as `loosest`."""
    parts = (part for part in number.walk() if isinstance(part, Expression))
    return any(isinstance(part, MinMax | Lookup) or part.binding <= loosest for part in parts)


def _way(way: Way) -> str:
    return "" if way is Way.ANY else f"{way.name.lower()} "


def _adjective(test: TileFilter) -> str | None:
    match test:
        case tile_filters.Tagged(name) | tile_filters.IsTile(name):
            return spoken(name)
        case tile_filters.Upgraded():
            return "upgraded"
        case tile_filters.Adjacent():
            return "adjacent"
        case tile_filters.Other():
            return "other"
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


def _joined_by(joint: str, test: Any) -> list[Any]:
    """The filters or the conditions that "and", or "or", joins."""
    match test:
        case tile_filters.JoinedFilters(left, own, right) | Operation(left, own, right) if own == joint:
            return _joined_by(joint, left) + _joined_by(joint, right)
    return [test]
