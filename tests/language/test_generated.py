"""Set KFDSL_PACKS to the number of packs for a longer run."""

import json
import os

import pytest

from kfdsl import load
from kfdsl.packs.load import open_pack
from kfdsl.packs.tools.export import resolved
from tests.generated import generated_pack
from tests.invariants import play_checked, play_out


@pytest.mark.parametrize("seed", range(int(os.environ.get("KFDSL_PACKS", "7"))))
def test_what_check_accepts_plays_to_the_end_and_loads_again_as_the_same_game(seed):
    pack = open_pack(generated_pack(seed))
    assert pack.ruleset, pack.diagnostics
    players = (2, 3, 4, 2, 3, 4, 1)[seed % 7]
    play_checked(pack.ruleset, players, seed)

    shown = resolved(pack.ruleset)
    again = load(json.loads(json.dumps(shown)))
    assert resolved(again) == shown
    game, twin = play_out(pack.ruleset, players, seed), play_out(again, players, seed)
    assert (twin.history, twin.scores(), twin.winners()) == (game.history, game.scores(), game.winners())
