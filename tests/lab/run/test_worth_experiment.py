import pytest

from kfdsl.bots.registry import decide, make_bot
from kfdsl.engine.game import Game, new_table
from kfdsl.engine.state.events import EventKind
from kfdsl.lab.run.measuring import MeasureKey
from kfdsl.lab.run.worth_experiment import Treatment, moment_of_winning
from kfdsl.lab.study import BadStudy
from kfdsl.packs.load import load
from tests.lab.studies import played_here, study_of, variant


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


@pytest.mark.parametrize("id", ["forge", "keythedral", "ianvincible"])
def test_eight_more_points_are_eight_more_of_worth(id):
    scores = {
        "forge": {"score": 11, "upgraded": {"score": 18}},
        "keythedral": {"score": 20},
        "ianvincible": {"score": 13},
    }
    study = study_of(variant(), variant(change={id: scores[id]}), games=12, worth=[id], compares=True)
    differences = {each.measure: each for each in played_here(study).outcomes[1].differences}
    difference = differences[MeasureKey("worth", id, "worth")]
    assert difference.estimate.low <= 8 <= difference.estimate.high
    assert difference.is_significant


def test_a_given_tile_fires_its_win_trigger_once():
    kiln = {"deck": "winter", "roads": [1], "ability": "on win do gain 100 points"}
    outcome = played_here(study_of(variant(tiles={"kiln": kiln}), games=4, worth=["Kiln"])).outcomes[0]
    assert outcome.about("worth", "kiln")["worth"].mean == pytest.approx(100, abs=3)


@pytest.mark.parametrize(
    ("word", "says"),
    [
        ("home_1", "cannot be given"),
        ("turn_order_4", "game of 4"),
        ("keytedral", 'did you mean "keythedral"'),
    ],
)
def test_what_cannot_be_given_is_refused(word, says):
    with pytest.raises(BadStudy, match=says):
        study_of(worth=[word])


def test_a_deck_or_all_names_many_tiles():
    assert study_of(worth=["winter"]).games_per_round == 1 + 2 * 12
    assert study_of(worth=["all"]).games_per_round == 1 + 2 * (68 - 6 - 1)


def test_a_tile_is_named_as_for_show_by_its_printed_name_or_a_tag():
    kiln = {"name": "Old Oven", "deck": "winter", "roads": [1], "tags": ["hot"]}
    pottery = variant(tiles={"kiln": kiln})
    for word in ("old oven", "Hot"):
        assert [tile.id for tile, _ in study_of(pottery, worth=[word]).worth_tiles(pottery.rules)] == ["kiln"]
