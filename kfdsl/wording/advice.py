"""What is said of a refused sentence, once it has been read as everyday wording."""

import re
from dataclasses import replace

from kfdsl.language.parsing.syntax_errors import FIELD_NOUNS
from kfdsl.support.diagnostics import Diagnostic, Fix, LocatedText, Meaning
from kfdsl.support.spelling import listing
from kfdsl.wording.readings import EverydayReader
from kfdsl.wording.recipes import nearest
from kfdsl.wording.tagging import is_english

# The compiler's other mistakes are in sentences that it understood, and its messages for those are kept.
_MISWORDINGS = ("unexpected-word", "unfinished-sentence", "wrong-field", "wrong-place", "unknown-")
# On an upgraded side, "+1 wood" and "1 more wood" may be meant on top of what the front gives.
_ADDS = re.compile(r"^\W*(\+|(you )?also)|\b(more|extra|additional|another)\b", re.IGNORECASE)
_RECIPES_SHOWN = 3
_LONGEST_TO_RETRY = 400  # as the other fields, each of which takes as long again
_COSTS = 'a cost reads like "1 saw and 2 wood" or "3 resources", and a free upgrade costs "none"'


def advised(
    reader: EverydayReader,
    field: str,
    text: LocatedText,
    on_tile: bool,
    mistakes: list[Diagnostic],
    is_upgraded: bool,
) -> list[Diagnostic]:
    """The mistakes to report, given those that the compiler found in the text."""
    mistakes = [_trusted(mistake) for mistake in mistakes]
    first, meanings = mistakes[0], reader.meanings(field, text, on_tile)
    if is_upgraded and _ADDS.search(text):
        meanings = [replace(meaning, is_guess=True) for meaning in meanings]
    if len(meanings) < 2 and all(each.fix and each.fix.certain for each in mistakes):
        return mistakes
    is_misworded = first.code.startswith(_MISWORDINGS)
    if meanings:
        return [_with_meanings(first, text, meanings, is_misworded)]
    if not is_misworded or first.code == "wrong-field":
        return mistakes
    may_be_misplaced = field != "cost" and " " in text and first.code != "unfinished-sentence"
    for other in ("score", "use", "ability") if may_be_misplaced and len(text) <= _LONGEST_TO_RETRY else ():
        if other != field and (elsewhere := reader.meanings(other, text, on_tile)):
            message = f"this reads like {FIELD_NOUNS[other]}, and {FIELD_NOUNS[field]} belongs here"
            help = [f'put it under "{other}:", or start from a recipe', *_choices(elsewhere)]
            first = Diagnostic("wrong-field", message, text.span, "\n".join(help))
            return [_with_recipes(first, reader, field, text, on_tile)]
    if reader.is_prose(text) and first.code in ("unexpected-word", "unknown-word", "unknown-param"):
        unknown = listing([f'"{word}"' for word in reader.tagger.unknown_words(text)[:3]], "or")
        help = [f"no meaning is known for {unknown}" if unknown else "say it more simply"]
        mistakes = [
            Diagnostic(first.code, f"this cannot be read as {FIELD_NOUNS[field]}", text.span, help[0])
        ]
    return [*mistakes[:-1], _with_recipes(mistakes[-1], reader, field, text, on_tile)]


def _trusted(mistake: Diagnostic) -> Diagnostic:
    """A word of English is no misspelt piece for sure, however like one it is."""
    typed = re.search(r'"(\w+)"', mistake.message)
    if mistake.code == "unknown-piece" and mistake.fix and typed and is_english(typed[1]):
        return replace(mistake, fix=replace(mistake.fix, certain=False))
    return mistake


def _with_meanings(
    mistake: Diagnostic, text: LocatedText, meanings: list[Meaning], is_misworded: bool
) -> Diagnostic:
    only = meanings[0] if len(meanings) == 1 else None
    if only and not only.is_guess:
        message = f'the language has its own words for "{text}"'
        help = [f'write "{only.sentences[0]}"']
    else:
        message = f'"{text}" can be read in {"more than one way" if only else f"{len(meanings)} ways"}'
        help = ["write this, if it is what you mean:" if only else "write the one that you mean:"]
        help += _choices(meanings)
    if only and len(only.sentences) > 1:
        message = f'"{text}" is {len(only.sentences)} sentences, which need a list'
    fix = Fix(text.span, only.sentences[0], not only.is_guess) if only and len(only.sentences) == 1 else None
    message = message if is_misworded else mistake.message
    return Diagnostic(mistake.code, message, text.span, "\n".join(help), fix=fix, meanings=tuple(meanings))


def _choices(meanings: list[Meaning]) -> list[str]:
    return [f"{meaning.written}  # {meaning.english}" for meaning in meanings]


def _with_recipes(
    mistake: Diagnostic, reader: EverydayReader, field: str, text: str, on_tile: bool
) -> Diagnostic:
    recipes = nearest(reader.recipes(field, on_tile), text)[:_RECIPES_SHOWN]
    lines = [f"{each.sentence}  # {each.wish}" for each in recipes]
    examples = ["the nearest recipes:", *lines] if lines else [_COSTS] * (field == "cost")
    return replace(mistake, help="\n".join([mistake.help, *examples]))
