"""From words to a Lark tree. A word is a keyword only where that keyword can stand, and a name elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass

from lark import Token, Tree, UnexpectedToken

from kfdsl.language.parsing.grammar import AFTER_GOODS, END, RESERVED, accepts, after, keywords, lark
from kfdsl.language.parsing.lexer import Word, closing_bracket
from kfdsl.language.vocabulary import Vocabulary


@dataclass
class Stuck(Exception):
    """The word at index `at` cannot come next. `stacks` has the parser's state before each word up to it."""

    at: int
    stacks: list[Sequence[int]]


def parse(words: list[Word], start: str, vocabulary: Vocabulary) -> Tree[Token]:
    parser = lark().parse_interactive(start=start)
    stacks: list[Sequence[int]] = []
    try:
        for index, word in enumerate(words):
            stacks.append(tuple(parser.parser_state.state_stack))
            terminal, text = _terminal(words, index, stacks[-1], vocabulary)
            if terminal != "NAME" and _is_declared_name(words, index, stacks[-1], vocabulary):
                terminal = "NAME"
            parser.feed_token(Token(terminal, text, word.start, 1, 1, 1, 1, word.end))
        stacks.append(tuple(parser.parser_state.state_stack))
        tree: Tree[Token] = parser.feed_token(Token(END, ""))
    except UnexpectedToken:
        raise Stuck(len(stacks) - 1, stacks) from None
    return tree


def _terminal(words: list[Word], index: int, stack: Sequence[int], vocabulary: Vocabulary) -> tuple[str, str]:
    word = words[index]
    text = word.text
    if word.is_number:
        return "NUMBER", text
    if text == "(" and _opens_amount(words, index) and accepts(stack, "_AMOUNT_BRACKET"):
        return "_AMOUNT_BRACKET", text
    if not word.is_name:
        return keywords().get(text, "UNKNOWN"), text
    if text in AFTER_GOODS or (text in keywords() and accepts(stack, keywords()[text])):
        return keywords()[text], text
    other_number = text.removesuffix("s") if text.endswith("s") else f"{text}s"
    is_keyword = len(text) > 3 and other_number in keywords() and accepts(stack, keywords()[other_number])
    if is_keyword and not (vocabulary.knows(text) and accepts(stack, "NAME")):
        return keywords()[other_number], other_number
    return "NAME", text


def _is_declared_name(words: list[Word], index: int, stack: Sequence[int], vocabulary: Vocabulary) -> bool:
    """Whether a keyword is one of the pack's own names here, as `count` is in "count + 1"."""
    text = words[index].text
    if text in RESERVED or text not in keywords() or not (vocabulary.knows(text) and accepts(stack, "NAME")):
        return False
    as_keyword = after(stack, keywords()[text])
    if as_keyword is None:
        return True
    if index + 1 == len(words):
        return not accepts(as_keyword, END)
    return not accepts(as_keyword, _terminal(words, index + 1, as_keyword, vocabulary)[0])


def _opens_amount(words: list[Word], index: int) -> bool:
    closing = closing_bracket(words, index)
    if closing is None or closing + 1 == len(words):
        return False
    return words[closing + 1].is_name and words[closing + 1].text not in AFTER_GOODS
