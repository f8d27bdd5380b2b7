"""Expressions and tile filters in English: as numbers, as amounts of something, and as conditions."""

from typing import NamedTuple, assert_never

from kfdsl.language.ast import expressions, measures, tile_filters, visits
from kfdsl.language.ast.base import Binding
from kfdsl.language.ast.unions import Expression, TileFilter
from kfdsl.support.spelling import listing, spoken
from kfdsl.text.phrases import (
    TILE,
    WORKER,
    Noun,
    Person,
    Phrase,
    Predicate,
    by_way,
    pieces_noun,
    with_article,
    words,
)

_OPERATORS = {
    "or": "or",
    "and": "and",
    "=": "is",
    "!=": "is not",
    "<": "is less than",
    "<=": "is at most",
    ">": "is more than",
    ">=": "is at least",
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
}


class Count(NamedTuple):
    """An expression that is the number of some things. `measure` is "amount" for things like wood."""

    things: Noun
    measure: str = "number"


def _wording(expression: Expression, person: Person) -> Count | str:
    match expression:
        case expressions.Number(value) | expressions.Param(value):
            return str(value)
        case expressions.RuleWord(_, word, kinds):
            return f"those of {pieces_noun(kinds).many}" if kinds else spoken(word)
        case expressions.Operation():
            return (
                _variety(expression, person)
                or _standing(expression, person)
                or _operation(expression, person)
            )
        case expressions.Negative(operand):
            if expression.constant is not None:
                return str(expression.constant)
            return f"minus {number(operand, person, Binding.ATOM)}"
        case expressions.Not(inner):
            return _denial(inner, person)
        case expressions.Conditional(then, test, otherwise):
            other = number(otherwise, person) if otherwise else "0"
            return f"{number(then, person, Binding.OR)} if {condition(test, person)}, otherwise {other}"
        case expressions.MinMax(extreme, numbers):
            degrees = ("larger", "largest") if extreme == "max" else ("smaller", "smallest")
            each = " and ".join(number(one, person, Binding.ATOM) for one in numbers)
            return f"the {degrees[len(numbers) > 2]} of {each}"
        case expressions.Lookup():
            return _ladder(expression, "", person)
        case measures.Players():
            return Count(Noun.regular("player"))
        case measures.SeasonIs(name):
            return f"it is {spoken(name)}"
        case measures.CountPieces(kinds, here):
            place = person.place([kinds]) if here else f"{person.pronoun} have"
            stored = "stored" if here and kinds.name.bids else ""
            is_uncountable = kinds.name.noun == kinds.name.nouns
            return Count(
                pieces_noun(kinds).between("", words(stored, place)), "amount" if is_uncountable else "number"
            )
        case measures.CountTiles(filter):
            return Count(tiles(filter, f"in {person.village}"))
        case visits.CountTilesOf(whose, filter):
            return Count(tiles_of(whose, filter, person))
        case measures.HighestBid():
            return Count(WORKER.between("", "in the leading bid on this tile"))
        case measures.PlayersPassed():
            return Count(Noun("player who has passed this season", "players who have passed this season"))
        case measures.VisiblePoints():
            return f"{person.possessive} visible score"
        case measures.Rank(measure):
            return f"{person.possessive} rank among the players by {number(measure, person, Binding.ATOM)}"
        case measures.CountPlaced(kinds):
            return Count(pieces_noun(kinds).between("", "placed in this use"))
        case measures.CountCards(filter):
            return Count(_items(filter, "card", f"{person.pronoun} hold"))
        case measures.CountAttachments(filter):
            return Count(_items(filter, "attachment", f"in {person.village}"))
        case measures.CountFields(kinds):
            holding = f"with {pieces_noun(kinds).many}" if kinds else ""
            return Count(Noun.regular("field").between("", words(f"in {person.village}", holding)))
        case measures.NamedNumber(rule):
            return f"the {spoken(rule.id)}"
        case measures.SeatNumber():
            return f"{person.possessive} seat's number"
        case measures.BoatOrder():
            return f"{person.possessive} place in the last taking of boats"
        case measures.Roll(sides):
            return f"the roll of a {sides}-sided die"
        case measures.Total(printed, named, verb, filter):
            place = f"on {tiles(filter).many}" if filter else f"in {person.village}"
            summed = spoken(verb) if named else f"{verb} numbers"
            return words("the sum of the", "printed" if printed else "", summed, place)
        case measures.LongestLine():
            return Count(TILE.between("", "in the longest straight line through this tile"))
        case measures.Distance(way):
            return Count(Noun.regular("step").between("", f"{by_way(way)} from this tile to the home"))
        case measures.LongestPath(way, anchor):
            start = {"here": "this tile", "home": "the home", "": "any tile"}[anchor]
            return Count(TILE.between("", f"on the longest walk {by_way(way)} from {start}"))
        case measures.LongestLoop(way):
            return Count(TILE.between("", f"on the longest round trip {by_way(way)}"))
        case measures.BestRival(measures.CountPieces(kinds, False)):
            return f"the most {pieces_noun(kinds).many} that a rival has"
        case measures.BestRival():
            return f"the highest, among rivals, of {number(expression.measure, Person.RIVAL, Binding.ATOM)}"
        case _:
            assert_never(expression)


def number(expression: Expression, person: Person = Person.YOU, within: int = Binding.CONDITIONAL) -> str:
    """A number in words, in brackets if it holds together less tightly than `within` needs."""
    wording = _wording(expression, person)
    text = wording if isinstance(wording, str) else f"the {wording.measure} of {wording.things.many}"
    return text if _binding(expression) >= within else f"({text})"


def _binding(expression: Expression) -> Binding:
    """How tightly its English holds together. Some calls and signs take a whole clause to say."""
    if isinstance(expression, expressions.Lookup):
        return Binding.CONDITIONAL
    is_division = isinstance(expression, expressions.Operation) and expression.sign == "/"
    is_list = isinstance(expression, expressions.MinMax)
    return Binding.COMPARISON if is_division or is_list else expression.binding


def things_counted(expression: Expression, person: Person) -> Noun | None:
    wording = (_variety if isinstance(expression, expressions.Operation) else _wording)(expression, person)
    return wording.things if isinstance(wording, Count) else None


def _variety(expression: Expression, person: Person) -> Count | None:
    """A sum of min(count(...), 1), which is how the language counts different kinds."""
    nouns: list[str] = []
    rest: Expression | None = expression
    while rest:
        term, rest = rest, None
        if isinstance(term, expressions.Operation) and term.sign == "+":
            rest, term = term.left, term.right
        match term:
            case expressions.MinMax("min", (measures.CountPieces(kinds, False), expressions.Number(1))):
                nouns.insert(0, pieces_noun(kinds).many)
            case _:
                return None
    return Count(Noun.regular("kind").between("", f"{person.pronoun} have among {listing(nouns)}"))


def _standing(comparison: expressions.Operation, person: Person) -> str | None:
    """A comparison of the player with their rivals, if it has plain words."""
    match comparison:
        case expressions.Operation(measures.Rank(expressions.Negative(own)), "=", expressions.Number(1)):
            place = "at least as low as any"
        case expressions.Operation(measures.Rank(own), "=", expressions.Number(1)):
            place = "at least as high as any"
        case expressions.Operation(measures.Rank(own), "=", measures.Players()):
            place = "lower than any"
        case expressions.Operation(own, ">" | "<" as sign, measures.BestRival(best)) if own == best:
            place = "higher than any" if sign == ">" else "lower than some"
        case _:
            return None
    return f"{number(own, person, Binding.ATOM)} is {place} rival's"


def _operation(operation: expressions.Operation, person: Person) -> str:
    word, binding = _OPERATORS[operation.sign], operation.binding
    if binding < Binding.COMPARISON:
        sides = [(condition(side, person), side.binding) for side in (operation.left, operation.right)]
        return _joined(word, binding, sides)
    left = number(operation.left, person, max(binding, Binding.SUM))
    text = f"{left} {word} {number(operation.right, person, binding + 1)}"
    return f"{text}, rounded down" if operation.sign == "/" else text


def _joined(joint: str, binding: Binding, sides: list[tuple[str, Binding]]) -> str:
    """The sides with their joint. Nobody reads a precedence into "and" and "or", so a mix gets brackets."""
    return f" {joint} ".join(f"({side})" if Binding.NOT > its != binding else side for side, its in sides)


def _ladder(lookup: expressions.Lookup, unit: str, person: Person) -> str:
    entries = "/".join(number(entry, person, Binding.ATOM) for entry in lookup.entries)
    keys = "/".join(str(key + 1) for key in range(len(lookup.entries)))
    if things := things_counted(lookup.key, person):
        return words(entries, unit, f"for {keys} or more {things.many}")
    return words(entries, unit, f"when {number(lookup.key, person, Binding.SUM)} is {keys} or more")


def amount(expression: Expression, noun: Noun, person: Person = Person.YOU) -> Phrase:
    """That many of something. A few shapes of expression have a way of their own to say it."""
    if (constant := expression.constant) is not None:
        return Phrase(f"{constant} {noun.one if abs(constant) == 1 else noun.many}")
    if each := things_counted(expression, person):
        return Phrase(f"1 {noun.one} for each {each.one}")
    match expression:
        case measures.Roll(sides):
            return Phrase(f"1 to {sides} {noun.many} (roll a die)")
        case measures.NamedNumber(rule) if rule.id.endswith(f"_{noun.many}"):
            return Phrase(f"the {spoken(rule.id)}")
        case expressions.Operation() if phrase := _rate(expression, noun, person):
            return phrase
        case expressions.Conditional(then, test, otherwise):
            text = f"{amount(then, noun, person).closed} if {condition(test, person)}"
            rest = f", otherwise {amount(otherwise, noun, person).text}" if otherwise else ""
            return Phrase(text + rest, is_open=True)
        case expressions.MinMax(extreme, (left, right)) if (left.constant is None) != (
            right.constant is None
        ):
            varying, limit = (left, right) if left.constant is None else (right, left)
            bound = "at least" if extreme == "max" else "at most"
            return Phrase(f"{amount(varying, noun, person).closed} ({bound} {limit.constant})")
        case expressions.Lookup():
            return Phrase(_ladder(expression, noun.many, person), is_open=True)
    return Phrase(f"as many {noun.many} as {number(expression, person, Binding.ATOM)}")


def _rate(operation: expressions.Operation, noun: Noun, person: Person) -> Phrase | None:
    """The words for a constant with a count, such as "3 points for each tile", if it is of that shape."""
    for fixed, count in ((operation.left, operation.right), (operation.right, operation.left)):
        if fixed.constant is None:
            continue
        each, so_many = things_counted(count, person), amount(fixed, noun, person).text
        if operation.sign == "*" and each:
            return Phrase(f"{so_many} for each {each.one}")
        if operation.sign == "/" and each and fixed is operation.right and fixed.constant > 1:
            return Phrase(f"1 {noun.one} for every {fixed.constant} {each.many}")
        if operation.sign == "+" and count.binding > Binding.SUM:
            return Phrase(f"{so_many} plus {amount(count, noun, person).closed}", is_open=True)
    return None


def condition(expression: Expression, person: Person = Person.YOU) -> str:
    if expressions.is_condition(expression):
        return number(expression, person)
    return f"{number(expression, person, Binding.SUM)} is not 0"


def _denial(expression: Expression, person: Person) -> str:
    if isinstance(expression, measures.SeasonIs):
        return f"it is not {spoken(expression.name)}"
    if isinstance(expression, expressions.Not):
        text = condition(expression.condition, person)
        return text if expression.condition.binding >= Binding.NOT else f"({text})"
    if expressions.is_condition(expression):
        return f"it is not so that {number(expression, person, Binding.COMPARISON)}"
    return f"{number(expression, person, Binding.SUM)} is 0"


def tiles(filter: TileFilter | None, place: str = "", noun: Noun = TILE) -> Noun:
    """The tiles that pass a filter, at a place such as "in the village"."""
    if filter is None:
        return noun.between("", place)
    if isinstance(filter, tile_filters.Tagged):
        return noun.between(spoken(filter.name), place)
    if isinstance(filter, tile_filters.IsTile):
        return noun.between(spoken(filter.id), place)
    named = noun.between("", "" if isinstance(filter, tile_filters.Adjacent) else place)
    return Noun(f"{named.one} that {passing(filter, False)}", f"{named.many} that {passing(filter, True)}")


def tiles_of(whose: visits.Whose, filter: TileFilter | None, person: Person) -> Noun:
    place = {
        visits.Whose.VILLAGE: f"in {person.village}",
        visits.Whose.OFFER: "on offer",
        visits.Whose.OWN: f"of {person.possessive} own",
        visits.Whose.RIVALS: "in a rival's village",
        visits.Whose.NEIGHBOURS: "in a neighbour's village",
    }[whose]
    if whose is visits.Whose.VILLAGE or not isinstance(filter, tile_filters.Adjacent):
        return tiles(filter, place)
    return tiles(filter, "", TILE.between("", place))


def _items(filter: TileFilter | None, sort: str, place: str) -> Noun:
    """The noun for cards or attachments, which go by the name of their deck alone."""
    if isinstance(filter, tile_filters.Tagged) and filter.sort == sort:
        return Noun.regular(spoken(filter.name)).between("", place)
    return tiles(filter, place, Noun.regular(sort))


def passing(filter: TileFilter, several: bool) -> str:
    """What follows "tiles that", or "a tile that"."""
    said = _predicate(filter, several)
    return said if isinstance(said, str) else said.of(several)


def _predicate(filter: TileFilter, several: bool) -> Predicate | str:
    match filter:
        case tile_filters.Tagged(name) | tile_filters.IsTile(name):
            return Predicate(
                "be", f"{spoken(name)} tiles" if several else with_article(f"{spoken(name)} tile")
            )
        case tile_filters.Upgraded():
            return Predicate("be", "upgraded")
        case tile_filters.Adjacent():
            return Predicate("touch", "this tile")
        case tile_filters.InLine():
            return Predicate("be", "in a straight line with this tile")
        case tile_filters.Other():
            return Predicate("be", "other than this tile")
        case tile_filters.HasBids():
            return Predicate("have", "a bid")
        case tile_filters.Leading():
            return Predicate("have", "your bid in the lead")
        case tile_filters.Linked(way, to_here):
            return Predicate("be", f"joined to {'this tile' if to_here else 'the home'} {by_way(way)}")
        case tile_filters.LinkedByField(to_here):
            return Predicate("share", f"a field with {'this tile' if to_here else 'the home'}")
        case tile_filters.Has(inner):
            item = with_article(_items(inner, "attachment", "").one)
            is_named = isinstance(inner, tile_filters.Tagged | tile_filters.IsTile)
            return Predicate("have", item if is_named else f"({item})")
        case tile_filters.Produces(kinds):
            return Predicate("produce", pieces_noun(kinds).many)
        case tile_filters.JoinedFilters(left, joint, right):
            sides = [(passing(side, several), side.binding) for side in (left, right)]
            return _joined(joint, filter.binding, sides)
        case tile_filters.OppositeFilter(inner):
            said = _predicate(inner, several)
            if isinstance(said, str):
                said = Predicate("be", f"among those that ({passing(inner, True)})")
            return said.of(several, denied=True)
        case _:
            assert_never(filter)
