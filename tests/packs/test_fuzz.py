"""Whatever is read, the only outcomes are a ruleset or a diagnostic. FUZZ_ROUNDS=20000 runs longer."""

import os
import random
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kfdsl.cli.output.diagnostics import report
from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.grammar import keywords
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.packs import models
from kfdsl.packs.load import load, open_pack
from kfdsl.packs.tools.export import resolved
from kfdsl.support.diagnostics import LocatedText
from kfdsl.text.english import english

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "150"))
GAME = """\
format: 1
players: [1, 2]
params: {bonus: 2}
families:
  worker: {kept: screen, draw: blind}
  resource: &goods {kept: tiles, colour: "#a00"}
  animal: {<<: *goods, icon: coin}
pieces:
  red: {family: worker, count: 9, returns: open}
  blue: {family: worker, count: 9}
  wood: {family: resource, count: 9}
  flag: {count: 1}
decks: {home: {}}
roles: {home: home, boat: boat, bidder: worker, marker: flag}
rules: {bid.losers: returned, use.max: bonus + 4, bid.recolour: workers except red}
abilities:
  wild: flag counts as any piece when scoring
score:
  spare: 1 per wood at most 3 times
setup: [deal the homes, produce 3 random workers]
routines:
  play: [take turns, build]
seasons:
  year:
    - offer (players + 1) from year
    - do play
season_order: [year]
tiebreak: ["min(count(wood), 3)"]
tiles:
  hut: {deck: home, roads: 1 2, water: [4], copies: 2, tags: [small]}
  raft: {deck: boat, other_face: barge, cargo: {year: 2 red}}
  barge: {deck: boat, players: [2], ability: on take boat do gain 1 point}
  mill:
    deck: year
    use: >
      pay 1 worker then (produce 1 wood here
      or up to 2 times (transport 1))
    upgraded: {cost: 1 wood, score: count(tiles where small and not adjacent)}
change:
  mill: {name: 'The ''old'' mill', art: mill.png, rules: {use.times: 1}}
remove: []
"""
PARTS = re.findall(r"\w+|\s+|.", GAME)
ODD = [
    *"\t\n\r\0\x1b\x85\ufeff\u2028ł٣²İ🔥:-,[]{}()&*!|>'\"#%@`?~\\",
    "null",
    "none",
    "---",
    "<<",
    "\\ud83d",
    "0",
    "9" * 30,
]
FORMS = (
    models.PackForm,
    models.TileForm,
    models.UpgradedForm,
    models.PieceForm,
    models.FamilyForm,
    models.RolesForm,
)
KEYS = sorted({key for form in FORMS for key in form.key_names()} - {"extends"})
SENTENCES = {
    "use": [
        "pay 1 same worker then may (produce bonus wood here)",
        "take all wood from here or each rival (take 1 random worker from a rival)",
        "upgrade 1 free if season is year and count(red) > 2 else owner (gain 2 points)",
        "produce 1 any resource or (players / 2) red",
    ],
    "score": [
        "3 per 2 any resource except wood here",
        "table(total(transport), 1, -2) * best_rival(longest_loop(road))",
    ],
    "ability": [
        "rule transport.over = any",
        "red counts as any worker when paying or scoring",
        "on produce wood do upgrade 1",
    ],
    "step": ["draft 3 from year", "set out players boats", "each player (pay 1 red)"],
    "tiebreak": ["count(tiles where linked(water, home) or produces(wood))"],
    "cost": ["2 resources and 1 red"],
    "cargo": ["2 random workers"],
}


def mutated(parts, others, chance):
    parts = list(parts)
    for _ in range(chance.choice([1, 1, 2, 3, 6])):
        at = chance.randrange(len(parts) + 1)
        parts[at : at + chance.choice([0, 1, 1, 1, 4])] = chance.choices(
            others, k=chance.choice([0, 1, 1, 1, 2])
        )
    return parts


def assert_result_or_diagnostic(pack):
    if pack.ruleset is None:
        assert any(error.severity == "error" and error.message for error in pack.diagnostics)
        assert all(
            1 <= error.span.line <= error.span.end_line and error.span.column >= 1
            for error in pack.diagnostics
        )
        report(pack.diagnostics)
    else:
        assert resolved(load(resolved(pack.ruleset))) == resolved(pack.ruleset)


def test_damaged_text(write):
    assert open_pack(write(GAME)).diagnostics == ()
    chance = random.Random(1)
    for _ in range(ROUNDS):
        text = "".join(mutated(PARTS, chance.choice([ODD, PARTS, KEYS]), chance))
        assert_result_or_diagnostic(open_pack(write(text.encode())))


def test_damaged_settings(write):
    chance = random.Random(2)
    path = write(GAME)
    for _ in range(ROUNDS // 2):
        setting = re.findall(
            r"\w+|.", chance.choice(["mill.upgraded.cost=2 wood", "hut.roads=[1,2]", "use.max=3"])
        )
        assert_result_or_diagnostic(
            open_pack(path, ["".join(mutated(setting, [*ODD, *KEYS, *"..=="], chance))])
        )


def test_damaged_sentences(write):
    vocabulary = open_pack(write(GAME)).vocabulary
    words = [*sorted(keywords()), *vocabulary.pieces.names, "bonus", "year", "small", "0", "1", "1000000"]
    chance = random.Random(3)
    for _ in range(ROUNDS * 10):
        kind = chance.choice(list(SENTENCES))
        parts = re.findall(r"[\w.]+|\S", chance.choice(SENTENCES[kind]))
        text = " ".join(mutated(parts, chance.choice([words, words, parts, ODD]), chance))
        found = []
        read = getattr(Sentences(vocabulary, found), kind)
        sentence = read(LocatedText.typed(text))
        assert (sentence is None) == bool(found), text
        if sentence is not None:
            assert english(sentence), text
            assert read(LocatedText.typed(canonical(sentence))) == sentence, text


NAMES = st.sampled_from(
    [*KEYS, "hut", "mill", "raft", "red", "worker", "year", "play", "bonus", "use.max", ""]
)
SCALARS = st.none() | st.booleans() | st.integers(-2, 9) | NAMES | st.text(max_size=5)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3)
)
FUZZ = settings(
    max_examples=ROUNDS // 3, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


@pytest.mark.slow
@FUZZ
@given(st.dictionaries(st.sampled_from(models.PackForm.key_names()), VALUES, max_size=3))
def test_any_shape_on_top_of_a_game(write, keys):
    assert_result_or_diagnostic(open_pack(keys | {"extends": write(GAME)}))


@FUZZ
@given(st.binary(max_size=60))
def test_any_bytes(write, data):
    assert_result_or_diagnostic(open_pack(write(data)))
