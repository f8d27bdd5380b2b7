"""Fields, cards, attachments and dice in positions, saved games and exported tests."""

import json
import random
from functools import cache

import pytest

from kfdsl import Game, PackError
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.packs.load import open_pack
from kfdsl.records.position_writing import position_of
from kfdsl.records.positions import read_position
from kfdsl.records.record import Record
from kfdsl.records.save_file import SaveFile, load_record
from kfdsl.records.score_lines import sheet_lines
from kfdsl.scenarios.export import scenario_at, scenario_file
from kfdsl.scenarios.runner import run_tests
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.reading import read_text
from tests.games import with_every_construct
from tests.invariants import check_pieces, check_tiles, thrifty_move
from tests.scenario_cases import play

POSITION = {
    "season": "summer",
    "boats": {"keyflower": "1 pig and contract_4 and medal and cabin_2", "sea_bastion_ii": "contract_5"},
    "row": ["contract_1", "tithe"],
    "discards": ["contract_2"],
    "players": [
        {
            "name": "Ann",
            "screen": "1 start_marker and 2 wheat",
            "cards": ["contract_3", "charter"],
            "boat_order": 2,
            "village": [
                {"tile": "home_1", "at": [0, 0], "fields": {"1": "2 sheep and 1 cow"}, "attached": ["cabin"]},
                {
                    "tile": "paddock",
                    "at": [0, -1],
                    "upgraded": True,
                    "attached": ["red_extension_2", "spire"],
                },
            ],
        },
        {"name": "Bob", "boat_order": 1, "village": [{"tile": "home_2", "at": [0, 0]}]},
    ],
}


def read(text):
    return read_position(read_text(text, "p.yaml", Mistakes()), with_every_construct(), True)


def test_a_position_is_written_as_it_was_read():
    table = read(json.dumps(POSITION))
    check_pieces(table)
    check_tiles(table)
    assert position_of(table) == POSITION


def test_a_field_can_be_named_by_any_corner_of_any_of_its_tiles():
    home, mine = "{tile: home_1, fields: {1: 1 pig}}", "{tile: sawmill, at: [0, -1], fields: {3: 2 pigs}}"
    [player] = position_of(read(f"players: [{{village: [{home}, {mine}]}}]"))["players"]
    assert [tile.get("fields") for tile in player["village"]] == [{"1": "3 pig"}, None]


@pytest.mark.parametrize(
    ("text", "at", "says"),
    [
        ("players: [{village: [{tile: home_1, fields: {7: 1 pig}}]}]", "7", "1 to 6"),
        ("players: [{village: [{tile: home_1, fields: {1: 1 wood}}]}]", "1 wood", '"holds"'),
        ("players: [{village: [{tile: home_1, fields: {1: 13 cows}}]}]", "13 cows", "only 12"),
        ("players: [{village: [{tile: home_1, holds: 1 pig}]}]", "1 pig", '"fields'),
        ("players: [{screen: 1 pig}]", "1 pig", '"fields'),
        ("{offer: [{tile: inn, holds: 1 pig}], players: [{}]}", "1 pig", "fields of a village"),
        ("players: [{screen: 2 contracts}]", "contracts", 'contract_1: under "cards"'),
        ("players: [{village: [{tile: home_1, holds: 1 cabin}]}]", "cabin", '"attached"'),
        ("{boats: {keyflower: 1 contract}, players: [{}]}", "contract", "name each one"),
        ("{boats: {keyflower: 7 cabins}, players: [{}]}", "cabins", "only 6"),
        ("players: [{village: [{tile: home_1, attached: [inn]}]}]", "inn", "an attachment belongs here"),
        ("players: [{hand: [contract_1]}]", "contract_1", '"cards"'),
        ("{row: [inn], players: [{}]}", "inn", "a card belongs here"),
        ("{row: [Contract_1], players: [{cards: [contract_1]}]}", "contract_1", "two places"),
        ("players: [{boat_order: 1}, {boat_order: 1}]", "boat_order", "two players have boat_order 1"),
        ("players: [{boat_order: 2}, {}]", "boat_order", "nobody has boat_order 1"),
    ],
)
def test_a_mistake_is_told_once_at_its_place(text, at, says):
    with pytest.raises(PackError) as raised:
        read(text)
    (mistake,) = raised.value.diagnostics
    assert text[mistake.span.column - 1 : mistake.span.end_column - 1] == at
    assert says in f"{mistake.message} {mistake.help}"


def test_a_roll_that_the_die_cannot_show_fails_the_test():
    given = {"offer": ["casino"], "draws": ["roll 7"], "players": [{"screen": "1 red"}, {}]}
    with pytest.raises(PackError, match="roll could not have been drawn"):
        play(with_every_construct(), given, "P1 use casino 1 red")


def test_pieces_are_assigned_by_hand_from_fields_and_to_cards():
    village = [{"tile": "home_1", "fields": {2: "3 pigs"}}]
    ann = {"screen": "8 blue", "cards": ["medal", "contract_1"], "village": village}
    given = {"season": "winter", "boats": {}, "start": "P1", "players": [ann, {"screen": "1 start_marker"}]}
    game = play(
        with_every_construct("score.allocation=by_hand"),
        given,
        *("P1 pass", "P2 pass", "P1 scores 4", "P1 cannot assign pig to contract_1"),
        *["P1 assign pig from home_1/2 to medal"] * 2,
        *["P1 assign blue to contract_1"] * 4,
        "P1 scores 14",
    )
    assert Game.at(read_position(position_of(game.table), game.rules, False)).scores() == game.scores()


@cache
def recorded():
    offer = ["casino", "gallop", "patron", "joiner", "sheep_fold", "assayer"]
    game, dice = Game(with_every_construct(), 3, seed=1, offer=offer), random.Random(1)
    while not game.is_over:
        game.play(thrifty_move(game.legal_moves(), dice))
    return game, Record.of(game, ["random"] * 3, offer)


def test_a_saved_game_replays_with_its_rolls_and_cards(tmp_path):
    game, record = recorded()
    assert "roll" in {outcome.of for outcome in game.table.chance.outcomes}
    SaveFile(tmp_path / "g.json").write(record)
    again = load_record(tmp_path / "g.json").game()
    assert (again.scores(), position_of(again.table)) == (game.scores(), position_of(game.table))


def test_the_position_of_any_moment_reads_back():
    _, record = recorded()
    for moves in [*range(20, len(record.moves), 41), None]:
        game = record.game(moves)
        position = json.loads(json.dumps(position_of(game.table)))
        table = read_position(position, game.rules, for_play=False)
        assert (Game.at(table).scores(), position_of(table)) == (game.scores(), position)


def test_an_exported_test_starts_in_its_season_and_checks_fields_cards_and_attachments(tmp_path):
    _, record = recorded()
    test = scenario_at(record)
    assert test["given"]["season"] == "winter"
    checks = " ".join(step for step in test["steps"] if " owns " in step or " holds " in step)
    game = record.game()
    cards = [card for player in game.table.players for card in player.cards]
    attached = [item for items in game.table.attached.values() for item in items]
    assert cards and attached and "/" in checks
    assert all(f"owns {game.rules.tiles[item].id}" in checks for item in cards + attached)
    (tmp_path / "t.yaml").write_text(scenario_file(record, 40), encoding="utf-8")
    assert [result.message for result in run_tests(open_pack(tmp_path / "t.yaml"))] == [""]


@pytest.mark.parametrize(("tiles", "says"), [([], "1 point for each"), (["weaver"], "3 points for each")])
def test_a_score_sheet_gives_the_players_value_of_a_named_number(tiles, says):
    village = [{"tile": "home_1", "at": [0, 0], "fields": {"1": "2 sheep"}}]
    village += [{"tile": tile, "at": [0, 1]} for tile in tiles]
    table = read(json.dumps({"players": [{"village": village}, {"screen": "1 start_marker"}]}))
    assert f"{says} field with sheep: 1 sheep" in [
        line[2] for line in sheet_lines(table, 0, score_sheet(table, 0))
    ]
