"""Things that people write from habit, and that the language writes in another way. Each gets a fix."""

import re
import unicodedata
from collections.abc import Callable, Collection
from itertools import pairwise, takewhile

from kfdsl.language.parsing.grammar import accepts, next_keywords
from kfdsl.language.parsing.lexer import Lexeme
from kfdsl.language.parsing.parser import ParseError
from kfdsl.language.vocabulary import Vocabulary, find
from kfdsl.support.diagnostics import Diagnostic, Fix, LocatedText, Span

POINTS = ("point", "points", "pt", "pts", "vp", "vps", "victory")
JOINERS = ("+", "&", "plus", ",")
_PLAIN_SIGNS = {"\u00f7": "/", "\u00b7": "*", "\u2010": "-", "\u2011": "-", "\u2014": "-"}
_GROUPED_DIGITS = re.compile(r"(?<![\w.])[1-9][0-9]{0,2}(?:[,.'_\s][0-9]{3})+(?![0-9])")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+")
_LIKE_EXCEPT = ("but", "excluding", "without")
_GIVING_VERBS = ("produce", "pay", "take", "gain", "transport", "upgrade")
_LIST_JOINERS = ("and", "or", "nor", ",", "&")


def rewording(
    text: LocatedText, lexemes: list[Lexeme], error: ParseError, vocabulary: Vocabulary
) -> Diagnostic | None:
    if mistake := _unusual_characters(text, lexemes) or misworded_count(text, lexemes, vocabulary):
        return mistake
    # Such a word can pass for a piece, so the parser may stop after it.
    for lexeme, state in zip(lexemes, error.states, strict=False):
        if lexeme.text in _LIKE_EXCEPT and accepts(state, "EXCEPT") and not vocabulary.knows(lexeme.text):
            span = text.locate(lexeme.start, lexeme.end)
            return _mistake(span, f'"{lexeme.text}" does not leave a kind out', 'write "except"', "except")
    if error.at == len(lexemes):
        return None
    return _separator_in_number(text, lexemes[error.at]) or _other_word(text, lexemes, error, vocabulary)


def _mistake(span: Span, message: str, help: str, replacement: str, certain: bool = False) -> Diagnostic:
    return Diagnostic("unexpected-word", message, span, help, fix=Fix(span, replacement, certain))


def _plain(character: str) -> str:
    """What a full-width or invisible character, or a digit of another script, stands for."""
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Cf":
        return ""
    if unicodedata.east_asian_width(character) == "F":
        return unicodedata.normalize("NFKC", character)
    return _PLAIN_SIGNS.get(character, character)


def _unusual_characters(text: LocatedText, lexemes: list[Lexeme]) -> Diagnostic | None:
    """Other keyboards and word processors give characters that only look like the language's."""
    unusual = {each.start for each in lexemes if len(each.text) == 1 and not each.is_name}
    unusual = {at for at in unusual if _plain(text[at]) != text[at]}
    if not unusual:
        return None
    start = end = min(unusual)
    while end in unusual:
        end += 1
    span, plain = text.locate(start, end), "".join(map(_plain, text[start:end]))
    if not plain:
        message = f"there is an invisible character here (U+{ord(text[start]):04X})"
        return _mistake(span, message, "delete it", "", certain=True)
    message = f'"{text[start:end]}" is not typed in plain characters'
    # YAML may take a plain comma, or a leading dash, for its own.
    certain = "," not in plain and not (start == 0 and plain[0] == "-")
    return _mistake(span, message, f'write "{plain}"', plain, certain)


def _separator_in_number(text: LocatedText, unexpected: Lexeme) -> Diagnostic | None:
    for number in _GROUPED_DIGITS.finditer(text):
        # "_000" passes for a name, so the parser may stop after the number.
        if number.start() <= unexpected.start and (unexpected.start < number.end() or "_" in number[0]):
            digits = re.sub("[^0-9]", "", number[0])
            message, help = f'"{number[0]}" has a separator in it', f'write only the digits: "{digits}"'
            # "1.500" may be one and a half, and "2 100" two numbers.
            certain = not re.search(r"[.\s]", number[0])
            return _mistake(text.locate(*number.span()), message, help, digits, certain)
    for number in _DECIMAL_COMMA.finditer(text):
        if number.start() < unexpected.start < number.end():
            message = f'"{number[0]}" is not a whole number'
            return Diagnostic("unexpected-word", message, text.locate(*number.span()), "use whole numbers")
    return None


def _other_word(
    text: LocatedText, lexemes: list[Lexeme], error: ParseError, vocabulary: Vocabulary
) -> Diagnostic | None:
    at, state = error.at, error.states[error.at]
    unexpected, expected = lexemes[at], next_keywords(state)
    if at + 1 == len(lexemes):
        return None
    word, following = unexpected.text, lexemes[at + 1]
    span = text.locate(unexpected.start, unexpected.end)
    if word == "+" and accepts(state, "NUMBER"):
        # Not certain: the designer may have meant to add to the parent's value.
        return _mistake(span, '"+" cannot begin a number', 'write the whole value, with no "+"', "")
    follows_exception = at > 1 and lexemes[at - 2].text == "except"
    piece = find(following.text, vocabulary.pieces.names)
    if word in _LIST_JOINERS and follows_exception and piece:
        help = f'repeat "except", as in "except {lexemes[at - 1].text} except {following.text}"'
        replacement = " except " if word in ",&" else "except"
        if word in ",&":
            span = text.locate(lexemes[at - 1].end, following.start)
        return _mistake(span, f'"{word}" cannot add to the exceptions', help, replacement)
    if word == "x" and "*" in expected:
        return _mistake(span, '"x" does not multiply', 'write "*"', "*")
    return None


def misworded_count(text: LocatedText, lexemes: list[Lexeme], vocabulary: Vocabulary) -> Diagnostic | None:
    """These may parse, with an ordinary word read as a param."""
    for per, word in pairwise(lexemes):
        if per.text == "per" and word.text in ("each", "every") and not vocabulary.knows(word.text):
            span = text.locate(per.start, word.end)
            return _mistake(span, f'"per" needs no "{word.text}"', 'write "per" alone', "per", certain=True)
        is_score_line = not any(each.text in _GIVING_VERBS for each in lexemes if each.start < per.start)
        if (
            per.text == "for"
            and word.text in ("each", "every")
            and is_score_line
            and not vocabulary.knows(word.text)
        ):
            span = text.locate(per.start, word.end)
            return _mistake(span, f'a score line does not say "for {word.text}"', 'write "per"', "per")
    return _tiles_as_pieces(text, lexemes, vocabulary)


def _tiles_as_pieces(text: LocatedText, lexemes: list[Lexeme], vocabulary: Vocabulary) -> Diagnostic | None:
    """Such as "2 per adjacent tile" or "count(summer tiles)". Only pieces can be named in that way."""
    texts = [lexeme.text for lexeme in lexemes]
    if "tile" in vocabulary.pieces.names:
        return None
    adjectives = {"adjacent", "upgraded", *vocabulary.tags, *vocabulary.decks}
    for noun in (index for index, word in enumerate(texts) if word in ("tile", "tiles")):
        before = list(takewhile(adjectives.__contains__, reversed(texts[:noun])))[::-1]
        has_where = texts[noun + 1 : noun + 2] == ["where"]
        after = list(takewhile(adjectives.__contains__, texts[noun + 1 + has_where :]))
        first, last = noun - len(before), noun + has_where + len(after)
        tiles = f"tiles where {' and '.join(before + after)}"
        if texts[:first][-2:] == ["count", "("] and (before or (after and not has_where)):
            replacement, example = tiles, f"count({tiles})"
        elif first == 2 and texts[1] == "per" and (before or after):
            first, replacement, example = 1, f"* count({tiles})", f"{texts[0]} * count({tiles})"
        else:
            continue
        span = text.locate(lexemes[first].start, lexemes[last].end)
        return _mistake(span, "tiles are not counted like pieces", f'write "{example}"', replacement)
    return None


def points_fix(text: LocatedText, lexemes: list[Lexeme], at: int, expected: Collection[str]) -> Fix | None:
    """For "3 points" as a score line, and for "gain 3 VP"."""
    words = list(takewhile(lambda each: each.text in POINTS, lexemes[at:]))
    if words and "points" in expected:
        return Fix(text.locate(words[0].start, words[-1].end), "points", certain=True)
    if words and "per" in expected:
        return Fix(text.locate(lexemes[at - 1].end, words[-1].end), "", certain=True)
    return None


def joiner_fix(
    text: LocatedText,
    lexemes: list[Lexeme],
    at: int,
    expected: Collection[str],
    parses: Callable[[list[Lexeme]], bool],
) -> Fix | None:
    """For goods that are listed as in "1 wood, 1 stone" or "1 iron + 1 saw"."""
    if lexemes[at].text not in JOINERS or "except" not in expected or at + 1 == len(lexemes):
        return None
    joined = [each._replace(text="and") if each.text in JOINERS else each for each in lexemes[at:]]
    if not parses([*lexemes[:at], *joined]):
        return None
    # "1 wood, 1 stone or 1 iron" may be a choice of three, and "3 per wood + gold" a sum of two lines.
    certain = all(each.text not in ("or", "per") for each in lexemes)
    return Fix(text.locate(lexemes[at - 1].end, lexemes[at + 1].start), " and ", certain)
