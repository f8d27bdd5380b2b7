"""What players are told before a game, and what they can say during it and after."""

import json

import pytest

import kfdsl
from kfdsl.model.named_rules import RULES
from kfdsl.packs.tools.diff import differences
from kfdsl.packs.tools.primer import primer
from kfdsl.packs.tools.shipped_game import shipped_game
from kfdsl.records.saved_game import read_record, record_text
from kfdsl.render import Art
from kfdsl.support.diagnostics import PackError
from kfdsl.support.refusals import Refused
from kfdsl.table.opening import open_sitting
from kfdsl.table.pack_payload import pack_payload
from kfdsl.table.protocol import Fetch, GiveOpinion, LeaveRemark
from kfdsl.table.sitting import Window
from kfdsl.text.rules import rule_statement
from tests.lab.playtests.saves import played, unfinished


def page_of(rules):
    return " ".join(passage.text for section in primer(rules) for passage in section.passages).lower()


def test_a_saved_pack_is_briefed_against_the_shipped_game_beneath_it():
    pack = {"extends": "farmers", "name": "Clay", "note": "Is it fun?", "tiles": {"kiln": {"deck": "summer"}}}
    opening, *_, new = pack_payload(kfdsl.load(pack), Art())["sheet"]
    assert "“Keyflower and The Farmers”" in opening["passages"][0]["text"]
    assert opening["passages"][1]["text"] == "Is it fun?" and new["passages"][0]["subject"] == "Kiln"
    assert pack_payload(kfdsl.load("base"), Art())["sheet"] == []
    for shipped, beneath in (("farmers", "“Keyflower, as printed”"), ("tabletop", "“Keyflower”")):
        assert beneath in pack_payload(kfdsl.load(shipped), Art())["sheet"][0]["passages"][0]["text"]
    [*_, changed] = pack_payload(kfdsl.load("base", ["keythedral.score=5"]), Art())["sheet"]
    assert changed["passages"][0]["subject"] == "Keythedral"


def test_the_printed_rules_are_not_taken_for_the_designers_changes():
    rules = kfdsl.load({"extends": "tabletop", "name": "Clay", "tiles": {"kiln": {"deck": "summer"}}})
    assert [each.id for each in differences(shipped_game(rules), rules) if each.kind != "pack"] == ["kiln"]


def test_the_page_of_rules_says_in_which_seasons_things_happen():
    page = page_of(kfdsl.load({"extends": "base", "seasons": {"spring": None}}))
    assert "lasts 3 seasons: summer, autumn and winter" in page
    assert "in summer and autumn, each player takes the cargo" in page and "in winter, you choose" in page


def test_the_page_of_rules_states_every_rule_that_a_pack_changes():
    words = {id: rule.words[rule.default - 1] for id, rule in RULES.items() if rule.words}
    rules = kfdsl.load({"extends": "base", "rules": words | {"use.max": 4, "bid.min": 2, "score.max": 9}})
    for rule in (rule for rule in RULES.values() if rule.index in rules.rules):
        assert rule_statement(rule, rules.rules[rule.index]) in page_of(rules)
    assert "room for 6" in page_of(kfdsl.load("base")) and "room for 6" not in page_of(rules)
    assert "fields" in page_of(kfdsl.load("farmers")) and "fields" not in page_of(rules)
    assert "most points win" not in page_of(kfdsl.load("solo"))


def test_a_remark_that_is_sent_again_is_kept_once_and_only_its_writer_deletes_it():
    sitting, remark = open_sitting(unfinished(played())), {"after": 3, "text": "too  dear"}
    for _ in range(2):
        [kept] = sitting.handle(Window(0), LeaveRemark(do="remark", **remark)).answer["remarks"]
    with pytest.raises(Refused):
        sitting.handle(Window(1), LeaveRemark(do="delete_remark", **kept, by=0))
    sitting.handle(Window(1), LeaveRemark(do="delete_remark", **kept))
    assert len(sitting.runner.record.remarks) == 1
    sitting.handle(Window(0), LeaveRemark(do="delete_remark", **kept))
    assert sitting.runner.record.remarks == ()


def test_the_last_opinion_of_a_featured_tile_is_saved_and_shown_only_to_its_player():
    record = played(featured=("inn",))
    sitting = open_sitting(record)
    for felt in ("weak", "strong"):
        sitting.handle(Window(1), GiveOpinion(do="opinion", tile="inn", felt=felt))
    saved = read_record(record_text(sitting.runner.record, "g.json"), "g.json")
    assert saved.opinions == open_sitting(saved).runner.record.opinions == ((1, "inn", "strong"),)
    assert "opinions" not in sitting.handle(Window(0), Fetch(do="remarks")).answer
    for table, seat, tile in (
        (sitting, 0, "well"),
        (sitting, None, "inn"),
        (open_sitting(unfinished(record)), 0, "inn"),
    ):
        with pytest.raises(Refused):
            table.handle(Window(seat), GiveOpinion(do="opinion", tile=tile, felt="fair"))
    for damage in ({"seat": 2}, {"tile": "kiln"}, {"felt": "odd"}):
        opinions = [saved.as_json()["opinions"][0] | damage]
        with pytest.raises(PackError, match="damaged"):
            read_record(json.dumps(saved.as_json() | {"opinions": opinions}), "g.json")
