"""From lexemes to a Lark tree, deciding for each word whether it is a keyword or a name.

Packs choose their own names, and the language gains keywords, so the two can be the same word:

1. A word is a keyword only where the grammar accepts that keyword. Anywhere else it is a name.
2. Where a name is accepted too, and the pack declares that name, the next lexeme decides: "count" is the
   keyword in "count(gold)", and a param in "count + 1".
3. If the next lexeme fits both readings, a keyword of format 1 stays a keyword, and a later one gives way
   to the name. So no new keyword changes the meaning of a sentence that was valid before it.
"""

from dataclasses import dataclass

from lark import Token, Tree

from kfdsl.language.keywords import AFTER_GOODS, ORIGINAL_KEYWORDS, RESERVED
from kfdsl.language.parsing.grammar import END, ParserState, accepts, after, keywords, lark, start_state
from kfdsl.language.parsing.lexer import Lexeme, closing_bracket
from kfdsl.language.vocabulary import Vocabulary


@dataclass
class ParseError(Exception):
    """The lexeme at index `at` cannot come next. `states` has the state before each lexeme up to that one.

    If the sentence stops too soon, `at` is the number of its lexemes.
    """

    at: int
    states: list[ParserState]


def parse(lexemes: list[Lexeme], start: str, vocabulary: Vocabulary) -> Tree[Token]:
    parser = lark().parse_interactive("", start)
    for token in _tokens(lexemes, start, vocabulary):
        parser.feed_token(token)
    tree: Tree[Token] = parser.feed_token(Token(END, ""))
    return tree


def _tokens(lexemes: list[Lexeme], start: str, vocabulary: Vocabulary) -> list[Token]:
    """The lexemes as Lark's tokens. Raises ParseError unless they make a whole sentence."""
    states, tokens = [start_state(start)], []
    for index, lexeme in enumerate(lexemes):
        terminal, text = _terminal(lexemes, index, states[-1], vocabulary)
        if terminal != "NAME" and _is_declared_name(lexemes, index, states[-1], vocabulary):
            terminal = "NAME"
        if (state := after(states[-1], terminal)) is None:
            raise ParseError(index, states)
        states.append(state)
        tokens.append(Token(terminal, text, lexeme.start, 1, 1, 1, 1, lexeme.end))
    if not accepts(states[-1], END):
        raise ParseError(len(lexemes), states)
    return tokens


def _terminal(
    lexemes: list[Lexeme], index: int, state: ParserState, vocabulary: Vocabulary
) -> tuple[str, str]:
    """The terminal of a lexeme by rule 1, and the text of its token."""
    lexeme = lexemes[index]
    text = lexeme.text
    if lexeme.is_number:
        return "NUMBER", text
    if text == "(" and accepts(state, "_AMOUNT_BRACKET") and _opens_amount(lexemes, index, vocabulary):
        return "_AMOUNT_BRACKET", text
    if not lexeme.is_name:
        return keywords().get(text, "UNKNOWN"), text
    if text in AFTER_GOODS or _accepts_keyword(state, text):
        return keywords()[text], text
    # A keyword's final "s" is optional, as in "gain 1 point".
    respelt = text.removesuffix("s") if text.endswith("s") else f"{text}s"
    is_keyword = len(text) > 3 and _accepts_keyword(state, respelt)
    if is_keyword and not (vocabulary.knows(text) and accepts(state, "NAME")):
        return keywords()[respelt], respelt
    return "NAME", text


def _accepts_keyword(state: ParserState, word: str) -> bool:
    return word in keywords() and accepts(state, keywords()[word])


def _is_declared_name(lexemes: list[Lexeme], index: int, state: ParserState, vocabulary: Vocabulary) -> bool:
    """Whether a keyword is one of the pack's own names here, by rules 2 and 3."""
    text = lexemes[index].text
    if text in RESERVED or text not in keywords() or not accepts(state, "NAME"):
        return False
    # A tile's id is a name only where a filter can begin.
    if not (vocabulary.knows(text) or (accepts(state, "ADJACENT") and text in vocabulary.tiles)):
        return False

    def next_fits(terminal: str) -> bool:
        following = after(state, terminal)
        if following is None:
            return False
        is_last = index + 1 == len(lexemes)
        return accepts(following, END if is_last else _terminal(lexemes, index + 1, following, vocabulary)[0])

    return not next_fits(keywords()[text]) or (text not in ORIGINAL_KEYWORDS and next_fits("NAME"))


def _opens_amount(lexemes: list[Lexeme], index: int, vocabulary: Vocabulary) -> bool:
    """Whether a piece follows this bracket's end, as in "(players + 1) wood" but not "(1 iron or 1 wood)"."""
    closing = closing_bracket(lexemes, index)
    if closing is None or closing + 1 == len(lexemes):
        return False
    following = lexemes[closing + 1]
    is_keyword = following.text in ("anywhere", "once", "to") and not vocabulary.knows(following.text)
    return following.is_name and following.text not in AFTER_GOODS and not is_keyword
