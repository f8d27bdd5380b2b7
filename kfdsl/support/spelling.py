"""Names as people type them, and guesses at what a misspelt one meant."""

import re
import shlex
import sys
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import count, pairwise

from kfdsl.support.diagnostics import Diagnostic, Fix, Span

# Ratios of similarity, from 0 to 1: enough to suggest a word, and enough to write it without asking.
_CLOSE = 0.65
_CERTAIN = 0.8
_MOST_CHOICES = 30  # enough for the pieces of all the expansions together


OTHER_TRUTHS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def identifier(text: str) -> str:
    """The one spelling of a name: "Key  mine" and "KEY_MINE" are both key_mine."""
    if text.isascii() and text.isidentifier() and "__" not in text:  # most names are, and this is quicker
        return text.lower()
    plain = unicodedata.normalize("NFC", text).replace("\u2019", "'")  # office programs curl an apostrophe
    return re.sub(r"[\s_]+", "_", plain.strip().lower())


def spoken(id: str) -> str:
    return id.replace("_", " ")


def default_name(id: str) -> str:
    return spoken(id).capitalize()


def listing(words: Sequence[str], conjunction: str = "and") -> str:
    """Words as a person lists them: "a, b and c"."""
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def plural(noun: str) -> str:
    """A noun's plural by the regular rules of English. One that ends in "s" is taken for a plural."""
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    if noun.endswith(("x", "ch", "sh")):
        return f"{noun}es"
    return noun if noun.endswith("s") else f"{noun}s"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else plural(noun)}"


def numbered(name: str) -> Iterator[str]:
    """Names to try until one is free: kiln, kiln_2, kiln_3 and so on."""
    return (name if number == 1 else f"{name}_{number}" for number in count(1))


def shell_quoted(argument: str) -> str:
    """An argument for a hint that people copy. Double quotes are the only ones that every shell takes off."""
    is_windows = sys.platform == "win32"
    if re.fullmatch(r"[\w./\\:-]+" if is_windows else r"[\w./:,=+@%-]+", argument):
        return argument
    if is_windows:
        # Before a quote, Windows reads backslashes in pairs.
        return '"' + re.sub(r'(\\*)("|$)', lambda end: end[1] * 2 + end[2] * 2, argument) + '"'
    # A Unix shell would still act on these between double quotes.
    return shlex.quote(argument) if re.search(r'["$`\\!]', argument) else f'"{argument}"'


def _similar_words(word: str, known: Iterable[str]) -> list[tuple[float, str]]:
    """The known words that resemble this one, best first."""
    from difflib import SequenceMatcher

    word = unicodedata.normalize("NFKC", word)  # full-width letters become plain ones
    matcher = SequenceMatcher(b=word[:80])
    similar = []
    for candidate in dict.fromkeys(known):
        matcher.set_seq1(candidate)
        if matcher.real_quick_ratio() >= _CLOSE and matcher.quick_ratio() >= _CLOSE:
            swapped_letters = sorted(candidate) == sorted(word)
            similar.append((max(matcher.ratio(), _CERTAIN if swapped_letters else 0), candidate))
    return sorted((pair for pair in similar if pair[0] >= _CLOSE), key=lambda pair: -pair[0])


def closest(word: str, known: Iterable[str]) -> str | None:
    similar = _similar_words(word, known)
    return similar[0][1] if similar else None


def guess_or(word: str, known: Iterable[str], otherwise: str) -> str:
    """The way out of a misspelling: "did you mean" where a known word is close."""
    guess = closest(word, known)
    return f'did you mean "{guess}"?' if guess else otherwise


def misspelt(
    code: str, message: str, word: str, span: Span, known: Iterable[str], help: str = ""
) -> Diagnostic:
    """An error for an unknown word, with "did you mean" where one is close, or else `help` or the choices."""
    choices = list(dict.fromkeys(known))
    similar = _similar_words(word, choices)
    if not similar:
        if not help and 0 < len(choices) <= _MOST_CHOICES:
            help = f"write {listing(choices, 'or')}"
        return Diagnostic(code, message, span, help)
    similarity, guess = similar[0]
    is_only_match = all(ratio < _CERTAIN or plural(other) == plural(guess) for ratio, other in similar[1:])
    fix = Fix(span, guess, certain=similarity >= _CERTAIN and is_only_match)
    return Diagnostic(code, message, span, f'did you mean "{guess}"?', fix=fix)


def shortlist(word: str, names: Collection[str]) -> list[str]:
    """A quick first cut among thousands of names: those that share most pairs of letters with the word."""
    wanted = _pairs(word[:80])
    return nlargest(12, names, key=lambda name: len(wanted & _pairs(name)) / len(wanted | _pairs(name)))


@lru_cache(maxsize=4096)
def _pairs(name: str) -> frozenset[str]:
    return frozenset(map("".join, pairwise(f" {name} ")))
