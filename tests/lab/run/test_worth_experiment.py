import pytest

from kfdsl.bots.registry import decide, make_bot
from kfdsl.engine.game import Game, new_table
from kfdsl.engine.state.events import EventKind
from kfdsl.lab.run.worth_experiment import Treatment, moment_of_winning
from kfdsl.packs.load import load


def play(rules, id, is_given):
    tile = rules.tiles[rules.tile_ids[id]]
    treatment = Treatment(2, tile.index, moment_of_winning(rules, tile), is_given)
    table = new_table(rules, 4, 5, journal=True)
    treatment.set_aside(table)
    game, bot, moves_before = Game.at(table), make_bot("random", 5), 0
    while not game.is_over:
        assert not any(isinstance(task, Treatment) for task in table.agenda)
        moves_before += tile.index not in table.players[2].owned
        treatment.play(game, decide(bot, game))
    return game, moves_before


@pytest.mark.parametrize(
    ("pack", "id", "season"),
    [
        ("base", "key_mine", "spring"),
        ("base", "boat_1b", "summer"),
        ("base", "keythedral", "winter"),
        ("base", "ianvincible", "winter"),
        ("base", "turn_order_2", "winter"),
        ("open", "keythedral", "winter"),
    ],
)
def test_a_pair_is_one_game_until_the_tile_would_have_been_won(pack, id, season):
    rules = load(pack)
    tile = rules.tile_ids[id]
    (without, _), (given, moves_before) = play(rules, id, False), play(rules, id, True)
    assert without.history[:moves_before] == given.history[:moves_before]
    assert not any(event.tile == tile for event in without.table.journal)
    assert given.table.players[2].owned.count(tile) == 1
    journal = given.table.journal
    built = next(at for at, event in enumerate(journal) if event.tile == tile)
    assert journal[built].seat == 2
    assert tile in given.table.players[2].village.spots
    seasons = [event.number for event in journal[:built] if event.what is EventKind.SEASON]
    assert rules.seasons[seasons[-1]].id == season
