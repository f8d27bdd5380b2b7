import json

import pytest

from kfdsl.lab.executors.work import Stopped
from kfdsl.lab.judge.judging import Judge
from tests.cli.calls import call
from tests.lab.judge.packs import SHED, SHORT, on_short, season, with_kiln

QUICK = ("--players", "2", "--seats", "random")


@pytest.fixture
def judge(tmp_path):
    def judge(*arguments, **kiln):
        return call("judge", "--pack", str(with_kiln(tmp_path, **kiln)), *QUICK, *arguments)

    return judge


@pytest.fixture
def answer(tmp_path):
    def answer(*arguments, parent=(), **pack):
        arguments = arguments or QUICK
        return json.loads(
            call("judge", "--pack", str(on_short(tmp_path, parent, **pack)), "--json", *arguments).stdout
        )

    return answer


def verdicts(answer):
    return {row["tile"]: row["verdict"] for row in answer["tiles"]}


@pytest.mark.parametrize(
    ("kiln", "verdict", "worth", "setting"),
    [
        ({"score": 7}, "fair", 7, None),
        ({}, "weak", 0, "kiln.score=5"),
        ({"ability": "on win do each rival (gain -30 points)"}, "strong", 30, "(gain -7 points)"),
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


def test_the_answer_is_the_worst_finding_its_reason_and_the_change_that_mends_it(judge):
    done = judge(score=16)
    assert "Old kiln, 2 players: owning it gives a lead of 16.0" in done.stderr
    headline, *rest = done.stdout.splitlines()
    text = " ".join(" ".join(rest).split())
    assert headline == "Old kiln is too strong."
    places = [text.index(words) for words in ("2.4 to 10.0", 'from "16" to "7"', "Shed 8 (8.0)", "The game")]
    assert places == sorted(places)


@pytest.mark.parametrize(("weakest", "verdict"), [(0, "undecided"), (4, "weak")])
def test_a_tile_that_scores_is_weak_only_if_its_deck_has_none_like_it(answer, weakest, verdict):
    parent = {"tiles": SHORT["tiles"] | {"shed_4": SHED | {"score": weakest}}}
    kiln = SHED | {"score": 2, "ability": "on win do each rival (gain 2 points)"}
    found = answer("kiln", *QUICK, parent=parent, tiles={"kiln": kiln})
    assert verdicts(found) == {"kiln": verdict}


def test_a_jackpot_for_its_first_user_is_no_weak_tile(answer):
    jackpot = SHED | {"use": "gain 60 points", "rules": {"use.times": 1}}
    found = answer("--players", "2", tiles={"kiln": jackpot})
    assert (verdicts(found), found["game"]["verdict"]) == ({"kiln": "warps"}, "warps")
    assert found["game"]["reason"].startswith("It turns on Kiln.") and not found["game"]["findings"]
    assert found["tiles"][0]["suggestion"]["set"].startswith("kiln.use=gain")


def test_trouble_at_another_count_is_found_and_named(answer):
    found = answer("kiln", "--seats", "random", tiles={"kiln": SHED | {"score": "30 if players = 2 else 6"}})
    assert [(row["verdict"], row["players"], row["worth"]) for row in found["tiles"]] == [("strong", 2, 30)]


def test_a_tile_that_loses_its_worth_at_another_count_is_weak_there(answer):
    found = answer("kiln", "--seats", "random", tiles={"kiln": SHED | {"score": "0 if players = 6 else 7"}})
    assert [(row["verdict"], row["players"]) for row in found["tiles"]] == [("weak", 6)]


def test_a_tile_is_not_blamed_for_its_neighbour(answer):
    tiles = {"kiln": SHED | {"score": 6}, "mint": SHED | {"score": 90}}
    assert verdicts(answer(tiles=tiles)) == {"kiln": "fair", "mint": "strong"}


def test_two_fair_tiles_can_be_too_strong_together(answer):
    tiles = {"kiln": SHED | {"score": 6}, "oven": SHED | {"score": ["5", "25 * count(tiles where kiln)"]}}
    found = answer(parent={"seasons": season(offer=1)}, tiles=tiles)
    assert [(row["tiles"], row["verdict"], row["worth"]) for row in found["pairs"]] == [
        (["kiln", "oven"], "strong", 36)
    ]


@pytest.mark.parametrize(("own", "shared", "verdict"), [(5, 40, "strong"), (40, 1, "fair")])
def test_a_pair_answers_for_what_a_strong_tile_owes_to_the_other(answer, own, shared, verdict):
    oven = SHED | {"score": [str(own), f"{shared} * count(tiles where kiln)"]}
    found = answer(parent={"seasons": season(offer=4)}, tiles={"kiln": SHED | {"score": 6}, "oven": oven})
    assert "strong" in [row["verdict"] for row in found["tiles"] if row["tile"] == "oven"]
    assert [row["verdict"] for row in found["pairs"]] == [verdict]


@pytest.mark.parametrize(
    ("more", "never"),
    [
        ({"use": "pay 40 gold then gain 900 points"}, "used it"),
        ({"upgraded": {"cost": "40 gold", "score": 900}}, "upgraded it"),
        ({"ability": "in your turn (pay 40 gold then gain 900 points)"}, "took its action"),
    ],
)
def test_what_the_bots_never_did_is_not_called_fair(judge, more, never):
    (row,) = json.loads(judge("kiln", "--json", score=6, **more).stdout)["tiles"]
    assert (row["verdict"], never in row["reason"]) == ("undecided", True)


def test_a_home_is_judged_and_homes_that_all_change_alike_are_fair(answer):
    assert verdicts(answer(change={"home_1": {"score": 30}})) == {"home_1": "strong"}
    found = answer("home_1", *QUICK, change={f"home_{number}": {"score": 30} for number in range(1, 7)})
    assert verdicts(found) == {"home_1": "fair"}


@pytest.mark.parametrize(
    ("pack", "verdict"),
    [
        ({"setup": {"add": "gain 20 points if seat = 1"}}, "warps"),
        ({"setup": {"add": "gain 20 points"}}, "differs"),
        ({"rules": {"bid.max": 9}}, "same"),
    ],
)
def test_a_change_of_the_rules_is_judged_as_a_game(answer, pack, verdict):
    found = answer(**pack)
    assert (found["game"]["verdict"], found["tiles"]) == (verdict, [])


def test_a_range_says_which_values_are_fair(judge):
    data = json.loads(judge("--set", "kiln.score=0..12:4", "--json").stdout)
    (row,) = data["tiles"]
    assert data["fair_values"] == row["fair_values"] == [4, 8]
    assert [each["verdict"] for each in row["values"]] == ["weak", "fair", "fair", "strong"]


def test_a_card_is_set_beside_the_cards_of_its_deck(answer):
    def cards(**points):
        return {id: {"deck": "letters", "score": score} for id, score in points.items()}

    parent = {"decks": SHORT["decks"] | {"letters": {"holds": "cards"}}}
    parent["tiles"] = SHORT["tiles"] | cards(note=3, bill=5)
    (row,) = answer("deed", *QUICK, parent=parent, tiles=cards(deed=30))["tiles"]
    assert (row["verdict"], row["worth"], row["like"]) == ("strong", 30, ["bill", "note"])
    assert row["suggestion"]["set"] == "deed.score=5"


def test_a_tile_that_is_not_in_the_game_is_not_measured(judge):
    (row,) = json.loads(judge("kiln", "--json", players=[3]).stdout)["tiles"]
    assert (row["verdict"], row["worth"]) == ("undecided", None)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("--set bid.max=3..4", "name a tile"),
        ("wel", 'did you mean "well"'),
        ("well --seats greedy,random", "the same bot"),
        ("well --players 9", "not 9"),
        ("--set well.score=1..2 --set inn.score=1..2", "one range at a time"),
    ],
)
def test_a_bad_call_is_refused(arguments, says):
    done = call("judge", *arguments.split())
    assert (done.exit_code, says in done.stderr) == (2, True)


def test_a_search_that_was_stopped_does_not_claim_that_no_number_is_fair(judge, monkeypatch):
    def stop(self, judgement):
        raise Stopped

    monkeypatch.setattr(Judge, "_suggest", stop)
    text = judge("kiln", score=50).stdout
    assert "too strong" in text and "No change" not in text


def test_an_answer_keeps_its_indent_where_it_wraps(judge, monkeypatch):
    monkeypatch.setattr("kfdsl.cli.output.study._WIDTH_OF_PROSE", 30)
    lines = judge("kiln").stdout.partition("\n\n")[0].splitlines()[1:]
    lines.remove("  To try that: --set kiln.score=5")
    assert all(line.startswith("  ") and len(line) <= 30 for line in lines)
    assert "give it a score of 5" in " ".join(" ".join(lines).split())
