"""Why a sentence does not parse, in the designer's words."""

from collections.abc import Callable

from kfdsl.language.parsing.grammar import accepts, keywords, next_keywords
from kfdsl.language.parsing.lexer import Word, closing_bracket, words_of
from kfdsl.language.parsing.parser import Stuck, parse
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.support.diagnostics import Diagnostic, Fix, Span, Written
from kfdsl.support.spelling import closest, listing, misspelt

_LONGEST_TO_MEND = 400
_VERBS = ("produce", "pay", "take", "transport", "upgrade", "gain", "may", "up", "each", "owner")
_EXAMPLES = {
    "effect": 'an effect reads like "pay 1 skill then produce 2 gold"',
    "score": 'a score line reads like "5" or "3 per 2 iron"',
    "ability": 'an ability starts with "rule" or "on", or says that one piece "counts as" another',
    "step": 'a step reads like "take turns", "offer 8 from spring" or "produce 1 gold"',
    "expression": 'a number reads like "count(gold) + 1"',
    "bundle": 'goods read like "2 wood and 1 skill"',
    "rule_value": "a rule's value is one word or a number",
}
_FIELDS = {
    "effect": ("an effect", "use"),
    "ability": ("an ability", "ability"),
    "score": ("a score line", "score"),
}
_TRIGGER = 'a trigger reads like "on season end do produce 1 gold"'
_TRADE = 'a trade reads like "pay 1 wood then produce 1 gold"'
_OTHER_VERBS = {
    **dict.fromkeys(("trade", "exchange", "swap", "convert", "sell", "buy"), _TRADE),
    **dict.fromkeys(("get", "make", "receive", "collect", "draw"), 'write "produce", or "gain" for points'),
    **dict.fromkeys(("spend", "discard", "return"), 'write "pay"'),
    "steal": 'a theft reads like "take 1 random worker from a rival"',
    "move": 'moving resources reads like "transport 2"',
}
_POINTS = ("point", "points", "pt", "pts", "vp", "vps", "victory")
_COMPARISONS = ("<", "<=", ">", ">=")
_HINTS = {
    ("", "."): "a sentence needs no full stop",
    ("=", ">"): 'write ">="',
    ("=", "<"): 'write "<="',
    ("<", ">"): 'write "!="',
    ("here", "and"): '"here" comes once, after all the goods; to mix places, join two effects with "then"',
}
"""By the word before, or "" for any, and the word that cannot follow it."""


def slip(text: Written, words: list[Word], start: str, stuck: Stuck, vocabulary: Vocabulary) -> Diagnostic:
    if not words:
        return Diagnostic("unfinished-sentence", "this sentence is empty", text.span, _EXAMPLES[start])
    return (
        _foreign_verb(text, words, stuck)
        or _misspelt_keyword(text, words, stuck, vocabulary)
        or _lone_bracket(text, words)
        or _wrong_field(text, words, start, vocabulary)
        or _out_of_place(text, words, start, stuck)
    )


def _span(text: Written, word: Word) -> Span:
    return text.locate(word.start, word.end)


def _foreign_verb(text: Written, words: list[Word], stuck: Stuck) -> Diagnostic | None:
    """A verb of other games, which a guess by spelling would mistake: "trade" is no misspelt "take"."""
    for word, stack in zip(words, stuck.stacks, strict=False):
        if word.text in _OTHER_VERBS and "produce" in next_keywords(stack):
            message = f'"{word.text}" is not a word of the language here'
            return Diagnostic("unknown-word", message, _span(text, word), _OTHER_VERBS[word.text])
    return None


def _misspelt_keyword(
    text: Written, words: list[Word], stuck: Stuck, vocabulary: Vocabulary
) -> Diagnostic | None:
    """A misspelt keyword may pass for a name, and stop the parser only a few words later."""
    for word, stack in zip(words, stuck.stacks, strict=False):
        if word.is_name and not vocabulary.knows(word.text):
            expected = [keyword for keyword in next_keywords(stack) if keyword[0].isalpha()]
            guess = closest(
                word.text, [*expected, *(vocabulary.pieces.names if accepts(stack, "NAME") else ())]
            )
            if guess in expected and guess.rstrip("s") != word.text.rstrip("s"):
                return _not_a_word(text, word, expected)
    return None


def disguised_keyword(
    text: Written, vocabulary: Vocabulary, is_sound: Callable[[Written], bool]
) -> Diagnostic | None:
    """A misspelt keyword that let the sentence parse in another way, as "heer" does in "2 per iron heer"."""
    words = words_of(text, vocabulary.compounds) if len(text) < _LONGEST_TO_MEND else []
    unknown = [
        word
        for word in words
        if word.is_name and word.text not in keywords() and not vocabulary.knows(word.text)
    ]
    for word in unknown[:3]:
        guess = closest(word.text, keywords())
        if guess and is_sound(Written.typed(text[: word.start] + guess + text[word.end :])):
            return _not_a_word(text, word, [guess])
    return None


def _not_a_word(text: Written, word: Word, meant: list[str]) -> Diagnostic:
    message = f'"{word.text}" is not a word of the language here'
    return misspelt("unknown-word", message, word.text, _span(text, word), meant)


def _lone_bracket(text: Written, words: list[Word]) -> Diagnostic | None:
    depth = 0
    for index, word in enumerate(words):
        depth += (word.text == "(") - (word.text == ")")
        if depth < 0:
            return Diagnostic(
                "lone-bracket",
                "this bracket closes nothing",
                _span(text, word),
                'delete this ")", or add a "("',
            )
        if word.text == "(" and closing_bracket(words, index) is None:
            return Diagnostic("lone-bracket", "this bracket is never closed", _span(text, word), 'add a ")"')
    return None


def _wrong_field(text: Written, words: list[Word], start: str, vocabulary: Vocabulary) -> Diagnostic | None:
    if start not in _FIELDS or (len(words) == 1 and words[0].is_name):
        return None
    for other, (noun, key) in _FIELDS.items():
        try:
            parse(words, other, vocabulary)
        except Stuck:
            continue
        help = f'put it under "{key}:"; {_EXAMPLES[start]}'
        return Diagnostic(
            "wrong-field", f"this is {noun}, and {_FIELDS[start][0]} belongs here", text.span, help
        )
    return None


def _out_of_place(text: Written, words: list[Word], start: str, stuck: Stuck) -> Diagnostic:
    at = stuck.at
    if at and words[at - 1].text in _VERBS and accepts(stuck.stacks[at - 1], "NAME") and at > 1:
        at -= words[at - 2].text in ("and", "or") and not _follows_verb(words, at - 1)
    if verb := _verb_without_do(words, at):
        message, span = f'"do" is missing before "{verb.text}"', _span(text, verb)
        return Diagnostic("unexpected-word", message, span, _TRIGGER, fix=Fix(span, f"do {verb.text}"))
    help = _way_out(words, at, stuck) or _EXAMPLES[start]
    if at == len(words):
        message = f'the sentence stops too soon, after "{words[-1].text}"'
        return Diagnostic("unfinished-sentence", message, _span(text, words[-1]), help)
    word, fix = words[at], None
    if at and word.text in _VERBS and words[at - 1].text == "and":
        word, fix = words[at - 1], Fix(_span(text, words[at - 1]), "then")
    elif word.text == "." and at == len(words) - 1:
        fix = Fix(_span(text, word), "", certain=True)
    after = f' after "{words[words.index(word) - 1].text}"' if words.index(word) else " first"
    return Diagnostic(
        "unexpected-word", f'"{word.text}" cannot come{after}', _span(text, word), help, fix=fix
    )


def _verb_without_do(words: list[Word], at: int) -> Word | None:
    """In "on use gain 1 point" the verb passes for a piece, so the parser stops a word late."""
    if words[0].text != "on" or any(word.text == "do" for word in words):
        return None
    return next((word for word in words[max(at - 1, 2) : at + 1] if word.text in _VERBS), None)


def _follows_verb(words: list[Word], index: int) -> bool:
    """Whether the verb at this index was read as one: after "or" it is, unless a condition is open."""
    return words[index - 1].text == "or" and all(word.text != "if" for word in words[:index])


def _way_out(words: list[Word], at: int, stuck: Stuck) -> str | None:
    stack = stuck.stacks[at]
    text = words[at].text if at < len(words) else ""
    before = words[at - 1].text if at else ""
    expected = next_keywords(stack)
    wants_piece = accepts(stack, "NAME") and "random" in expected
    is_trigger = words[0].text in ("on", "when", "whenever", "after")
    if is_trigger and (words[0].text != "on" or all(word.text != "do" for word in words)):
        return _TRIGGER
    if text[:1].isdigit() and "produce" in expected and not accepts(stack, "NUMBER"):
        return 'a verb is missing: write "produce" or "pay" before pieces, and "gain" before points'
    if text in _VERBS and before == "or":
        return 'a condition runs to "else", a closing bracket or the end: write (A if ...) or B'
    if ("then" in expected and text in (*_VERBS, ",", ";")) or (text in _VERBS and before == "and"):
        return 'join effects with "then", and goods with "and"'
    if hint := _HINTS.get((before, text)) or _HINTS.get(("", text)):
        return hint
    if "is not" in (f"{before} {text}", " ".join(word.text for word in words[max(0, at - 2) : at])):
        return 'put "not" first, as in "not season is NAME"'
    if text in _POINTS and "per" in expected:
        return 'a score line is in points already: leave the word out, as in "5" or "3 per 2 iron"'
    if "points" in expected and text[:1].isalpha():
        return 'only points are gained: write "points" here, or "produce" for pieces'
    if text in ("+", "&", "plus", "with") and "except" in expected:
        return 'join goods with "and"'
    if text in ("to", "for", "get", "-") and "then" in expected and "except" in expected:
        return _TRADE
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
    words_only = [f'"{word}"' for word in expected if word[0].isalpha() or word in ",)"]
    if words_only and len(words_only) <= 10 and not accepts(stack, "NAME") and at:
        return f"write {listing(words_only, 'or')} here"
    return "write a number here" if at and accepts(stack, "NUMBER") else None
