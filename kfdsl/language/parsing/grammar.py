"""The Lark parser of the files in grammar/, and what its table says about words."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark
from lark.parsers.lalr_analysis import Shift

from kfdsl.support.shipped import GRAMMARS

STARTS = ("effect", "score", "ability", "step", "expression", "bundle", "rule_value")
END = "$END"
AFTER_GOODS = frozenset({"and", "or", "then", "if", "else", "here", "from", "at", "except"})
"""The words that can follow a piece's name. Any other word there shows that the name was an amount."""
RESERVED = AFTER_GOODS | {
    "adjacent", "all", "any", "do", "none", "not", "pay", "piece", "players", "produce", "random", "rule",
    "same", "season", "take", "the", "tiles", "upgraded",
}  # fmt: skip
"""The words that cannot be names. Any other keyword is told from a name by the word that follows it."""


def _cache_file() -> str | bool:
    """Building the table takes longer than checking a pack. Lark rebuilds a stale or damaged copy."""
    with suppress(OSError, RuntimeError):
        folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kfdsl"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return str(folder / "grammar.cache")
    return False


@cache
def lark() -> Lark:
    text = "\n".join(path.read_text("utf-8") for path in sorted(GRAMMARS.glob("*.lark")))
    return Lark(
        text, parser="lalr", lexer="basic", start=list(STARTS), propagate_positions=True, cache=_cache_file()
    )


@cache
def keywords() -> Mapping[str, str]:
    """Each fixed word and sign, and Lark's name for it."""
    return {terminal.pattern.value: terminal.name for terminal in lark().terminals}


@cache
def _states() -> Mapping[int, Mapping[str, tuple[object, Any]]]:
    states: Mapping[int, Mapping[str, tuple[object, Any]]] = lark().parser.parser._parse_table.states
    return states


@cache
def _end_states() -> frozenset[int]:
    return frozenset(lark().parser.parser._parse_table.end_states.values())


def after(stack: Sequence[int], terminal: str) -> Sequence[int] | None:
    """The parser's states once it has read the terminal, or None if that cannot come next."""
    states, path = _states(), list(stack)
    while entry := states[path[-1]].get(terminal):
        action, target = entry
        if action is Shift:
            return [*path, target]
        del path[len(path) - len(target.expansion) :]
        path.append(states[path[-1]][target.origin.name][1])
        if terminal == END and path[-1] in _end_states():
            return path
    return None


def accepts(stack: Sequence[int], terminal: str) -> bool:
    """Lark's own `accepts` copies the whole parser for every terminal."""
    return after(stack, terminal) is not None


def next_keywords(stack: Sequence[int]) -> list[str]:
    return sorted(word for word, terminal in keywords().items() if accepts(stack, terminal))
