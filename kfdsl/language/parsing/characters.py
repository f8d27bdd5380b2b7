"""Characters that only look like the language's, and marks inside numbers. Each gets a fix."""

import re
import unicodedata

from kfdsl.language.parsing.lexer import Lexeme
from kfdsl.support.diagnostics import Diagnostic, Fix, LocatedText, Span

_PLAIN_SIGNS = {"\u00f7": "/", "\u00b7": "*", "\u2010": "-", "\u2011": "-", "\u2014": "-"}
_GROUPED_DIGITS = re.compile(r"(?<![\w.])[1-9][0-9]{0,2}(?:[,.'_\s][0-9]{3})+(?![0-9])")
_DECIMAL_COMMA = re.compile(r"[0-9]+,[0-9]+")


def _mistake(span: Span, message: str, help: str, replacement: str, certain: bool = False) -> Diagnostic:
    return Diagnostic("unexpected-word", message, span, help, fix=Fix(span, replacement, certain))


def plain(character: str) -> str:
    """What a full-width or invisible character, or a digit of another script, stands for."""
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Cf":
        return ""
    if unicodedata.east_asian_width(character) == "F":
        return unicodedata.normalize("NFKC", character)
    return _PLAIN_SIGNS.get(character, character)


def unusual_characters(text: LocatedText, lexemes: list[Lexeme]) -> Diagnostic | None:
    """The mistake of a character that only looks like the language's, as word processors give."""
    unusual = {each.start for each in lexemes if len(each.text) == 1 and not each.is_name}
    unusual = {at for at in unusual if plain(text[at]) != text[at]}
    if not unusual:
        return None
    start = end = min(unusual)
    while end in unusual:
        end += 1
    span, usual = text.locate(start, end), "".join(map(plain, text[start:end]))
    if not usual:
        message = f"there is an invisible character here (U+{ord(text[start]):04X})"
        return _mistake(span, message, "delete it", "", certain=True)
    message = f'"{text[start:end]}" is not typed in plain characters'
    # YAML may take a plain comma, or a leading dash, for its own.
    certain = "," not in usual and not (start == 0 and usual[0] == "-")
    return _mistake(span, message, f'write "{usual}"', usual, certain)


def separator_in_number(text: LocatedText, unexpected: Lexeme) -> Diagnostic | None:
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
