from dataclasses import replace

import pytest

import kfdsl
from kfdsl.language.ast.steps import DealHomes
from kfdsl.language.canonical import canonical
from kfdsl.language.keywords import RESERVED
from kfdsl.language.parsing.grammar import keywords
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.support.diagnostics import LocatedText
from kfdsl.text.english import english
from tests.generated import Author
from tests.language.reference import entries

FIELDS = ("use", "score", "ability", "step", "tiebreak", "cost", "cargo", "fits")


def test_canonical_text_reads_back_equal_for_sentences_with_every_construct():
    author = Author(seed=2)
    unseen = {entry.construct for entry in entries()} - {DealHomes}  # which has only one place in a pack
    for lap in range(5000):
        for field in FIELDS:
            text = author.write(field)
            built = author.compile(field, text)
            again = author.compile(field, canonical(built))
            assert again == built, f"{text!r} is spelt {canonical(built)!r}"
            assert canonical(again) == canonical(built)
            unseen -= {type(part) for part in built.walk()}
        if lap >= 150 and not unseen:
            break
    assert not unseen


@pytest.mark.parametrize(
    ("field", "typed", "spelling"),
    [
        ("use", "  PRODUCE   Gold ", "produce 1 gold"),
        ("use", "produce 2 random worker", "produce 2 random workers"),
        ("use", "pay skills then gain 1 points", "pay 1 any skill then gain 1 point"),
        ("use", "produce 1 iron or 1 stone", "produce 1 iron or produce 1 stone"),
        ("use", "produce 1 iron or 1 stone here", "produce 1 iron here or produce 1 stone here"),
        ("use", "take 1 iron from here or 1 wood", "take 1 iron from here or take 1 wood from here"),
        ("use", "pay 1 saw and (1 red or 1 blue)", "pay 1 saw and 1 red or pay 1 saw and 1 blue"),
        ("use", "((gain fish price points))", "gain fish_price points"),
        ("use", "produce (catch + 1) fish", "produce (catch + 1) fish"),
        ("score", "((1 + 2)) + (3 * 4) - (5 - 6)", "1 + 2 + 3 * 4 - (5 - 6)"),
        (
            "score",
            "2 \u00d7 longest loop(road) if players \u2265 3",
            "2 * longest_loop(road) if players >= 3",
        ),
        ("score", "count(tiles where linked(road, here))", "count(tiles where linked(road, here))"),
        ("score", "count(any resource)", "count(resources)"),
        ("score", "10 per anvil and pick", "10 per 1 anvil and 1 pick"),
        (
            "ability",
            "start marker counts as piece when scoring",
            "start_marker counts as any piece when scoring",
        ),
        ("ability", "rule screen.open = yes", "rule screen.open = true"),
        ("step", "deal 3 tiles from winter", "deal 3 from winter"),
        ("step", "each player (gain 1 point)", "gain 1 point"),
    ],
)
def test_a_sentence_has_one_canonical_spelling(read, field, typed, spelling):
    assert canonical(read(field, typed)) == spelling


def test_the_reserved_words_of_format_1_are_fixed():
    """A new one would break every pack that has a piece, a param or a tag of that name."""
    assert sorted(RESERVED) == [
        "adjacent", "all", "and", "any", "at", "do", "else", "except", "from", "here", "if", "none", "not",
        "or", "pay", "piece", "players", "produce", "random", "rule", "same", "season", "take", "the", "then",
        "tiles", "upgraded",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("sort", "field", "sentence"),
    [
        ("params", "use", "produce X gold then transport X then upgrade X free then gain X points"),
        ("params", "use", "up to X times (may (owner (produce X wood))) if X > 1"),
        ("params", "score", "X * count(gold) + max(X, table(X, X)) + X"),
        ("params", "step", "take X gold from a rival"),
        ("tags", "score", "count(tiles where X and not X) + total(transport where X)"),
        ("pieces", "use", "pay 1 X and 2 X here then produce 1 X"),
        ("pieces", "score", "count(X) per 2 X at most 2 times"),
        ("pieces", "ability", "X counts as gold when scoring"),
        ("pieces", "score", "2 per 1 X"),
        ("params", "score", "2 per X gold"),
        ("params", "step", "deal X from winter"),
        ("decks", "step", "offer 2 from X"),
        ("routines", "step", "do X"),
        ("tiles", "score", "count(tiles where X)"),
    ],
)
def test_any_other_keyword_can_be_a_name(vocabulary, sort, field, sentence):
    for word in sorted(word for word in keywords() if word[0].isalpha() and word not in RESERVED):
        pieces = vocabulary.pieces
        kinds = (*pieces.kinds[:-1], replace(pieces.kinds[-1], id=word))
        named = {"params": {word: 2}, "pieces": replace(pieces, kinds=kinds)}.get(sort, [word])
        text, mistakes = sentence.replace("X", word), []
        untagged = replace(vocabulary, tags=())  # a tag comes before a tile, even as a plural
        built = getattr(Sentences(replace(untagged, **{sort: named}), mistakes), field)(
            LocatedText.typed(text)
        )
        assert built and canonical(built) == text, mistakes


def test_two_names_are_not_joined_into_a_new_keyword():
    pack = {"extends": "base", "params": {"longest": 2}, "pieces": {"path": {"count": 5}}}
    rules = kfdsl.load(pack | {"change": {"well": {"use": "produce longest path"}}})
    assert english(rules.tiles[rules.tile_ids["well"]].front.use) == "produce 2 paths"


def test_a_name_in_y_has_its_plural():
    rules = kfdsl.load(
        {
            "extends": "base",
            "pieces": {"ruby": {"family": "skill", "count": 5}},
            "change": {"well": {"use": "produce 2 rubies"}},
        }
    )
    assert english(rules.tiles[rules.tile_ids["well"]].front.use) == "produce 2 rubies"
