"""The Lark parser of the files in grammar/, and which terminals it accepts at each point of a sentence."""

from collections.abc import Mapping
from functools import cache, lru_cache

from lark import Lark, Token, UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from kfdsl.support.cache_folder import cache_folder
from kfdsl.support.shipped import GRAMMARS

STARTS = ("effect", "score", "ability", "step", "expression", "bundle", "rule_value", "tile_filter")
END = "$END"


def _cache_file() -> str | bool:
    """Building the table takes longer than checking a pack. Lark rebuilds a stale or damaged copy."""
    folder = cache_folder()
    return str(folder / "grammar.cache") if folder else False


@cache
def lark() -> Lark:
    text = "\n".join(path.read_text("utf-8") for path in sorted(GRAMMARS.glob("*.lark")))
    return Lark(
        text, parser="lalr", lexer="basic", start=list(STARTS), propagate_positions=True, cache=_cache_file()
    )


@cache
def keywords() -> Mapping[str, str]:
    """Each fixed word and sign of the grammar, with the name of its terminal."""
    return {terminal.pattern.value: terminal.name for terminal in lark().terminals}


class ParserState:
    """The parser after the first terminals of a sentence. It is never changed: `after` makes a new one."""

    def __init__(self, parser: InteractiveParser) -> None:
        self.parser = parser


@cache
def start_state(start: str) -> ParserState:
    return ParserState(lark().parse_interactive("", start))


@lru_cache(maxsize=4096)  # most sentences begin like some other one
def after(state: ParserState, terminal: str) -> ParserState | None:
    """The state once the terminal is read, or None if it cannot come next."""
    # `choices` may list too much, as LALR merges similar states. Only feeding the terminal tells for sure.
    if terminal not in state.parser.choices():
        return None
    # The copies share their half-built trees and spoil them, which is why `parse` builds its own.
    parser = state.parser.copy(deepcopy_values=False)
    try:
        parser.feed_token(Token(terminal, ""))
    except UnexpectedToken:
        return None
    return ParserState(parser)


def accepts(state: ParserState, terminal: str) -> bool:
    """Quicker than Lark's own `accepts`, which tries every terminal."""
    return after(state, terminal) is not None


def next_keywords(state: ParserState) -> list[str]:
    return sorted(word for word, terminal in keywords().items() if accepts(state, terminal))
