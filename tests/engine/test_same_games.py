"""On `base` and `harbour`, a seed deals what it always has, so that two releases' bots can meet."""

import json

import pytest

from tests.folders import CASES
from tests.same_games import PACKS, digests


@pytest.mark.parametrize("pack", PACKS)
def test_the_legal_moves_and_the_scores_are_those_of_the_last_release(pack):
    assert digests(pack) == json.loads((CASES / "games_of_format_1.json").read_text("utf-8"))[pack]
