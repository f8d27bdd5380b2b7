"""The English of any sentence reads back to its meaning, or to a choice that holds it."""

import random

import pytest

from kfdsl.language.ast.base import Construct
from kfdsl.language.ast.control import If, Or, Then
from kfdsl.language.ast.exchanges import Produce, Take
from kfdsl.language.ast.expressions import (
    OPERATORS,
    Conditional,
    Lookup,
    MinMax,
    Negative,
    Not,
    Operation,
)
from kfdsl.language.ast.goods import DeckLot, Kinds
from kfdsl.language.ast.items import Obtain
from kfdsl.language.ast.measures import SeasonIs
from kfdsl.language.ast.scores import Gain
from kfdsl.language.ast.tile_filters import JoinedFilters
from kfdsl.language.ast.unions import Expression
from kfdsl.language.ast.village_effects import Transport, Upgrade
from kfdsl.model.named_rules import RULES, RuleType
from kfdsl.text.english import english
from kfdsl.wording.readings import EverydayReader
from kfdsl.wording.usual_spelling import compiled
from tests.generated import Author

WORLDS = range(24)


def value(number, world):
    """What an expression comes to in a made-up game, in which each measure has some value."""
    if number.constant is not None:
        return number.constant
    match number:
        case Operation(left, sign, right):
            return int(OPERATORS[sign].apply(value(left, world), value(right, world)))
        case Negative(operand):
            return -value(operand, world)
        case Not(condition):
            return int(not value(condition, world))
        case Conditional(then, condition, otherwise):
            return (
                value(then, world)
                if value(condition, world)
                else (otherwise and value(otherwise, world)) or 0
            )
        case MinMax(extreme, numbers):
            return {"min": min, "max": max}[extreme](value(each, world) for each in numbers)
        case Lookup(key, entries):
            at = min(value(key, world), len(entries))
            return value(entries[at - 1], world) if at > 0 else 0
    values = (0, 1) if isinstance(number, SeasonIs) else (0, 0, 1, 2, 3, 5, 8)
    return random.Random(f"{world} {parts(number, world)}").choice(values)


def parts(construct, world):
    def part(name):
        found = getattr(construct, name)
        return not found or bool(value(found, world)) if name == "condition" else outcome(found, world)

    return type(construct).__name__, *map(part, construct.__match_args__)


def outcome(construct, world):
    """What a construct does in that game, whatever its way of calculating and its needless brackets."""
    match construct:
        case tuple():
            return tuple(outcome(each, world) for each in construct)
        case Kinds():
            return construct.mask
        case JoinedFilters(_, joint, _):
            return joint, *(outcome(each, world) for each in joined(construct, joint))
        case Or():
            return "Or", *(outcome(each, world) for each in flattened(construct))
        case If() | Then() | Produce() | Gain() | Obtain() | Transport() | Upgrade() | Take():
            done = steps(construct, world)
            return done[0] if len(done) == 1 else ("Then", *done)
    if isinstance(construct, Expression):
        return value(construct, world)
    return parts(construct, world) if isinstance(construct, Construct) else construct


def steps(effect, world):
    """Each piece that is gained is a step, so 2 wood and 1 wood are 3 wood."""
    match effect:
        case None:
            return []
        case If(then, condition, otherwise):
            return steps(then if value(condition, world) else otherwise, world)
        case Then(links) if not any(link.is_price for link in links):
            return [step for link in links for step in steps(link, world)]
        case Then(links):
            return [("Priced", *(step for link in links for step in steps(link, world)))]
        case Produce(goods, where) | Take(goods, where):
            lots = [(value(lot.amount, world) if lot.amount else 1, lot) for lot in goods.lots]
            one = type(effect).__name__, where
            return [(*one, lot.manner, lot.kinds.mask, not lot.amount) for n, lot in lots for _ in range(n)]
        case Gain(amount) | Transport(amount) | Upgrade(amount) | Obtain(DeckLot(amount)):
            return [parts(effect, world)] if value(amount, world) else []
    return [outcome(effect, world)]


def meaning(sentence):
    return [outcome(sentence, world) for world in WORLDS]


def flattened(choice):
    return [
        each
        for option in choice.options
        for each in (flattened(option) if isinstance(option, Or) else [option])
    ]


def joined(filter, joint):
    is_joined = getattr(filter, "joint", None) == joint
    return [*joined(filter.left, joint), *joined(filter.right, joint)] if is_joined else [filter]


def read_back(seed, field, count):
    author = Author(seed)
    reader = EverydayReader(author.sentences.vocabulary)
    for _ in range(count):
        place = (author.dice.random() < 0.8,) if field in ("score", "ability") else ()
        sentence = author.write(field, *place)
        built = author.compile(field, sentence, *place)
        found = reader.meanings(field, english(built), *place)
        meant = [
            meaning(author.compile(field, each.written, *place)) for each in found if len(each.sentences) == 1
        ]
        yield sentence, english(built), found, meaning(built) in meant


@pytest.mark.parametrize("field", ["use", "score", "ability", "cost"])
def test_the_english_of_a_generated_sentence_reads_back(field):
    assert [
        (sentence, said, found) for sentence, said, found, holds in read_back(1, field, 150) if not holds
    ] == []


@pytest.mark.parametrize("field", ["use", "score", "ability"])
def test_the_english_of_every_recipe_reads_back(reader, field):
    """Many have words of their own, in shapes that are seldom generated."""
    rare = {
        "use": ["neutral bids (highest_bid + 2)", "become start player if rank(points) = players"],
        "score": ["5 if points < best_rival(points)"],
        "ability": [
            f"rule {rule.id} {change}"
            for rule in RULES.values()
            for change in ("= 0", "= 1 here", "= 3", "+= 1", "-= 2 here")
            if rule.type is RuleType.NUMBER
        ],
    }
    for sentence in [recipe.sentence for recipe in reader.recipes(field, True)] + rare[field]:
        built = compiled(field, sentence, reader.vocabulary)
        found = [each.written for each in reader.meanings(field, english(built)) if not each.sentences[1:]]
        assert meaning(built) in [meaning(compiled(field, each, reader.vocabulary)) for each in found], (
            sentence
        )
