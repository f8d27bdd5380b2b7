import re

import pytest

from kfdsl.render.drawing.svg import document
from kfdsl.render.tile.signs import joined, words

KILN, BIG = "כבשן", "גדול"


def svg_of(text):
    return document(joined(words(text)).drawing, 100, 100, "")


@pytest.mark.parametrize(("word", "direction"), [(KILN, "rtl"), ("فرن", "rtl"), ("भट्ठा", "ltr")])
def test_a_word_in_another_script_stays_whole_for_the_viewer_to_order_and_join(word, direction):
    assert re.findall(r'direction="(\w+)">(.*?)</text>', svg_of(word)) == [(direction, word)]


@pytest.mark.parametrize(
    ("read", "from_the_left"),
    [
        ([KILN, BIG, "2"], ["2", BIG, KILN]),
        (["Old", KILN, BIG, "kiln"], ["Old", BIG, KILN, "kiln"]),
        ([KILN, "Old", "kiln", BIG], [BIG, "Old", "kiln", KILN]),
    ],
)
def test_hebrew_words_stand_from_right_to_left(read, from_the_left):
    assert re.findall('aria-label="(.*?)"', svg_of(" ".join(read))) == from_the_left
