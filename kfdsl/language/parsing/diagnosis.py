"""What is said of a sentence that does not compile. A guess at a repair is tried out before it is trusted."""

from collections.abc import Callable
from dataclasses import replace

from kfdsl.language.parsing.syntax_errors import disguised_keyword
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.support.diagnostics import Diagnostic, Fix, LocatedText

Compile = Callable[[LocatedText, list[Diagnostic]], object | None]
"""Gives None for a sentence with mistakes, and adds them to the list."""

_LONGEST_TO_TRY = 400
_MOST_ROUNDS = 8


def diagnose(
    text: LocatedText, mistakes: list[Diagnostic], vocabulary: Vocabulary, compile: Compile
) -> list[Diagnostic]:
    """The mistakes to report, given those that compiling found.

    Their fixes stay certain only if the sentence compiles once all its certain fixes are made.
    """
    if len(text) < _LONGEST_TO_TRY:
        mistakes = _clearest(text, mistakes, vocabulary, compile)
        if not _certain_fixes(mistakes) or _can_be_mended(text, vocabulary, compile):
            return mistakes
    return [replace(each, fix=each.fix and replace(each.fix, certain=False)) for each in mistakes]


def _clearest(
    text: LocatedText, mistakes: list[Diagnostic], vocabulary: Vocabulary, compile: Compile
) -> list[Diagnostic]:
    if not mistakes or (len(mistakes) == 1 and _certain_fixes(mistakes)):
        return mistakes
    cause = disguised_keyword(text, vocabulary, lambda mended: compile(mended, []) is not None)
    return [cause] if cause else mistakes


def _certain_fixes(mistakes: list[Diagnostic]) -> set[Fix]:
    return {each.fix for each in mistakes if each.fix and each.fix.certain}


def _can_be_mended(sentence: str, vocabulary: Vocabulary, compile: Compile) -> bool:
    """Whether certain repairs make a sentence compile. It goes round, as `check --fix` does."""
    for _ in range(_MOST_ROUNDS):
        text = LocatedText.typed(sentence)  # in which a column is an index, counted from 1
        mistakes: list[Diagnostic] = []
        if compile(text, mistakes) is not None:
            return True
        fixes = _certain_fixes(_clearest(text, mistakes, vocabulary, compile))
        if not fixes:
            break
        for fix in sorted(fixes, key=lambda fix: fix.span, reverse=True):
            sentence = sentence[: fix.span.column - 1] + fix.replacement + sentence[fix.span.end_column - 1 :]
    return False
