"""Sentences as people write them: "4 per skill", whose canonical spelling is "4 per 1 any skill"."""

import re
from collections.abc import Iterable

from kfdsl.language.ast.unions import AnyConstruct
from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.support.diagnostics import LocatedText
from kfdsl.support.spelling import plural

_AFTER_SEVERAL = r"(\b(?!1 )\d+ |\) |count\()(\w+)"
_SHORTER = (
    (r"\b(pay|per|and) (\d+) any ", r"\1 \2 "),
    (r"^(\d+) any ", r"\1 "),
    (r"\bper 1 ", "per "),
    (r"(\bper \D+ and) 1 (\D+ and )?(1 )?", r"\1 \2"),
    (r"gain \((-\d+)\)", r"gain \1"),
    (" or produce ", " or "),
)


def compiled(field: str, sentence: str, vocabulary: Vocabulary, on_tile: bool = True) -> AnyConstruct | None:
    place = (on_tile,) if field in ("score", "ability") else ()
    read = getattr(Sentences(vocabulary, []), field)
    built: AnyConstruct | None = read(LocatedText.typed(sentence), *place)
    return built


def usual_spelling(field: str, sentence: AnyConstruct, vocabulary: Vocabulary, on_tile: bool = True) -> str:
    """A sentence with plurals, and without needless words, if that leaves its meaning as it is."""
    plurals = {id: name.nouns for id, name in vocabulary.pieces.names.items() if name.nouns == plural(id)}
    text = canonical(sentence)
    for pattern, shorter in (
        (_AFTER_SEVERAL, lambda word: word[1] + plurals.get(word[2], word[2])),
        *_SHORTER,
    ):
        tried = re.sub(pattern, shorter, text)
        text = tried if tried != text and compiled(field, tried, vocabulary, on_tile) == sentence else text
    return text


def as_written(part: AnyConstruct, texts: Iterable[str]) -> str:
    """A count or a filter in the designer's own spelling, if one of the texts has it word for word."""
    words = (word.removesuffix("s") for word in re.findall(r"[^\W_]+|[^\s_]", canonical(part)))
    pattern = r"[\s_]*(any )?".join(re.escape(word) + "(e?s)?" * word.isalpha() for word in words)
    found = (re.search(rf"\b{pattern}", text, re.IGNORECASE) for text in texts)
    return next((match[0] for match in found if match), canonical(part))
