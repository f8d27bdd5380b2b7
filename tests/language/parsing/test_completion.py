import re
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.completion import STARTS, complete, fitting_after
from kfdsl.language.parsing.lexer import tokenize
from kfdsl.language.vocabulary import find
from kfdsl.packs.load import open_pack

PACK = open_pack({"extends": "base", "params": {"yield": 2}})
EXPANDED = open_pack({"extends": ["farmers", "merchants", "promos"]})


def offered(field, sentence, on_tile=True):
    before, _, after = sentence.partition("|")
    completion = complete(field, before + after, len(before), PACK.vocabulary, on_tile)
    return {suggestion.text for suggestion in completion.suggestions}


@pytest.mark.parametrize(
    ("field", "sentence", "words"),
    [
        ("use", "pro", "produce"),
        ("use", "Produce 2 W", "wood worker"),
        ("use", "produce 2 wo|d then pay 1 saw", "wood worker"),
        ("use", "produce 2 wood ", "and anywhere at from here if or then else"),
        ("use", "produce (players + 1) ra", "random"),
        ("use", "produce (players + 1) ir", "iron"),
        ("use", "produce yield t", ""),
        ("use", "produce y", "yellow yield"),
        ("use", "transport y", "yield"),
        ("use", "produce 1 st", "stone"),
        ("use", "gain 1 point if season is ", "spring summer autumn winter"),
        ("use", "nonsense here ", ""),
        ("score", "count(st", "stone start_marker"),
        ("score", "count(tiles where not sp", "spring"),
        ("score", "count(tiles where keyth", "keythedral"),
        ("score", "count(tiles where linked(", "road water any field"),
        ("score", "count(tiles where linked(road, ", "home here"),
        ("score", "total(", "transport upgrade printed"),
        ("ability", "rule transport.", "transport.over transport.factor transport.extra"),
        ("ability", "rule transport.over = ", "road water any"),
        ("ability", "gold counts as iron when paying or ", "upgrading scoring bidding using"),
        ("ability", "on win ", "bid do"),
        ("ability", "on produce i", "iron"),
        ("step", "offer 3 from w", "winter"),
        ("step", "do ", "deal_hands play_the_season"),
        ("bid.losers", "", "lost returned"),
        ("use.max", "y", "yield"),
        ("name", "", ""),
    ],
)
def test_what_is_offered(field, sentence, words):
    assert offered(field, sentence) == set(words.split())


def test_a_suggestion_replaces_the_whole_word_at_the_cursor():
    completion = complete("use", "produce 2 wod then", 12, PACK.vocabulary)
    assert (completion.start, completion.end) == (10, 13)


def test_here_is_offered_only_on_a_tile():
    assert offered("score", "1 per gold h") == {"here"}
    assert offered("score", "1 per gold h", on_tile=False) == set()


@pytest.mark.parametrize(
    ("field", "sentence", "words"),
    [
        ("use", "pay 1 c", "contract cow"),
        ("use", "produce 1 c", "cabin contract cow"),
        ("use", "each field with 2 ", "animal sheep pig cow"),
        ("score", "3 per unfinished c", "contract"),
        ("step", "lay out 3 from ", "contract"),
        ("step", "offer 3 from c", ""),
        ("ability", "rule pig", "pig_points"),
        ("ability", "on use of a tile where farm", "farm farm_yard"),
        ("fits", "has(ext", "extension"),
    ],
)
def test_cards_animals_and_numbers_are_offered_where_they_fit(field, sentence, words):
    completion = complete(field, sentence, len(sentence), EXPANDED.vocabulary)
    assert {each.text for each in completion.suggestions if each.sort != "keyword"} == set(words.split())


def test_every_word_of_the_published_game_is_offered_where_it_stands():
    rules = EXPANDED.ruleset
    sides = [side for tile in rules.tiles for side in (tile.front, tile.back) if side]
    sentences = {
        *(("use", canonical(side.use)) for side in sides if side.use),
        *(("score", canonical(line)) for side in sides for line in side.score),
        *(("ability", canonical(ability)) for side in sides for ability in side.abilities),
        *(("ability", canonical(ability)) for ability in rules.abilities.values()),
        *(("fits", canonical(tile.fits)) for tile in rules.tiles if tile.fits),
        *(("cargo", canonical(load)) for tile in rules.tiles for load in tile.cargo.values()),
        *(("cost", canonical(tile.cost)) for tile in rules.tiles if tile.cost),
        *(("step", canonical(step)) for season in rules.seasons for step in (*rules.setup, *season.steps)),
    }
    following = defaultdict(set)
    for field, sentence in sentences:
        for word in (word for word in tokenize(sentence, ()) if word.is_name):
            following[field, re.sub("\\b[0-9]+", "1", sentence[: word.start])].add(word.text)
    for (field, before), words in following.items():
        fitting = {each.text: each for each in fitting_after(field, before, EXPANDED.vocabulary)}
        assert all(find(word, fitting) for word in words), (before, words)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.sampled_from(list(STARTS)), st.text("pay 1wod(),.ż=", max_size=12), st.integers(-2, 14))
def test_any_text_and_cursor_give_a_range_inside_the_sentence(field, sentence, cursor):
    completion = complete(field, sentence, cursor, PACK.vocabulary)
    assert 0 <= completion.start <= completion.end <= len(sentence)
