import json
import random

import pytest

from kfdsl.packs.load import open_pack
from kfdsl.packs.tools.autofix import repair
from tests.generated import GROUND, Author, can_stand_on


@pytest.mark.parametrize(
    ("field", "sentence", "certain"),
    [
        ("use", "produce 2 wod", [True]),
        ("use", "produce 2 wod and 1 irn", [True, True]),
        ("use", "prodce \uff12 wod.", [True]),
        ("use", "produce 2 wod and 1 xyzzy", [False]),
        ("use", "prodce 2 workers", [False]),
        ("use", "produce 2 workrs", [False]),
        ("use", "gain 2 points then.", [False]),
        ("score", "count(fish where gold)", []),
        ("score", "count(tiles here)", []),
        ("score", "count(tiles wher)", [False]),
        ("score", "1,000,000,000", [False]),
    ],
)
def test_a_fix_is_certain_only_if_the_sentence_then_compiles(read, field, sentence, certain):
    assert [mistake.fix.certain for mistake in read(field, sentence) if mistake.fix] == certain


def mistyped(sentence, dice):
    words = sentence.split()
    for _ in range(dice.choice([1, 1, 2, 3])):
        at = dice.randrange(len(words))
        word = words[at]
        cut = dice.randrange(len(word) or 1)
        typos = [word[:cut] + word[cut + 1 :], word[: cut + 1] + word[cut:]]
        words[at] = dice.choice([*typos * 3, "", f"{word}.", "here", "where", "\uff12", "1,000"])
    return " ".join(words)


@pytest.mark.slow
def test_a_repair_never_leaves_its_sentence_unreadable(tmp_path):
    author, dice, file = Author(1), random.Random(1), tmp_path / "mine.yaml"
    before = [f"{key}: {json.dumps(value)}" for key, value in GROUND.items() if key != "tiles"]
    before += ["tiles:", *(f"  {id}: {json.dumps(tile)}" for id, tile in GROUND["tiles"].items())]
    for number in range(80):
        field = dice.choice(["use", "score", "ability"])
        sentence = mistyped(author.write(field, suits=can_stand_on), dice)
        before.append(f'  t{number}: {{deck: summer, {field}: "{sentence}"}}')
    file.write_text("\n".join(before), "utf-8")
    repair(file)
    after = file.read_text("utf-8").splitlines()
    changed = {line for line, (old, new) in enumerate(zip(before, after, strict=True), 1) if old != new}
    faulty = {mistake.span.line for mistake in open_pack(file).diagnostics}
    assert len(changed) > 5 and len(faulty) > 5
    assert changed & faulty == set()
