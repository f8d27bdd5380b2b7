"""The meanings that a text may have. The language's compiler judges each, so the grammar need not."""

import re
from collections.abc import Callable

from kfdsl.language.ast.unions import AnyConstruct
from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.grammar import keywords
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.support.diagnostics import LocatedText, Meaning
from kfdsl.support.spelling import plural
from kfdsl.text.english import english
from kfdsl.wording.composing import Doubt
from kfdsl.wording.grammar import Chart, TooMuchWork, grammar
from kfdsl.wording.tagging import Tagger, split

_MOST_LETTERS = 12_000  # of all the candidates that are compiled for one text
_AFTER_SEVERAL = re.compile(r"(\b(?!1 )\d+ |\) |count\()(\w+)")
_SHORTER: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"(^\d+|\bpay \d+|\bper \d+) any ": r"\1 ",
    r"(?<=\bper )1 (\w+( and 1 \w+)*)(?= here| at most| if |$)": lambda lots: lots[1].replace("and 1", "and"),
    " or produce ": " or ",
}


class EverydayReader:
    """Reads everyday wording with the names of one pack."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.tagger = Tagger(vocabulary)
        self._vocabulary = vocabulary
        names = vocabulary.pieces.names.values()
        self._plurals = {name.id: name.nouns for name in names if name.nouns == plural(name.id)}

    def meanings(self, field: str, text: str, on_tile: bool = True) -> list[Meaning]:
        """What the text may mean as a `use`, a `score`, an `ability` or a `cost`."""
        try:
            found = Chart(*self.tagger.tagged(text, on_tile)).whole(field)
        except TooMuchWork:
            return []
        candidates = []
        for candidate, doubt in found.items():
            doubt = doubt.plus(Doubt(1, True)) if field == "score" and "%" in candidate else doubt
            candidates.append((doubt, re.sub("[#%]", "", candidate)))
        meanings: dict[tuple[str, ...], Meaning] = {}
        fewest, letters = 0, 0
        for doubt, candidate in sorted(candidates):
            if meanings and doubt.last_resorts > fewest:
                break
            fewest, letters = doubt.last_resorts, letters + len(candidate)
            if letters > _MOST_LETTERS:
                return []
            lines = [self.compiled(field, line, on_tile) for line in candidate.split("\\n")]
            built = [line for line in lines if line]
            if len(built) == len(lines) and (key := tuple(map(canonical, built))) not in meanings:
                sentences = tuple(self._as_people_write(field, line, on_tile) for line in key)
                said = "; and ".join(map(english, built))
                meanings[key] = Meaning(sentences, said, doubt.is_guess or len(built) > 1)
        return list(meanings.values())

    def is_prose(self, text: str) -> bool:
        """Whether the text has everyday words that are not the language's."""
        words = (word for word in split(text) if word.isalpha() and word in grammar().words)
        return any(
            not {word, f"{word}s"} & keywords().keys() and not self._vocabulary.knows(word) for word in words
        )

    def compiled(self, field: str, sentence: str, on_tile: bool) -> AnyConstruct | None:
        place = (on_tile,) if field in ("score", "ability") else ()
        read = getattr(Sentences(self._vocabulary, []), field)
        built: AnyConstruct | None = read(LocatedText.typed(sentence), *place)
        return built

    def _as_people_write(self, field: str, sentence: str, on_tile: bool) -> str:
        """The canonical spelling, less the words that it does not need and with plurals."""
        short = _AFTER_SEVERAL.sub(lambda word: word[1] + self._plurals.get(word[2], word[2]), sentence)
        for pattern, shorter in _SHORTER.items():
            short = re.sub(pattern, shorter, short)
        built = short != sentence and self.compiled(field, short, on_tile)
        return short if built and canonical(built) == sentence else sentence
