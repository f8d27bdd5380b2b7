"""The everyday grammar, and every way in which it matches a text.

Lark reads the files. Its Earley parser is not used, as it is far too slow for a text that is being typed, and
cannot be stopped by the size of its work.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from lark import Lark

from kfdsl.support import disk_cache
from kfdsl.support.shipped import GRAMMARS
from kfdsl.wording.composing import Doubt, filled, unmarked

STARTS = ("use", "score", "ability", "cost")
WORD = r"[a-z0-9']+\??"
# "you", or what may be a new command: "each rival loses 1 wood, gain 1 gold".
_TO_THE_READER = re.compile(
    r"\byour?\b|(,|^\w+s .*\b(and|then)) (gain|get|take|draw|score|produce|receive|collect|lose|pay) "
)
_MOST_STEPS = 150_000
_DEEPEST = 250

Tags = dict[tuple[str, int], list[tuple[int, str]]]
"""By terminal and first word: each match's end, and what it gives."""
_Matches = dict[tuple[int, str], Doubt]


@dataclass
class Branch:
    """The lines of one rule that begin with the same symbols. `templates` are of those that end here."""

    following: dict[str, "Branch"] = field(default_factory=dict)
    templates: list[str | None] = field(default_factory=list)


@dataclass
class Grammar:
    rules: dict[str, Branch]
    patterns: dict[str, str]
    words: frozenset[str]


def spaced(pattern: str) -> str:
    """A pattern of the grammar as it is matched: with a space after each word, and none after a sign."""
    return re.sub(rf"({WORD})|\\? ", lambda found: f"{found[1]} " if found[1] else "", pattern)


@cache
def grammar() -> Grammar:
    known: Grammar | None = disk_cache.recall("everyday grammar")
    if known is None:
        known = _built()
        disk_cache.keep(known, "everyday grammar")
    return known


def _built() -> Grammar:
    templates: dict[str | None, str] = {}

    def alias(line: re.Match[str]) -> str:
        templates[name := f"line_{len(templates)}"] = line[3]
        return f"{line[1]} ({line[2]}) -> {name}"

    text = "\n".join(path.read_text("utf-8") for path in sorted(GRAMMARS.glob("everyday/*.lark")))
    text = re.sub(r"^(\S+:| +\|)(.*) // =>(.*)", alias, text, flags=re.MULTILINE)
    lark = Lark(text, parser=None, lexer="basic", start=list(STARTS))
    rules: dict[str, Branch] = {}
    for rule in lark.rules:
        branch = rules.setdefault(str(rule.origin.name), Branch())
        for symbol in rule.expansion:
            branch = branch.following.setdefault(str(symbol.name), Branch())
        template = templates.get(rule.alias)
        noun = rule.origin.name.partition("{")[2].removesuffix("}")
        branch.templates += template.replace("$noun", f"${noun}").split("||") if template else [template]
    patterns = {str(terminal.name): spaced(terminal.pattern.to_regexp()) for terminal in lark.terminals}
    words = {word for pattern in patterns.values() for word in re.findall(WORD, pattern)}
    forms = {form for word in words for form in (word.removesuffix("?"), re.sub(r".\?", "", word))}
    return Grammar(rules, patterns, frozenset(forms))


@cache
def _pattern(terminal: str) -> re.Pattern[str]:
    return re.compile(grammar().patterns[terminal])


class TooMuchWork(Exception):
    """The text has too many readings, or nests too deeply."""


class Chart:
    """The matches of each symbol at each word of one text. Each is worked out once."""

    def __init__(self, words: list[str], tags: Tags) -> None:
        self._grammar, self._words, self._tags = grammar(), words, tags
        self._text, self._offsets = "", [0]
        for word in words:
            self._text += f"{word} " if word[-1].isalnum() else word
            self._offsets.append(len(self._text))
        self._known: dict[tuple[str, int], _Matches] = {}
        self._steps = 0

    def whole(self, start: str) -> dict[str, Doubt]:
        """What the rule gives for all of the text. Raises TooMuchWork."""
        matches = self._matches(start, 0, 0).items()
        return {text: doubt for (end, text), doubt in matches if end == len(self._offsets) - 1}

    def _matches(self, symbol: str, at: int, depth: int) -> _Matches:
        if (symbol, at) not in self._known:
            is_rule = symbol in self._grammar.rules
            self._known[symbol, at] = self._rule(symbol, at, depth) if is_rule else self._terminal(symbol, at)
        return self._known[symbol, at]

    def _terminal(self, symbol: str, at: int) -> _Matches:
        if symbol not in self._grammar.patterns:
            tagged = ((end, *unmarked(value)) for end, value in self._tags.get((symbol, at), ()))
            return {(end, text): doubt for end, text, doubt in tagged}
        pattern, start = _pattern(symbol), self._offsets[at]
        if not pattern.match(self._text, start):
            return {}
        ends = enumerate(self._offsets[at : at + 16], at)
        return {(end, ""): Doubt() for end, offset in ends if pattern.fullmatch(self._text, start, offset)}

    def _rule(self, symbol: str, at: int, depth: int) -> _Matches:
        found: _Matches = {}
        begun: list[tuple[Branch, int, tuple[tuple[str, str], ...], Doubt]]
        begun = [(self._grammar.rules[symbol], at, (), Doubt())]
        while begun:
            branch, end, parts, doubt = begun.pop()
            self._steps += 1 + len(branch.following) + 10 * len(branch.templates)
            if self._steps > _MOST_STEPS or depth > _DEEPEST:
                raise TooMuchWork
            for template in branch.templates:
                plain, own = unmarked(template or "")
                if "&" in (template or "") and _TO_THE_READER.search(" ".join(self._words[at:end])):
                    own = own.plus(Doubt(1, True))
                text = (
                    " ".join(part for _, part in parts) if template is None else filled(plain, _named(parts))
                )
                if text is not None:
                    self._steps += len(text) // 8
                    key = end, " ".join(text.split())
                    found[key] = min(doubt.plus(own), found.get(key, doubt.plus(own)))
            for child, rest in branch.following.items():
                for (further, part), its in self._matches(child, end, depth + 1).items():
                    begun.append((rest, further, (*parts, (child, part)), doubt.plus(its)))
        return found


def _named(parts: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """The parts by the names that templates use: lot, lot2, lot3."""
    seen, named = Counter[str](), {}
    for symbol, text in parts:
        seen[name := symbol.partition("{")[0]] += 1
        named[f"{name}{seen[name]}" if seen[name] > 1 else name] = text
    return named
