import json

import pytest

from kfdsl.lab.judge.experiment import ExperimentFailed, Stopped
from kfdsl.lab.judge.judging import Judge
from tests.cli.calls import call
from tests.lab.judge.packs import with_kiln

QUICK = ("--players", "2", "--seats", "random")


@pytest.fixture
def judge(tmp_path):
    def judge(*arguments, **kiln):
        return call("judge", "--pack", str(with_kiln(tmp_path, **kiln)), *QUICK, *arguments)

    return judge


@pytest.mark.parametrize(
    ("kiln", "verdict", "worth", "setting"),
    [
        ({"score": 7}, "fair", 7, None),
        ({}, "weak", 0, "kiln.score=6"),
        ({"ability": "on win do each rival (gain -30 points)"}, "strong", 30, "(gain -6 points)"),
    ],
)
def test_a_tile_gets_its_verdict_and_a_number_that_is_fair(judge, kiln, verdict, worth, setting):
    (row,) = json.loads(judge("Old kiln", "--json", **kiln).stdout)["tiles"]
    assert (row["tile"], row["verdict"], row["worth"]) == ("kiln", verdict, worth)
    assert row["low"] < worth < row["high"]
    assert bool(row["suggestion"]) == bool(setting)
    if setting:
        assert row["suggestion"]["set"].endswith(setting)
        again = judge("kiln", "--json", "--set", row["suggestion"]["set"], **kiln)
        assert json.loads(again.stdout)["tiles"][0]["verdict"] == "fair"


def test_the_answer_is_a_few_lines_with_printed_names(judge):
    text = judge("kiln", score=50, ability="on win do each rival (gain 39 points)").stdout
    assert text.startswith("Old kiln is too strong.")
    assert len(text.splitlines()) < 14
    for words in (
        "Shed 8 (8.0)",
        "2.4 to 10.0",
        "At auction",
        "changes everyone's game",
        'from "50" to "45"',
    ):
        assert words in " ".join(text.split())


def test_a_range_says_which_values_are_fair(judge):
    data = json.loads(judge("--set", "kiln.score=0..12:4", "--json").stdout)
    (row,) = data["tiles"]
    assert data["fair_values"] == row["fair_values"] == [4, 8]
    assert [each["verdict"] for each in row["values"]] == ["weak", "fair", "fair", "strong"]


def test_a_card_is_set_beside_the_cards_of_its_deck(tmp_path):
    def cards(**points):
        return {id: {"deck": "letters", "score": score} for id, score in points.items()}

    parent = {"extends": "short", "decks": {"letters": {"holds": "cards"}}, "tiles": cards(note=3, bill=5)}
    (tmp_path / "letters.yaml").write_text(json.dumps(parent))
    pack = with_kiln(tmp_path)
    pack.write_text(json.dumps({"extends": "letters", "tiles": cards(deed=30)}))
    (row,) = json.loads(call("judge", "deed", "--pack", str(pack), *QUICK, "--json").stdout)["tiles"]
    assert (row["verdict"], row["worth"], row["like"]) == ("strong", 30, ["bill", "note"])
    assert row["suggestion"]["set"] == "deed.score=4"


def test_a_tile_that_cannot_be_given_is_not_measured(judge):
    (row,) = json.loads(judge("kiln", "--json", players=[3]).stdout)["tiles"]
    assert (row["verdict"], row["worth"]) == ("undecided", None)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("", "name a tile"),
        ("wel", 'did you mean "well"'),
        ("well --seats greedy,random", "the same bot"),
        ("well --players 9", "not 9"),
        ("--set well.score=1..2 --set inn.score=1..2", "one range at a time"),
    ],
)
def test_a_bad_call_is_refused(arguments, says):
    done = call("judge", *arguments.split())
    assert (done.exit_code, says in done.stderr) == (2, True)


def test_an_answer_is_printed_before_the_next_tile_is_judged(judge, monkeypatch):
    weigh = Judge.weigh

    def fail_at_the_kiln(self, pack, tile):
        if tile.id == "kiln":
            raise ExperimentFailed("no game ended")
        return weigh(self, pack, tile)

    monkeypatch.setattr(Judge, "weigh", fail_at_the_kiln)
    monkeypatch.setattr(Judge, "explain", lambda self, judgement: judgement)
    assert judge("shed_8", "kiln").stdout.startswith("Shed 8 is fair.")


def test_a_search_that_was_stopped_does_not_claim_that_no_number_is_fair(judge, monkeypatch):
    def stop(self, judgement):
        raise Stopped

    monkeypatch.setattr(Judge, "explain", stop)
    text = judge("kiln", score=50).stdout
    assert "too strong" in text and "No change" not in text


def test_an_answer_keeps_its_indent_where_it_wraps(judge, monkeypatch):
    monkeypatch.setattr("kfdsl.cli.output.study._WIDTH_OF_PROSE", 30)
    lines = judge("kiln").stdout.partition("\n\n")[0].splitlines()[1:]
    assert all(line.startswith("  ") and len(line) <= 30 for line in lines[:-1])
    assert "give it a score of 6" in " ".join(" ".join(lines).split())
    assert lines[-1] == "  To try that: --set kiln.score=6"
