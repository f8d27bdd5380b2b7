"""Every pair of the newer constructs, with results that were worked out from the manual."""

from itertools import combinations_with_replacement
from pathlib import Path

import pytest

import kfdsl
from kfdsl.packs.load import open_pack
from tests.scenario_cases import check_scenario, scenarios_of

PAIRS = Path(__file__).parent / "pairs"
CONSTRUCTS = ("named numbers", "attachments", "cards", "copied uses", "dice", "factors", "triggers")

TILE = {"deck": "spring", "roads": [1, 4]}
CARD = {"deck": "errand"}
ATTACHMENT = {"deck": "annex", "cost": "1 wood"}
REFUSED = {
    "named numbers with dice: a rolled number": (TILE | {"numbers": {"bells": "roll(6)"}}, "misplaced-roll"),
    "named numbers with cards: a change here": (CARD | {"ability": "rule bells += 1 here"}, "wrong-sort"),
    "attachments with cards: an attachment that discards itself": (
        ATTACHMENT | {"ability": "in your turn (discard this card then gain 1 point)"},
        "wrong-sort",
    ),
    "attachments with copied uses: a use": (ATTACHMENT | {"use": "use a tile"}, "wrong-sort"),
    "attachments with dice: a rolled cost": (ATTACHMENT | {"cost": "roll(6) wood"}, "misplaced-roll"),
    "cards with copied uses: a card has no village": (
        CARD | {"ability": "in your turn (discard this card then use a tile) at most 1 time"},
        "wrong-sort",
    ),
    "cards with dice: a rolled price": (TILE | {"use": "pay roll(2) errands"}, "misplaced-roll"),
    "cards with dice: a rolled score": (CARD | {"score": "roll(6)"}, "misplaced-roll"),
    "dice with factors: a rolled factor": (
        TILE | {"ability": "rule transport.factor *= roll(2)"},
        "misplaced-roll",
    ),
    "dice with triggers: a rolled condition on a price": (
        TILE | {"ability": "on win do ((pay 1 wood then gain 1 point) if roll(2) = 1)"},
        "misplaced-roll",
    ),
}


@scenarios_of(PAIRS)
def test_a_scenario_of_a_pair(pack, name):
    check_scenario(pack, name)


def test_each_pair_has_a_scenario():
    covered = {str(name).partition(":")[0] for name in open_pack(PAIRS).tests.written.values()}
    assert covered == {f"{one} with {other}" for one, other in combinations_with_replacement(CONSTRUCTS, 2)}


@pytest.mark.parametrize(("tile", "code"), REFUSED.values(), ids=REFUSED)
def test_a_pair_that_the_manual_forbids_is_refused(tile, code):
    pack = {
        "extends": "base",
        "decks": {"errand": {"holds": "cards"}, "annex": {"holds": "attachments"}},
        "numbers": {"bells": 1},
        "tiles": {"medal": CARD | {"score": 1}, "porch": ATTACHMENT | {"score": 1}, "forbidden": tile},
    }
    with pytest.raises(kfdsl.PackError) as refusal:
        kfdsl.load(pack)
    assert [mistake.code for mistake in refusal.value.diagnostics] == [code]
