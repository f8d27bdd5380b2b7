"""A later grammar must read an old pack's sentences as this one does."""

import shutil
from dataclasses import replace

import pytest

from kfdsl.language.parsing import grammar
from kfdsl.language.parsing.lexer import tokenize
from kfdsl.language.parsing.parser import parse

NEW_WORDS = """
%extend measurement: "zeal" -> zeal | "zest" "(" NAME ")" -> zest
%extend manner: "zany"
"""
SENTENCES = [
    "gain X points",
    "gain X + 1 points",
    "produce X gold",
    "produce 2 X",
    "produce X X",
    "produce (X) X and X then transport max(X, X)",
]


@pytest.fixture
def extend_grammar(tmp_path, monkeypatch):
    def forget():
        for cached in (grammar.lark, grammar.keywords, grammar.start_state):
            cached.cache_clear()

    def extend():
        shutil.copytree(grammar.GRAMMARS, tmp_path / "grammar")
        (tmp_path / "grammar" / "z.lark").write_text(NEW_WORDS)
        monkeypatch.setattr(grammar, "GRAMMARS", tmp_path / "grammar")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        forget()

    yield extend
    forget()


def test_a_new_keyword_gives_way_to_a_name_that_the_pack_declares(vocabulary, extend_grammar):
    names = ["zeal", "zeals", "zest", "zany"]
    declaring = replace(vocabulary, params=dict.fromkeys(names, 1))

    def tree(sentence, vocabulary=declaring):
        return parse(tokenize(sentence, ()), "effect", vocabulary)

    sentences = [sentence.replace("X", name) for sentence in SENTENCES for name in names]
    before = list(map(tree, sentences))
    extend_grammar()
    assert list(map(tree, sentences)) == before
    assert tree("gain zeal points", vocabulary).children[0].data == "zeal"
    assert tree("gain zest(gold) points").children[0].data == "zest"
