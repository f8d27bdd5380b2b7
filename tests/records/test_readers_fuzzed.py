"""Whatever is done to a position, a test or a save, the outcome is a result or a diagnostic."""

import copy
import json
import os
import random

import pytest

import kfdsl
from kfdsl.records.position_writing import position_of
from kfdsl.records.positions import read_position
from kfdsl.records.saved_game import read_record
from kfdsl.scenarios.export import scenario_at
from kfdsl.scenarios.runner import read_scenario
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.reading import read_value
from tests.games import recorded

ROUNDS = int(os.environ.get("KFDSL_FUZZ_ROUNDS", "40"))
JUNK = [
    None,
    True,
    -1,
    0,
    7,
    10**40,
    1.5,
    "",
    " ",
    "_",
    "and",
    "\0",
    "\ud800",
    "²",
    "x" * 3000,
    [],
    {},
    [[]],
    [None],
]
WORDS = ["and", "0", "-3", "99999999999", "from", "cannot", "is", "holds", "nothing", ",", "pieces", "İ", "٣"]
KEYS = ["setup", "start", "owns", "assigned", "chosen", "returned", "gone", "holds", "upgraded", "format"]


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def mutated(original, dice):
    value = copy.deepcopy(original)
    for _ in range(dice.randint(1, 2)):
        places = list(places_in(value))
        (holder, key), (other, other_key) = dice.choice(places), dice.choice(places)
        stranger = copy.deepcopy(dice.choice([other[other_key], dice.choice(JUNK)]))
        match dice.randrange(5), holder[key]:
            case 0, _:
                del holder[key]
            case 1 | 2, str(text):
                words = text.split(" ")
                words[dice.randrange(len(words))] = dice.choice([*WORDS, *str(stranger).split()[:9]])
                holder[key] = " ".join(words)
            case 1 | 2 | 3, dict(inner):
                inner[dice.choice(KEYS)] = stranger
            case _:
                holder[key] = stranger
    return value


def score(position, rules):
    kfdsl.Game.at(read_position(position, rules, for_play=False)).scores()


def play_on(position, rules):
    game, dice = kfdsl.Game.at(read_position(position, rules, for_play=True)), random.Random(0)
    while not game.is_over:
        game.play(dice.choice(game.legal_moves()))


def run(test, rules):
    read_scenario(read_value(test, "<test>", Mistakes()), rules).play()


def replay(save, rules):
    read_record(json.dumps({"pack": recorded("by_hand")[1].as_json()["pack"]} | save, indent=1), "g.json")


@pytest.mark.parametrize("reader", [score, play_on, run, replay])
def test_a_mutant_gives_a_result_or_a_diagnostic(reader):
    game, record = recorded("by_hand")
    sound = {
        score: position_of(game.table),
        play_on: position_of(record.game(70).table),
        run: scenario_at(record, 70),
        replay: {key: value for key, value in record.as_json().items() if key != "pack"},
    }[reader]
    reader(sound, game.rules)
    refused = 0
    for seed in range(ROUNDS // 4 if reader is replay else ROUNDS):
        try:
            reader(mutated(sound, random.Random(seed)), game.rules)
        except kfdsl.PackError as error:
            assert error.diagnostics, seed
            refused += 1
    assert refused > ROUNDS // 8
