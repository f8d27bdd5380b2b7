import pytest

from kfdsl.packs.load import load, open_pack


def with_tile(players):
    return {"extends": "base", "tiles": {"hut": {"deck": "spring", "score": 1, "players": players}}}


@pytest.mark.parametrize(
    ("written", "counts"),
    [
        (3, [3]),
        ("3.0", [3]),
        ("4 2; 3", [2, 3, 4]),
        ("3+", [3, 4, 5, 6]),
        ("5 or more", [5, 6]),
        ("2-4", [2, 3, 4]),
        ("2 \N{EN DASH} 4 Players", [2, 3, 4]),
        ("2 to 4", [2, 3, 4]),
        ("2/4", [2, 4]),
        ("2, 3, or 5", [2, 3, 5]),
        ("2, 3 or 5", [2, 3, 5]),
        ([2, "5+"], [2, 5, 6]),
        (["2-3", "5-6"], [2, 3, 5, 6]),
    ],
)
def test_counts_are_read_as_kfdsl_prints_them(written, counts):
    assert load(with_tile(written)).tiles[-1].players == tuple(counts)
    assert load({"extends": "base", "players": written}).player_counts == tuple(counts)


@pytest.mark.parametrize(
    "written", ["4-2", "2-", "-3", "2-13", "0+", "2.5", "many", "2-3-4", [], [[2]], "3++"]
)
def test_anything_else_gets_one_error(written):
    (error,) = open_pack(with_tile(written)).diagnostics
    assert error.span.file.count("hut.players")


def test_an_open_range_follows_the_homes_and_the_game():
    pack = with_tile("5+") | {"players": "4+"}
    pack["tiles"] = {"manor": {"deck": "home", "copies": 2, "roads": [1, 2, 3]}} | pack["tiles"]
    rules = load(pack)
    assert (rules.player_counts, rules.tiles[-1].players) == ((4, 5, 6, 7, 8), (5, 6, 7, 8))
