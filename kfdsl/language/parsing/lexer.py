"""Cuts a sentence into words, numbers and signs."""

import re
from collections.abc import Collection
from typing import NamedTuple

from kfdsl.support.spelling import identifier

_LETTER = r"[\w\u0300-\u036f]"
_PART = re.compile(rf"[0-9]+(?:\.[0-9]+)?|[^\W\d]{_LETTER}*(?:\.{_LETTER}+)*|[<>=!+*-]=|\S")
_STANDARD_SIGNS = {
    "==": "=",
    "\u2265": ">=",
    "\u2264": "<=",
    "\u2260": "!=",
    "\u00d7": "*",
    "\u2212": "-",
    "\u2013": "-",
}
# Write a new keyword of two words as two keywords. Joined here, it would swallow a param and a piece that
# a pack happens to call by those words.
_JOINED_KEYWORDS = ("longest_loop", "best_rival")
_MOST_WORDS_IN_A_NAME = 6


class Lexeme(NamedTuple):
    """A word, a number or a sign. `text` is its standard spelling, and sentence[start:end] what was typed."""

    text: str
    start: int
    end: int

    @property
    def is_name(self) -> bool:
        return any(letter.isalpha() or letter == "_" for letter in self.text)

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit()


def tokenize(sentence: str, compounds: Collection[str]) -> list[Lexeme]:
    """A sentence's lexemes. Words that spell a compound name become one: "start marker" is start_marker."""
    parts: list[Lexeme] = []
    for part in _PART.finditer(sentence):
        text, start = _STANDARD_SIGNS.get(part[0]) or identifier(part[0]), part.start()
        # "2wood" is a number and a piece, unless a tile has that id, as in 2nd_mill.
        if parts and parts[-1].is_number and parts[-1].end == start and parts[-1].text + text in compounds:
            text, start = parts[-1].text + text, parts.pop().start
        parts.append(Lexeme(text, start, part.end()))
    first_words = {name.partition("_")[0] for name in (*compounds, *_JOINED_KEYWORDS)}
    lexemes: list[Lexeme] = []
    while parts:
        length = 1
        if parts[0].text in first_words:
            for count in range(2, min(len(parts), _MOST_WORDS_IN_A_NAME) + 1):
                name = "_".join(part.text for part in parts[:count])
                if name in compounds or name.removesuffix("s") in compounds or name in _JOINED_KEYWORDS:
                    length = count
        text = "_".join(part.text for part in parts[:length])
        lexemes.append(Lexeme(text, parts[0].start, parts[length - 1].end))
        del parts[:length]
    return lexemes


def closing_bracket(lexemes: list[Lexeme], opening: int) -> int | None:
    depth = 0
    for index in range(opening, len(lexemes)):
        depth += (lexemes[index].text == "(") - (lexemes[index].text == ")")
        if not depth:
            return index
    return None
