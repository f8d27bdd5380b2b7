"""What a designer is told of their own words, and what `--fix` makes of them."""

import json

import pytest

from kfdsl.language.parsing.ast_builder import LONGEST_SENTENCE
from kfdsl.lsp.quick_fixes import quick_fixes
from kfdsl.packs.lints import check_pack
from kfdsl.packs.load import open_pack
from kfdsl.packs.tools.autofix import repair
from kfdsl.wording.grammar import Chart, TooMuchWork, grammar
from tests.cli.calls import call

HEAD = "extends: farmers\ntiles:\n  kiln:\n    deck: summer\n    roads: [1]\n"


def mistake(field, text, **pack):
    fields = {"upgraded": {"cost": text}} if field == "cost" else {field: text}
    tile = {"deck": "summer", "roads": [1]} | fields
    [only] = open_pack({"extends": "farmers", "tiles": {"kiln": tile}} | pack).diagnostics
    return only


@pytest.mark.parametrize(
    ("field", "typed", "written"),
    [
        ("score", "4 points for every skill", "4 per skill"),
        ("score", "3 per wood + gold", "3 per wood and gold"),
        ("score", "2 per each gold", "2 per gold"),
        ("score", "2 per resource but gold", "2 per resource except gold"),
        ("score", "2 per upgraded summer tiles", "2 * count(tiles where upgraded and summer)"),
        ("score", "2 x count(gold)", "2 * count(gold)"),
        ("score", "2 per field", "2 * count(fields)"),
        ("score", "1 per store", "count(tiles where store)"),
        ("use", "pay 1 wood then gain 12 VP", "pay 1 wood then gain 12 points"),
        ("use", "produce 1 wood, 1 iron or 1 saw", "produce 1 wood or 1 iron or 1 saw"),
        ("use", "produce 1 iron on home", "produce 1 iron at home"),
        ("use", "take 2 pig", "produce 2 pigs"),
        ("use", "copy one of your tiles", "use a tile"),
        (
            "ability",
            "on your turn (pay 1 saw then gain 1 point)",
            "in your turn (pay 1 saw then gain 1 point)",
        ),
        ("cost", "Free", "none"),
        ("cost", "any two skill tiles", "2 skills"),
    ],
)
def test_one_meaning_is_a_certain_fix(field, typed, written):
    found = mistake(field, typed)
    assert (found.fix.replacement, found.fix.certain) == (written, True)


def test_a_fix_keeps_the_file_sound_however_the_words_are_quoted(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text(
        HEAD + "    use: >\n      Take two\n      wood.\n    ability: 'On win: 1 gold'  # why\n"
        "    upgraded: {cost: gold x2, score: [3 VP, 1 VP per boat (max 5)]}\n"
    )
    repair(file)
    assert file.read_text() == HEAD + (
        "    use: >\n      produce 2 wood\n    ability: 'on win do produce 1 gold'  # why\n"
        '    upgraded: {cost: 2 gold, score: [3, "min(count(tiles where boat), 5)"]}\n'
    )


def test_several_meanings_are_offered_everywhere_and_none_is_applied(tmp_path):
    file, text = tmp_path / "mine.yaml", HEAD + "    use: get 2 workers\n"
    file.write_text(text)
    assert (
        "produce 2 any workers  # produce 2 workers of your choice"
        in call("check", str(file), "--fix").stdout
    )
    assert file.read_text() == text
    [found] = json.loads(call("check", str(file), "--json").stdout)
    assert found["fix"] is None
    assert {"sentences": ["produce 2 random workers"], "english": "produce 2 random workers"} in found[
        "meanings"
    ]
    pack = open_pack(file)
    offered = [each.fix.replacement for each in quick_fixes(pack.diagnostics[0], text, pack)]
    assert offered == ["produce 2 any workers", "produce 2 random workers"]


@pytest.mark.parametrize(
    ("field", "typed", "says"),
    [
        (
            "use",
            "Steal the biggest worker of a rival",
            "take 1 random worker from a rival  # steals a worker",
        ),
        ("use", "Get 2 dragons", 'no meaning is known for "dragons"'),
        ("score", "a bonus for a very long road", "longest_path(road, here)"),
        ("ability", "When a bandit outbids me I laugh", "on outbid do"),
        ("use", "At the start of each season, take 1 wood.", 'put it under "ability:"'),
        ("ability", "2 VP for every sheep", "2 per sheep"),
        ("score", "2 per sheep, 3 per pig", "[2 per sheep, 3 per pig]"),
    ],
)
def test_other_words_get_a_way_out_and_no_fix(field, typed, says):
    found = mistake(field, typed)
    assert says in found.help and found.fix is None


def test_more_on_an_upgraded_side_may_be_on_top_of_the_front():
    tile = {"deck": "summer", "roads": [1], "use": "+2 wood", "upgraded": {"cost": "1 saw", "use": "+1 wood"}}
    found = open_pack({"extends": "base", "tiles": {"kiln": tile}}).diagnostics
    assert {each.fix.replacement: each.fix.certain for each in found} == {
        "produce 2 wood": True,
        "produce 1 wood": False,
    }


def test_a_pack_names_its_own_pieces():
    pieces = {"salt": {"family": "resource", "count": 9, "name": "Sea salt", "also": ["white gold"]}}
    found = mistake("use", "Trade one sea salt for 2 white gold and 1 gold", pieces=pieces)
    assert found.fix.replacement == "pay 1 salt then produce 2 salt and 1 gold"


@pytest.mark.parametrize(
    "word", ["not", "never", "only", "instead", "unless", "opponent", "once", "twice", "half"]
)
def test_a_word_that_changes_the_meaning_is_never_swallowed(reader, word):
    texts = {
        "use": "you pay 1 saw to get 3 wood and 2 points",
        "score": "2 points for each red keyple you have",
        "ability": "when you win this tile take 2 gold",
    }
    for field, text in texts.items():
        words = text.split()
        [plain] = reader.meanings(field, text)
        for at in range(len(words) + 1):
            assert plain not in reader.meanings(field, " ".join([*words[:at], word, *words[at:]]))


@pytest.mark.parametrize("part", ["get 1 wood or 1 gold then ", "if you wish, ", "(", "1 + ", "1 wood and "])
def test_the_work_on_the_longest_text_is_bounded(reader, part):
    text = part * (LONGEST_SENTENCE // len(part) - 2) + "get 1 wood"
    with pytest.raises(TooMuchWork):
        Chart(*reader.tagger.tagged(text, True)).whole("score" if "+" in part else "use")
    assert reader.meanings("use", text) == []


def test_the_grammar_names_no_piece():
    names = open_pack({"extends": ["farmers", "merchants"]}).vocabulary.pieces.names
    assert grammar().words & names.keys() <= {"piece", "pick"}  # a unit, and a verb


def test_a_warning_quotes_the_designer():
    tile = {"deck": "summer", "roads": [1], "score": "count(tiles where Boats AND winter)"}
    [warning] = check_pack({"extends": "base", "tiles": {"kiln": tile}}).diagnostics
    assert '"Boats AND winter"' in warning.message


@pytest.mark.parametrize("cost", ["free", "Free!", 0, "no cost"])
def test_an_upgrade_that_is_free_costs_none(cost):
    tile = {"deck": "summer", "roads": [1], "upgraded": {"cost": cost, "score": 2}}
    [mistake] = open_pack({"extends": "base", "tiles": {"kiln": tile}}).diagnostics
    assert (mistake.fix.replacement, mistake.fix.certain) == ("none", True)


def test_a_cost_without_a_reading_gets_examples():
    tile = {"deck": "summer", "roads": [1], "upgraded": {"cost": "cheap", "score": 2}}
    [mistake] = open_pack({"extends": "base", "tiles": {"kiln": tile}}).diagnostics
    assert "a cost reads like" in mistake.help
