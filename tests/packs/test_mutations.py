"""Misspell the words of the base pack, one at a time.

Every word takes a minute or two, so the tests take a seeded sample. EVERY_WORD=1 takes them all.
"""

import os
import random
import re

import pytest

from kfdsl.packs.files import yaml_files
from kfdsl.scenarios.check import check_with_tests
from kfdsl.support.shipped import PACKS

SAMPLE = 60


def mutants():
    chance = random.Random(1)
    for path in yaml_files(PACKS / "base"):
        text = path.read_text(encoding="utf-8")
        for word in re.finditer(r"#.*|([A-Za-z]\w*)", text):
            if word[1]:
                mutant = text[: word.start()] + misspelt(word[1], chance) + text[word.end() :]
                yield path, text.count("\n", 0, word.start()) + 1, mutant


def misspelt(word, chance):
    at = chance.randrange(len(word))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    slips = [head + tail, head + letter * 2 + tail, head + "q" + tail, head + tail[:1] + letter + tail[1:]]
    return chance.choice([slip for slip in slips if slip not in ("", word)])


def is_told(errors, path, line):
    """Where a name has a single use, either end may be the slip: the one error must then show both."""
    spans = [error.span for error in errors]
    if len(errors) == 1:
        spans += [span for span, _ in errors[0].related]
    return any((span.file, span.line) == (str(path), line) for span in spans)


@pytest.mark.slow
def test_a_mutant_is_a_valid_pack_or_is_reported_on_its_line():
    chosen = list(mutants())
    if not os.environ.get("EVERY_WORD"):
        chosen = random.Random(2).sample(chosen, SAMPLE)
    missed, noisy, refused = [], [], 0
    for path, line, text in chosen:
        checked = check_with_tests("base", overlays={path: text})
        if errors := [each for each in checked.diagnostics if each.severity == "error"]:
            refused += 1
            found = text.splitlines()[line - 1], [str(error) for error in errors[:3]]
            missed += [] if is_told(errors, path, line) else [found]
            noisy += [found] if len({error.span.line for error in errors}) > 1 else []
    assert missed == []
    assert noisy == []
    assert refused > len(chosen) * 0.8
