"""The meanings that a text may have. The language's compiler judges each, so the grammar need not."""

import re
from functools import cache

from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.grammar import keywords
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.support.diagnostics import Meaning
from kfdsl.text.english import english
from kfdsl.wording.composing import Doubt
from kfdsl.wording.grammar import Chart, TooMuchWork, grammar
from kfdsl.wording.recipes import usable_recipes
from kfdsl.wording.tagging import Tagger, split
from kfdsl.wording.usual_spelling import compiled, usual_spelling

_MOST_MEANINGS = 16
_MOST_LETTERS = 8_000  # of all the candidates that are compiled for one text
# "Draw 3 workers and gain 1 VP per red" or "pay 1 gold per tile to upgrade 2" may count only what they move.
_COUNT = r"(#count|count\(tiles ?\))"
_COUNT_IN_A_CHAIN = re.compile(
    rf"^(?!.*\bpay 1 [\w ]+ then ).* then .*{_COUNT}|\bpay [^a-z]*{_COUNT}.* then "
)
_OWNED = re.compile(r"\b(have|own|hold|village|placed|stored)\b", re.IGNORECASE)
_READERS_KEPT = 4
_latest: dict[str, "EverydayReader"] = {}


def reader_of(vocabulary: Vocabulary) -> "EverydayReader":
    """The reader for these names. An editor asks for the same one at each key."""
    key = repr(vocabulary)
    reader = _latest.get(key) or EverydayReader(vocabulary)
    if len(_latest) > _READERS_KEPT:
        _latest.clear()
    return _latest.setdefault(key, reader)


class EverydayReader:
    """Reads everyday wording with the names of one pack."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.tagger = Tagger(vocabulary)
        self.vocabulary = vocabulary
        self.recipes = cache(lambda field, on_tile: usable_recipes(field, vocabulary, on_tile))

    def meanings(self, field: str, text: str, on_tile: bool = True) -> list[Meaning]:
        """What the text may mean as a `use`, a `score`, an `ability` or a `cost`."""
        try:
            found = Chart(*self.tagger.tagged(text, on_tile)).whole(field)
        except TooMuchWork:
            return []
        if "none" in found:
            return [Meaning(("none",), "nothing", False)]
        candidates = []
        for candidate, doubt in found.items():
            doubt = doubt.plus(Doubt(1, True)) if field == "score" and "%" in candidate else doubt
            if _COUNT_IN_A_CHAIN.search(candidate) and not _OWNED.search(text):
                doubt = doubt._replace(is_guess=True)
            candidates.append((doubt, re.sub("[#%]", "", candidate)))
        meanings: dict[tuple[str, ...], Meaning] = {}
        fewest, letters = 0, 0
        for doubt, candidate in sorted(candidates):
            if meanings and doubt.last_resorts > fewest:
                break
            fewest, letters = doubt.last_resorts, letters + len(candidate)
            if letters > _MOST_LETTERS or len(meanings) > _MOST_MEANINGS:
                return []
            lines = [compiled(field, line, self.vocabulary, on_tile) for line in candidate.split("\\n")]
            built = [line for line in lines if line]
            if len(built) == len(lines) and (key := tuple(map(canonical, built))) not in meanings:
                sentences = tuple(usual_spelling(field, line, self.vocabulary, on_tile) for line in built)
                said = "; and ".join(map(english, built))
                meanings[key] = Meaning(sentences, said, doubt.is_guess or len(built) > 1)
        return list(meanings.values())

    def is_prose(self, text: str) -> bool:
        """Whether the text has everyday words that are not the language's."""
        words = (word for word in split(text) if word.isalpha() and word in grammar().words)
        return any(
            not {word, f"{word}s"} & keywords().keys() and not self.vocabulary.knows(word) for word in words
        )
