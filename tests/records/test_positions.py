import json

import pytest

import kfdsl
from kfdsl.records.position_writing import position_of
from kfdsl.records.positions import read_position
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.reading import read_text
from tests.games import PACKS, recorded, rules_of
from tests.invariants import check_pieces


def read(text, for_play=True, rules=None):
    return read_position(read_text(text, "p.yaml", Mistakes()), rules or rules_of("base"), for_play)


def ids(table, tiles):
    return [table.rules.tiles[tile].id for tile in tiles]


def test_by_default_the_boats_are_loaded_and_the_first_seat_starts():
    table = read("players: [{}, {}, {}]")
    position = position_of(table)
    assert [player["name"] for player in position["players"]] == ["P1", "P2", "P3"]
    assert [player.get("screen") for player in position["players"]] == ["1 start_marker", None, None]
    assert len(position["boats"]) == 3 and all(position["boats"].values())
    assert (position["season"], table.offer) == ("spring", ())
    assert ids(table, table.turn_order) == ["turn_order_1", "turn_order_2"]
    check_pieces(table)


def test_the_marker_starts_in_play_and_is_nobodys_in_scoring():
    assert kfdsl.Game.at(read("players: [{}, {screen: start_marker}]")).seat == 1
    assert not any(read("players: [{}]", for_play=False).players[0].screen)


def test_a_default_home_has_the_seats_number_or_is_the_first_free_one():
    table = read("players: [{}, {}, {village: [home_1]}]")
    assert ids(table, [player.village.home for player in table.players]) == ["home_3", "home_2", "home_1"]


def test_one_player_gets_the_tiles_of_the_nearest_count():
    table = read("players: [{}]")
    assert (ids(table, table.turn_order), len(table.boats)) == (["turn_order_1"], 1)


def test_no_trigger_fires_on_loading():
    abilities = ["on win do gain 1 point", "on season start do gain 2 points"]
    rules = kfdsl.load({"extends": "base", "change": {"home_1": {"ability": abilities}}})
    game = kfdsl.Game.at(read("players: [{}, {}]", rules=rules))
    game.play("pass")
    assert game.scores() == [1, 0]  # the marker, as gold


def test_draws_come_in_the_order_given():
    game = kfdsl.Game.at(read("{offer: alehouse, draws: [yellow], players: [{screen: red}, {}]}"))
    game.play("use alehouse 1 red")
    assert game.view(0).screen == {"yellow": 1, "start_marker": 1}


def test_a_position_may_be_typed_loosely():
    loose = """
    Players:
      - Screen: 2 Red Workers, saw AND 1 start marker
        village: [Home 1, {Tile: Key mine, at: "1, -1", turn: "3", upgraded: yes, holds: 2 IRONS}]
    """
    mine = {"tile": "key_mine", "at": [1, -1], "turn": 3, "upgraded": True, "holds": "2 iron"}
    village = [{"tile": "home_1", "at": [0, 0]}, mine]
    assert position_of(read(loose))["players"] == [
        {"name": "P1", "screen": "2 red and 1 saw and 1 start_marker", "village": village}
    ]


@pytest.mark.parametrize(
    ("text", "code", "at", "says"),
    [
        ("players: [{screen: 2 red and 1 sav}]", "unknown-piece", "sav", '"saw"'),
        ("players: [{screen: 2 red 1 saw}]", "bad-goods", "2 red 1 saw", '"and"'),
        ("players: [{screen: -2 red}]", "bad-goods", "-2 red", "number"),
        ("players: [{screen: 3 workers}]", "bad-goods", "3 workers", "blue, red"),
        ("players: [{screen: 3 iron}]", "impossible-position", "3 iron", "holds"),
        ("players: [{screen: 30 red}, {screen: 11 red}]", "impossible-position", "11 red", "only 40"),
        ("players: [{hand: [scholer]}]", "unknown-tile", "scholer", '"scholar"'),
        ("{offer: [Inn], players: [{hand: [inn]}]}", "impossible-position", "inn", "two places"),
        (
            "players: [{village: [home_1, {tile: inn, at: [0, 0]}]}]",
            "impossible-position",
            "[0, 0]",
            "home_1",
        ),
        ("players: [{village: [home_1, inn]}]", "missing-key", "inn", '"at"'),
        ("players: [{village: [{tile: inn, at: [1]}]}]", "wrong-shape", "[1]", "two numbers"),
        ("players: [{village: [{tile: inn, turn: 6}]}]", "out-of-range", "6", "0 to 5"),
        (
            "players: [{village: [{tile: scholar, upgraded: true}]}]",
            "impossible-position",
            "upgraded",
            "no upg",
        ),
        ("players: [{name: Ann}, {name: ANN}]", "impossible-position", "ANN", "two players"),
        ("players: [{}, {}, {}, {}, {}, {}, {}]", "impossible-position", "players", "1 to 6"),
        ("players: []", "impossible-position", "players", "not 0"),
        ("players: [{scren: 1 red}]", "unknown-key", "scren", '"screen"'),
        ("players: [{assigned: [saw to home_1]}]", "impossible-position", "saw to home_1", "no such piece"),
        ("{season: sumer, players: [{}]}", "unknown-season", "sumer", '"summer"'),
        ("{start: Zed, players: [{}]}", "unknown-player", "Zed", "P1"),
        ("{boats: {inn: null}, players: [{}]}", "impossible-position", "inn", "not a boat"),
        ("{format: 2, players: [{}]}", "newer-format", "2", "format 1"),
        ("{setup: true, players: [{points: 1}, {}]}", "impossible-position", "points", "set-up"),
    ],
)
def test_a_mistake_is_told_once_at_its_place(text, code, at, says):
    with pytest.raises(kfdsl.PackError) as raised:
        read(text)
    (mistake,) = raised.value.diagnostics
    assert (mistake.code, text[mistake.span.column - 1 : mistake.span.end_column - 1]) == (code, at)
    assert says in mistake.message + mistake.help


@pytest.mark.parametrize("pack", PACKS)
def test_the_position_of_any_moment_gives_the_same_scores_and_reads_back(pack):
    _, record = recorded(pack)
    for moves in [*range(0, len(record.moves), 37), None]:
        game = record.game(moves)
        position = json.loads(json.dumps(position_of(game.table)))
        table = read_position(position, game.rules, for_play=False)
        assert kfdsl.Game.at(table).scores() == game.scores()
        assert position_of(table)["players"] == position["players"]
