"""The search for a number, on figures that are made up."""

from kfdsl.lab.executors.work import finish
from kfdsl.lab.judge.peers import Comparison
from kfdsl.lab.judge.sequential import Band
from kfdsl.lab.judge.tuning import search
from kfdsl.packs.load import open_pack
from tests.lab.studies import Here


def test_the_smallest_change_is_tested_even_if_its_probe_goes_too_far():
    pack = open_pack({"extends": "base", "tiles": {"kiln": {"deck": "autumn", "score": "2 per worker"}}})
    comparison = Comparison.of(pack, pack.ruleset)

    def probe(rules):
        yield from ()
        return 0.8

    def confirm(change, rules):
        yield from ()
        return change.setting

    found = finish(search(comparison, comparison.own_tiles, 7.4, Band(1, 6.5), probe, confirm), Here())
    assert found == "kiln.score=1 per worker"
