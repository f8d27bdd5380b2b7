import json
from functools import cache

import pytest

import kfdsl
from kfdsl.engine.scoring.sheet import score_sheet, total_score
from kfdsl.packs.load import open_pack
from kfdsl.records.positions import read_position
from kfdsl.scenarios.runner import run_tests
from tests.folders import CASES

VILLAGES = [
    json.loads(line)
    for file in ("scoring.jsonl", "expansions.jsonl")
    for line in (CASES / file).read_text().splitlines()
]


@cache
def rules_of(pack):
    return kfdsl.load(json.loads(pack))


@pytest.mark.parametrize(
    ("file", "tests"), [("rules.yaml", 9), ("language.yaml", 11), ("reach.yaml", 6), ("expansions.yaml", 4)]
)
def test_the_worked_scenarios_pass(file, tests):
    assert [result.message for result in run_tests(open_pack(CASES / file))] == [""] * tests


@pytest.mark.parametrize("case", VILLAGES, ids=lambda case: case["about"])
def test_a_village_gets_the_total_of_an_integer_programme(case):
    table = read_position(case["position"], rules_of(json.dumps(case.get("pack", "base"))), for_play=False)
    assert score_sheet(table, 0).total == total_score(table, 0) == case["total"]
