"""The parts that English is built from. Each knows its person and number, so no finished text is edited."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from kfdsl.language.ast.goods import Kinds
from kfdsl.model.hexes import Way
from kfdsl.support.spelling import listing, plural, spoken


class Person(Enum):
    """Whom a sentence is about."""

    YOU = ("you", "your", "the")
    OTHER = ("they", "their", "the")  # another player, who acts on this tile
    RIVAL = ("they", "their", "their")  # another player, measured by their own village
    IN_FIELD = ("you", "your", "your")  # inside `each field`

    def __init__(self, pronoun: str, possessive: str, before_village: str) -> None:
        self.pronoun, self.possessive, self.village = pronoun, possessive, f"{before_village} village"

    def tile(self) -> str:
        """What a sentence means by "here", for all but animals."""
        return "that field's first tile" if self is Person.IN_FIELD else "this tile"

    def place(self, kinds: Iterable[Kinds], on: str = "on", within: str = "in") -> str:
        """Where "here" is for those pieces, after the preposition for a tile or for a field."""
        if not all(each.name.in_fields for each in kinds):
            return f"{on} {self.tile()}"
        return f"{within} {'that field' if self is Person.IN_FIELD else 'a field of this tile'}"


class Noun(NamedTuple):
    one: str
    many: str

    @classmethod
    def regular(cls, word: str) -> "Noun":
        return cls(word, plural(word))

    def between(self, before: str, after: str) -> "Noun":
        return Noun(*(words(before, form, after) for form in self))


POINT, TILE, TIME, STEP, WORKER = map(Noun.regular, ("point", "tile", "time", "step", "worker"))


class Phrase(NamedTuple):
    """Some words. If it `is_open` they seem to take in what follows, as "7 plus 3 for each tile" does."""

    text: str
    is_open: bool = False

    @property
    def closed(self) -> str:
        return f"({self.text})" if self.is_open else self.text


class Clause(NamedTuple):
    """A verb and what follows it. If that `is_one_thing`, others can share the verb after an "or"."""

    verb: str
    rest: str
    is_one_thing: bool = False

    def command(self) -> str:
        return f"{self.verb} {self.rest}"

    def done_by(self, subject: str) -> str:
        return words(subject, _third_person(self.verb), self.rest)


class Predicate(NamedTuple):
    """What is said of tiles. The verb is "be", or a regular one."""

    verb: str
    rest: str

    def of(self, several: bool, denied: bool = False) -> str:
        if self.verb == "be":
            return words("are" if several else "is", "not" if denied else "", self.rest)
        if denied:
            return words("do" if several else "does", "not", self.verb, self.rest)
        return words(self.verb if several else _third_person(self.verb), self.rest)


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "sh", "ch", "o")) else f"{verb}s"


def words(*parts: str) -> str:
    """The parts that are not empty, with spaces between."""
    return " ".join(part for part in parts if part)


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def exceptions(kinds: Kinds) -> str:
    ids = [spoken(name.id) for name in kinds.excepted]
    return f"(not {listing(ids, 'or')})" if ids else ""


def pieces_noun(kinds: Kinds) -> Noun:
    return Noun(kinds.name.noun, kinds.name.nouns).between("", exceptions(kinds))


def by_way(way: Way) -> str:
    return "over any edges" if way is Way.ANY else f"by {way.name.lower()}"
