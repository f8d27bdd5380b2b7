"""Names as people type them, and guesses at what a misspelt one meant."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from kfdsl.support.diagnostics import Diagnostic, Fix, Span

_CLOSE = 0.65
_CERTAIN = 0.8


def identifier(text: str) -> str:
    """The one spelling of a name: "Key  mine" and "KEY_MINE" are both key_mine."""
    return re.sub(r"[\s_]+", "_", unicodedata.normalize("NFC", text).strip().lower())


def spoken(id: str) -> str:
    return id.replace("_", " ")


def default_name(id: str) -> str:
    return spoken(id).capitalize()


def listing(words: Sequence[str], joint: str = "and") -> str:
    """Words as a person lists them: "a, b and c"."""
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _likeness(word: str, known: Iterable[str]) -> list[tuple[float, str]]:
    """The known words that resemble this one, best first."""
    matcher = SequenceMatcher(b=word[:80])
    alike = []
    for candidate in dict.fromkeys(known):
        matcher.set_seq1(candidate)
        if matcher.real_quick_ratio() >= _CLOSE and matcher.quick_ratio() >= _CLOSE:
            swapped_letters = sorted(candidate) == sorted(word)
            alike.append((max(matcher.ratio(), _CERTAIN if swapped_letters else 0), candidate))
    return sorted((pair for pair in alike if pair[0] >= _CLOSE), key=lambda pair: -pair[0])


def closest(word: str, known: Iterable[str]) -> str | None:
    alike = _likeness(word, known)
    return alike[0][1] if alike else None


def guess_or(word: str, known: Iterable[str], otherwise: str) -> str:
    """The way out of a misspelling: "did you mean" where a known word is close."""
    guess = closest(word, known)
    return f'did you mean "{guess}"?' if guess else otherwise


def misspelt(
    code: str, message: str, word: str, span: Span, known: Iterable[str], help: str = ""
) -> Diagnostic:
    """An error for an unknown word, with "did you mean" where one is close, or else `help` or the choices."""
    choices = list(dict.fromkeys(known))
    alike = _likeness(word, choices)
    if not alike:
        if not help and 0 < len(choices) <= 20:
            help = f"write {listing(choices, 'or')}"
        return Diagnostic(code, message, span, help)
    likeness, guess = alike[0]
    unrivalled = all(other < _CERTAIN or rival.rstrip("s") == guess.rstrip("s") for other, rival in alike[1:])
    fix = Fix(span, guess, certain=likeness >= _CERTAIN and unrivalled)
    return Diagnostic(code, message, span, f'did you mean "{guess}"?', fix=fix)
