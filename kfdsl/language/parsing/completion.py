"""What can come at a cursor inside a sentence: keywords from the parser's table, and the names that fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from kfdsl.language.ast.abilities import When
from kfdsl.language.parsing.ast_builder import LONGEST_SENTENCE
from kfdsl.language.parsing.grammar import ParserState, accepts, next_keywords
from kfdsl.language.parsing.lexer import Lexeme, tokenize
from kfdsl.language.parsing.parser import ParseError, parse
from kfdsl.language.vocabulary import EVERY_PIECE, Vocabulary, find
from kfdsl.model.hexes import Way
from kfdsl.model.named_rules import RULES, Rule, RuleType
from kfdsl.model.sorts import Sort
from kfdsl.support.spelling import identifier

WordClass = Literal["keyword", "piece", "param", "tag", "deck", "season", "routine", "rule", "value"]

STARTS = {
    "use": "effect",
    "score": "score",
    "ability": "ability",
    "cost": "bundle",
    "cargo": "bundle",
    "step": "step",
    "tiebreak": "expression",
    "goal": "expression",
    "number": "expression",
    "fits": "tile_filter",
}
"""The fields that hold sentences, and where the grammar starts for each. A rule's id is a field too."""

_UNREADABLE = Lexeme("?", 0, 0)
_MANNERS = ("any", "random", "same", "different")
_OF_A_TILE = ("here", "adjacent")


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    sort: WordClass
    meaning: str = ""


@dataclass(frozen=True, slots=True)
class Completion:
    """A suggested text takes the place of sentence[start:end], the word at the cursor."""

    start: int
    end: int
    suggestions: tuple[Candidate, ...]


def complete(
    field: str, sentence: str, cursor: int, vocabulary: Vocabulary, on_tile: bool = True
) -> Completion:
    """What fits at the cursor and starts with what is typed. `field` is one of STARTS, or a rule's id."""
    start = end = cursor = max(0, min(cursor, len(sentence)))
    while start and _is_in_a_word(sentence[start - 1]):
        start -= 1
    while end < len(sentence) and _is_in_a_word(sentence[end]):
        end += 1
    typed = identifier(sentence[start:cursor])
    fitting = fitting_after(field, sentence[:start], vocabulary, on_tile)
    return Completion(start, end, tuple(each for each in fitting if each.text.startswith(typed)))


def fitting_after(field: str, before: str, vocabulary: Vocabulary, on_tile: bool = True) -> list[Candidate]:
    """Every word that can follow these words: names first, then keywords."""
    if len(before) > LONGEST_SENTENCE or (field not in STARTS and field not in RULES):
        return []
    words = tokenize(before, vocabulary.compounds)
    found = list(_Cursor(field, words, vocabulary).suggestions())
    if not words and on_tile and field in ("use", "score", "ability", "cost"):
        found.append(Candidate("none", "value"))
    has_here = on_tile or ("each", "field") in pairwise(word.text for word in words)
    unique = {each.text: each for each in reversed(found) if has_here or each.text not in _OF_A_TILE}
    return [each for each in found if unique.get(each.text) is each]


def _is_in_a_word(letter: str) -> bool:
    return letter.isalnum() or letter in "_."


class _Cursor:
    def __init__(self, field: str, words: list[Lexeme], vocabulary: Vocabulary) -> None:
        self._field = field
        self._start = STARTS.get(field, "rule_value")
        self._words = words
        self._texts = [word.text for word in words]
        self._vocabulary = vocabulary

    def suggestions(self) -> Iterator[Candidate]:
        if (rule := self._rule_being_set()) and rule.type is not RuleType.NUMBER:
            yield from self._values_of(rule)
            return
        # Only a piece's name after a bracket shows the parser that the bracket is an amount.
        tails = [[], [Lexeme(EVERY_PIECE, 0, 0)]] if self._texts[-1:] == [")"] else [[]]
        for state in filter(None, map(self._state_before, tails)):
            if accepts(state, "NAME"):
                yield from self._names(state)
            yield from (
                Candidate(word, "keyword") for word in next_keywords(state) if self._fits(word, state)
            )

    def _state_before(self, tail: list[Lexeme]) -> ParserState | None:
        """The parser's state after the words, or None if they hold a mistake."""
        try:
            parse([*self._words, *tail, _UNREADABLE], self._start, self._vocabulary)
        except ParseError as error:
            if error.at == len(self._words) + len(tail):
                return error.states[len(self._words)]
        return None

    def _fits(self, keyword: str, state: ParserState) -> bool:
        """Whether a keyword makes sense here, where the parser cannot tell an amount from a piece."""
        last = self._texts[-1] if self._texts else ""
        piece = find(last, self._vocabulary.pieces.names)
        if keyword in _MANNERS:
            return (
                piece is None
                and find(last, self._vocabulary.sorts) is None
                and not self._is_in_plain_occasion()
            )
        if keyword == "except":
            return "except" in self._texts[-2:-1] or bool(piece and piece.is_family)
        is_amount = find(
            last, {**self._vocabulary.params, **self._vocabulary.numbers}
        ) is not None and accepts(state, "RANDOM")
        return keyword[0].isalpha() and not is_amount

    def _is_in_plain_occasion(self) -> bool:
        """Whether the cursor is in an occasion that names no pieces, as all but "produce" are."""
        is_open = self._texts[:1] == ["on"] and "do" not in self._texts
        return is_open and self._texts[1:2] != ["produce"] and "where" not in self._texts

    def _rule_being_set(self) -> Rule | None:
        texts = self._texts
        if self._field in RULES:
            return RULES[self._field] if not texts or texts[-1] == "else" else None
        if self._field == "ability" and len(texts) >= 3 and texts[0] == "rule":
            return RULES.get(texts[1]) if len(texts) == 3 or texts[-1] == "else" else None
        return None

    def _values_of(self, rule: Rule) -> Iterator[Candidate]:
        yield from (
            Candidate(word, "value", saying) for word, saying in zip(rule.words, rule.sayings, strict=True)
        )
        if rule.type is RuleType.KINDS:
            yield from self._pieces(every=False)
            yield Candidate("none", "value")

    def _names(self, state: ParserState) -> Iterator[Candidate]:
        vocabulary = self._vocabulary
        match self._texts:
            case ["rule"] if self._field == "ability":
                yield from (Candidate(id, "rule", rule.meaning) for id, rule in RULES.items())
                yield from self._numbers()
            case ["do"] if self._field == "step":
                yield from (Candidate(routine, "routine") for routine in vocabulary.routines)
            case ["deal" | "draft" | "offer", *_, "from"] if self._field == "step":
                yield from self._decks(Sort.TILE)
            case ["lay", "out", *_, "from"] | [*_, "per", "unfinished"]:
                yield from self._decks(Sort.CARD)
            case [*_, "season", "is"]:
                yield from (Candidate(season, "season") for season in vocabulary.seasons)
            case [*_, "total", "("] | [*_, "total", "(", "printed"]:
                yield from (Candidate(verb, "value") for verb in ("transport", "upgrade"))
                yield from self._numbers()
            case [*_, "longest_loop" | "longest_path" | "linked" as measure, "("]:
                yield from (Candidate(way.name.lower(), "value") for way in Way)
                yield from [Candidate("field", "value")] * (measure == "linked")
            case [*_, "linked" | "longest_path", "(", _, ","]:
                yield from (Candidate(anchor, "value") for anchor in ("home", "here"))
            case [*_, "field", "with"] | [*_, "fields", "where"]:
                yield from self._animals()
            case [*_, "field", "with", number] if number.isdigit():
                yield from self._animals()
            case _ if self._is_in_plain_occasion():
                pass
            case texts if self._field == "ability" and "when" in texts:
                yield from (Candidate(when.value, "value") for when in When if when.value not in texts)
            case _ if accepts(state, "ADJACENT"):
                yield from (Candidate(tag, "tag") for tag in vocabulary.tags)
                yield from (Candidate(id, "value", "that one tile") for id in vocabulary.tiles)
            case _:
                yield from self._pieces_and_params(state)

    def _pieces_and_params(self, state: ParserState) -> Iterator[Candidate]:
        takes_a_number = accepts(state, "NUMBER")
        names_a_piece = not takes_a_number or accepts(state, "RANDOM")
        goods = dict.fromkeys((*self._vocabulary.pieces.names, *self._vocabulary.sorts), True)
        if self._texts and find(self._texts[-1], goods) is not None:
            return
        if names_a_piece:
            measuring = self._field == "score" or self._texts[-2:] == ["count", "("]
            standing_in = self._field == "ability" and self._texts[:1] not in (["on"], ["in"], ["while"])
            yield from self._pieces(
                every=measuring or standing_in or self._texts[-1:] in (["any"], ["except"])
            )
            yield from self._cards_and_attachments()
        if takes_a_number:
            yield from (Candidate(id, "param", str(value)) for id, value in self._vocabulary.params.items())
            yield from self._numbers()

    def _cards_and_attachments(self) -> Iterator[Candidate]:
        """The decks that can be named here: to be produced, counted or cargo, or cards to be paid."""
        verbs = (word for word in reversed(self._texts) if word in ("produce", "pay", "take"))
        verb = "produce" if self._field == "cargo" else next(verbs, "")
        is_occasion = self._texts[:1] == ["on"] and "do" not in self._texts
        if self._texts[-2:] == ["count", "("] or (verb == "produce" and not is_occasion):
            yield from self._decks(Sort.CARD, Sort.ATTACHMENT)
        elif verb == "pay":
            yield from self._decks(Sort.CARD)

    def _decks(self, *holding: Sort) -> Iterator[Candidate]:
        for deck in self._vocabulary.decks:
            if (sort := self._vocabulary.sorts.get(deck, Sort.TILE)) in holding:
                yield Candidate(deck, "deck", f"a deck of {sort}s")

    def _numbers(self) -> Iterator[Candidate]:
        return (Candidate(id, "param", "a named number") for id in self._vocabulary.numbers)

    def _animals(self) -> Iterator[Candidate]:
        pieces = self._vocabulary.pieces
        return (
            one for one in self._pieces(every=False) if not pieces.names[one.text].mask & ~pieces.in_fields
        )

    def _pieces(self, every: bool) -> Iterator[Candidate]:
        """The kinds and families. `every` adds the marker and `piece`, which are counted but not traded."""
        pieces = self._vocabulary.pieces
        for name in pieces.names.values():
            if every or (name.id != EVERY_PIECE and pieces.marker not in name.kinds):
                kinds = ", ".join(pieces.kinds[kind].id for kind in name.kinds)
                yield Candidate(name.id, "piece", kinds if name.is_family else name.noun)
