"""A sentence cut into words, numbers and signs, each in its one spelling."""

import re
from collections.abc import Collection
from typing import NamedTuple

from kfdsl.support.spelling import identifier

_LETTER = r"[\w\u0300-\u036f]"
_PART = re.compile(rf"[0-9]+(?:\.[0-9]+)?|[^\W\d]{_LETTER}*(?:\.{_LETTER}+)*|[<>=!+*-]=|\S")
_SIGNS = {
    "==": "=",
    "\u2265": ">=",
    "\u2264": "<=",
    "\u2260": "!=",
    "\u00d7": "*",
    "\u2212": "-",
    "\u2013": "-",
}
_JOINED_KEYWORDS = ("longest_loop", "best_rival")
_LONGEST_NAME = 6


class Word(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_name(self) -> bool:
        return self.text[0].isalpha() or self.text[0] == "_"

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit()


def words_of(sentence: str, compounds: Collection[str]) -> list[Word]:
    """Words that spell one of the compounds together, as "start marker" does, become one."""
    parts = [
        Word(_SIGNS.get(part[0]) or identifier(part[0]), *part.span()) for part in _PART.finditer(sentence)
    ]
    first_words = {name.partition("_")[0] for name in (*compounds, *_JOINED_KEYWORDS)}
    words: list[Word] = []
    while parts:
        length = 1
        if parts[0].text in first_words:
            for count in range(2, min(len(parts), _LONGEST_NAME) + 1):
                name = "_".join(part.text for part in parts[:count])
                if name in compounds or name.removesuffix("s") in compounds or name in _JOINED_KEYWORDS:
                    length = count
        words.append(
            Word("_".join(part.text for part in parts[:length]), parts[0].start, parts[length - 1].end)
        )
        del parts[:length]
    return words


def closing_bracket(words: list[Word], opening: int) -> int | None:
    depth = 0
    for index in range(opening, len(words)):
        depth += (words[index].text == "(") - (words[index].text == ")")
        if not depth:
            return index
    return None
