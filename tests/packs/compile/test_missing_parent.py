import pytest

from kfdsl.packs.load import open_pack


def mistake_of(parent, **keys):
    [mistake] = open_pack({"extends": parent, "change": {"keywood": keys}}).diagnostics
    return mistake


@pytest.mark.parametrize(
    ("keys", "pack"),
    [
        ({"use": "produce 2 sheep"}, "farmers"),
        ({"use": "produce 1 pig"}, "farmers"),
        ({"use": "produce 2 contracts"}, "merchants"),
        ({"score": "count(tiles where has(extension))"}, "merchants"),
        ({"ability": "rule contract_points += 1"}, "merchants"),
        ({"score": "1 per fish"}, "harbour"),
    ],
)
def test_a_name_of_an_expansion_says_which_pack_to_extend(keys, pack):
    mistake = mistake_of("base", **keys)
    assert f'the pack "{pack}" has it' in mistake.help
    assert not (mistake.fix and mistake.fix.certain)


@pytest.mark.parametrize(
    ("parent", "keys"),
    [
        ("base", {"use": "produce 1 amber"}),
        ("base", {"score": "count(tiles where sheep)"}),
        ("farmers", {"score": "count(tiles where sheep)"}),
    ],
)
def test_no_pack_is_named_that_would_not_help(parent, keys):
    assert "extends" not in mistake_of(parent, **keys).help
