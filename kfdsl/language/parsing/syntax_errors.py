"""Why a sentence does not parse, in the designer's words."""

from collections.abc import Callable
from functools import cache

from kfdsl.language.parsing.characters import separator_in_number, unusual_characters
from kfdsl.language.parsing.grammar import accepts, keywords, next_keywords, start_state
from kfdsl.language.parsing.lexer import Lexeme, closing_bracket, tokenize
from kfdsl.language.parsing.parser import ParseError, parse
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.support.diagnostics import Diagnostic, Fix, LocatedText, Span
from kfdsl.support.spelling import closest, listing, misspelt, plural

_EXAMPLES = {
    "effect": 'an effect reads like "pay 1 skill then produce 2 gold"',
    "score": 'a score line reads like "5" or "3 per 2 iron"',
    "ability": 'an ability starts with "rule", "on" or "in your turn", or says what a piece "counts as"',
    "step": 'a step reads like "take turns", "offer 8 from spring" or "produce 1 gold"',
    "expression": 'a number reads like "count(gold) + 1"',
    "bundle": 'goods read like "2 wood and 1 skill"',
    "rule_value": "a rule's value is one word or a number",
    "tile_filter": 'tiles are picked as in "home" or "upgraded and not boat"',
}
FIELD_NOUNS = {"use": "an effect", "ability": "an ability", "score": "a score line", "cost": "a cost"}
_FIELDS = {"effect": "use", "ability": "ability", "score": "score"}
_TRIGGER = 'a trigger reads like "on season end do produce 1 gold"'
_NOT_MISSPELLINGS = ("for", "nor")  # "pay 1 wood for 1 iron" must not be mended with "or"
_FINAL_MARKS = (".", ",", ";", "!", "\u2026", "\u3002")
_COMPARISONS = ("<", "<=", ">", ">=")
_HINTS = {
    ("", "."): "a sentence needs no full stop",
    ("", "%"): 'there are no percentages: divide, as in "count(gold) / 2"',
    **{("", sign): "use round brackets" for sign in "[]{}"},
    **{("", sign): "leave the quotes out" for sign in "\"'\u2018\u2019\u201c\u201d\u201e"},
    ("=", ">"): 'write ">="',
    ("=", "<"): 'write "<="',
    ("<", ">"): 'write "!="',
    ("here", "and"): '"here" comes once, after all the goods; to mix places, join two effects with "then"',
}
"""Each key is a lexeme, or "" for any, and a lexeme that cannot follow it."""


def syntax_error(
    text: LocatedText, lexemes: list[Lexeme], start: str, error: ParseError, vocabulary: Vocabulary
) -> Diagnostic:
    """The first of these explanations that fits. The last one always does."""
    if not lexemes:
        return Diagnostic("unfinished-sentence", "this sentence is empty", text.span, _EXAMPLES[start])
    return (
        unusual_characters(text, lexemes)
        or (separator_in_number(text, lexemes[error.at]) if error.at < len(lexemes) else None)
        or _misspelt_keyword(text, lexemes, start, error, vocabulary)
        or _unmatched_bracket(text, lexemes)
        or _wrong_field(text, lexemes, start, vocabulary)
        or _unexpected_lexeme(text, lexemes, start, error)
    )


@cache
def _verbs() -> frozenset[str]:
    """The words that can begin an effect."""
    return frozenset(filter(str.isalpha, next_keywords(start_state("effect"))))


def _parses(lexemes: list[Lexeme], start: str, vocabulary: Vocabulary) -> bool:
    try:
        parse(lexemes, start, vocabulary)
    except ParseError:
        return False
    return True


def _span(text: LocatedText, lexeme: Lexeme) -> Span:
    return text.locate(lexeme.start, lexeme.end)


def _misspelt_keyword(
    text: LocatedText, lexemes: list[Lexeme], start: str, error: ParseError, vocabulary: Vocabulary
) -> Diagnostic | None:
    """The mistake of a misspelt keyword, which may pass for a name and stop the parser only later."""
    for lexeme, state in zip(lexemes, error.states, strict=False):
        if lexeme.is_name and not vocabulary.knows(lexeme.text) and lexeme.text not in _NOT_MISSPELLINGS:
            expected = [keyword for keyword in next_keywords(state) if keyword[0].isalpha()]
            guess = closest(
                lexeme.text, [*expected, *(vocabulary.pieces.names if accepts(state, "NAME") else ())]
            )
            if guess not in expected or plural(guess) == plural(lexeme.text):
                continue
            # "here" is spelt right. It stands for "where" only if that makes a sentence.
            respelt = [each._replace(text=guess) if each is lexeme else each for each in lexemes]
            if lexeme.text not in keywords() or _parses(respelt, start, vocabulary):
                return _not_a_word(text, lexeme, expected)
    return None


def disguised_keyword(
    text: LocatedText, vocabulary: Vocabulary, compiles: Callable[[LocatedText], bool]
) -> Diagnostic | None:
    """A better message for a sentence that parsed only because a keyword passed for a name.

    In "2 per iron heer", "iron" is read as an amount and "heer" as a piece.
    """
    lexemes = tokenize(text, vocabulary.compounds)
    unknown = [
        lexeme
        for lexeme in lexemes
        if lexeme.is_name and lexeme.text not in keywords() and not vocabulary.knows(lexeme.text)
    ]
    for lexeme in unknown[:3]:
        guess = lexeme.text not in _NOT_MISSPELLINGS and closest(lexeme.text, keywords())
        if guess and compiles(LocatedText.typed(text[: lexeme.start] + guess + text[lexeme.end :])):
            return _not_a_word(text, lexeme, [guess])
    return None


def _not_a_word(text: LocatedText, lexeme: Lexeme, meant: list[str]) -> Diagnostic:
    message = f'"{lexeme.text}" is not a word of the language here'
    return misspelt("unknown-word", message, lexeme.text, _span(text, lexeme), meant)


def _unmatched_bracket(text: LocatedText, lexemes: list[Lexeme]) -> Diagnostic | None:
    depth = 0
    for index, lexeme in enumerate(lexemes):
        depth += (lexeme.text == "(") - (lexeme.text == ")")
        if depth < 0:
            return Diagnostic(
                "lone-bracket",
                "this bracket closes nothing",
                _span(text, lexeme),
                'delete this ")", or add a "("',
            )
        if lexeme.text == "(" and closing_bracket(lexemes, index) is None:
            return Diagnostic(
                "lone-bracket", "this bracket is never closed", _span(text, lexeme), 'add a ")"'
            )
    return None


def _wrong_field(
    text: LocatedText, lexemes: list[Lexeme], start: str, vocabulary: Vocabulary
) -> Diagnostic | None:
    if start not in _FIELDS or (len(lexemes) == 1 and lexemes[0].is_name):
        return None
    for other, key in _FIELDS.items():
        if not _parses(lexemes, other, vocabulary):
            continue
        help = f'put it under "{key}:"; {_EXAMPLES[start]}'
        message = f"this is {FIELD_NOUNS[key]}, and {FIELD_NOUNS[_FIELDS[start]]} belongs here"
        return Diagnostic("wrong-field", message, text.span, help)
    return None


def _unexpected_lexeme(text: LocatedText, lexemes: list[Lexeme], start: str, error: ParseError) -> Diagnostic:
    at = error.at
    # After "and" or "or", a verb can pass for a name. The parser then stops one lexeme after the mistake.
    if at and lexemes[at - 1].text in _verbs() and accepts(error.states[at - 1], "NAME") and at > 1:
        at -= lexemes[at - 2].text in ("and", "or") and not _is_read_as_verb(lexemes, at - 1)
    if verb := _verb_without_do(lexemes, at):
        message, span = f'"do" is missing before "{verb.text}"', _span(text, verb)
        return Diagnostic("unexpected-word", message, span, _TRIGGER, fix=Fix(span, f"do {verb.text}"))
    help = _hint(lexemes, at, error) or _EXAMPLES[start]
    if at == len(lexemes):
        message = f'the sentence stops too soon, after "{lexemes[-1].text}"'
        return Diagnostic("unfinished-sentence", message, _span(text, lexemes[-1]), help)
    lexeme, fix = lexemes[at], None
    if at and lexeme.text in _verbs() and lexemes[at - 1].text == "and":
        lexeme, fix = lexemes[at - 1], Fix(_span(text, lexemes[at - 1]), "then")
    elif at and all(each.text in _FINAL_MARKS for each in lexemes[at:]):
        help = _HINTS.get(("", lexeme.text), "a sentence needs no mark at its end")
        # After a comma, the designer may have meant to go on.
        fix = Fix(text.locate(lexeme.start, lexemes[-1].end), "", certain=lexeme.text != ",")
    after = f' after "{lexemes[lexemes.index(lexeme) - 1].text}"' if lexemes.index(lexeme) else " first"
    return Diagnostic(
        "unexpected-word", f'"{lexeme.text}" cannot come{after}', _span(text, lexeme), help, fix=fix
    )


def _verb_without_do(lexemes: list[Lexeme], at: int) -> Lexeme | None:
    """The verb of a trigger that lacks "do". It passes for a piece, so the parser stops a word late."""
    if lexemes[0].text != "on" or any(lexeme.text == "do" for lexeme in lexemes):
        return None
    return next((lexeme for lexeme in lexemes[max(at - 1, 2) : at + 1] if lexeme.text in _verbs()), None)


def _is_read_as_verb(lexemes: list[Lexeme], index: int) -> bool:
    """Whether the verb at this index was read as one: after "or" it is, unless a condition is open."""
    return lexemes[index - 1].text == "or" and all(lexeme.text != "if" for lexeme in lexemes[:index])


def _hint(lexemes: list[Lexeme], at: int, error: ParseError) -> str | None:
    state = error.states[at]
    text = lexemes[at].text if at < len(lexemes) else ""
    before = lexemes[at - 1].text if at else ""
    expected = next_keywords(state)
    wants_piece = accepts(state, "NAME") and "random" in expected
    is_trigger = lexemes[0].text in ("on", "when", "whenever", "after")
    if is_trigger and (lexemes[0].text != "on" or all(lexeme.text != "do" for lexeme in lexemes)):
        return _TRIGGER
    if text[:1].isdigit() and "produce" in expected and not accepts(state, "NUMBER"):
        return 'a verb is missing: write "produce" or "pay" before pieces, and "gain" before points'
    if text in _verbs() and before == "or":
        return 'a condition runs to "else", a closing bracket or the end: write (A if ...) or B'
    if ("then" in expected and text in (*_verbs(), ",", ";")) or (text in _verbs() and before == "and"):
        return 'join effects with "then", and goods with "and"'
    if hint := _HINTS.get((before, text)) or _HINTS.get(("", text)):
        return hint
    if "is not" in (f"{before} {text}", " ".join(lexeme.text for lexeme in lexemes[max(0, at - 2) : at])):
        return 'put "not" first, as in "not season is NAME"'
    if text == "where" and "except" in expected:
        return 'only tiles are picked with "where": name the pieces alone, as in "count(gold)"'
    if text == "here" and before == "tiles":
        return '"here" is for pieces: write "count(tiles)", or "count(tiles where adjacent)"'
    if text in _COMPARISONS and "and" in expected:
        return 'join two comparisons with "and"'
    if text[:1].isdigit() and "." in text:
        return "use whole numbers"
    if text == "-" and wants_piece:
        return 'an amount cannot be negative: to lose pieces, write "pay"'
    if text in ("+", "-", "*", "/") and wants_piece:
        return "put a sum in brackets, as in (players + 1)"
    if text in ("or", "and") and "except" in expected:
        return 'name one kind or one family here, perhaps with "except"'
    if expected == ["("]:
        return f'"{before}" needs brackets after it: {before} (...)'
    if wants_piece:
        return "name a piece here"
    choices = [f'"{word}"' for word in expected if word[0].isalpha() or word in ",)"]
    if choices and len(choices) <= 3 and not accepts(state, "NAME") and at:
        return f"write {listing(choices, 'or')} here"
    return "write a number here" if at and accepts(state, "NUMBER") else None
