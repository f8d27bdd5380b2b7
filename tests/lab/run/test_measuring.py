import pytest

from kfdsl.bots.registry import decide, make_bot
from kfdsl.engine.game import Game, new_table
from kfdsl.lab.run.measuring import GameObserver, MeasureKey
from kfdsl.language.ast.footprint import Unit
from tests.lab.studies import played_here, study_of, variant

ALONE = {
    "score": {"spare_gold": None},
    "decks": {"lone": {}},
    "seasons": {
        "spring": ["offer 2 from lone", "take turns", "settle the bids", "build"],
        **dict.fromkeys(["summer", "autumn", "winter"]),
    },
}


def measurements_after(tile, *moves):
    """Two players, and one season with one tile on offer. The moves are followed by passes."""
    rules = variant(tiles={"kiln": {"deck": "lone", "roads": [1, 2], **tile}}, **ALONE).rules
    game = Game.at(new_table(rules, 2, 1, journal=True))
    for player in game.table.players:
        player.screen[0] += 6
    observer, script = GameObserver(game), list(moves)
    while not game.is_over:
        wanted = script.pop(0) if script else "pass"
        move = next(
            (move for move in game.legal_moves() if str(move).startswith(wanted)), game.legal_moves()[0]
        )
        observer.follow(move)
        game.play(move)
    return observer.measurements()


def of_kiln(measurements):
    return {measure.name: value for measure, value in measurements.items() if measure.subject == "kiln"}


def test_a_tile_is_credited_with_what_it_scores_and_brings_anyone():
    tile = {"use": "produce 2 iron then gain 1 point", "score": 4}
    measurements = measurements_after(tile, "bid kiln 3 blue", "use kiln 1 blue", "use kiln 2 blue")
    expected = {"offered": 1, "won": 1, "price": 3, "uses": 2, "points": 6, "lead": 4, "yield": 10}
    assert of_kiln(measurements) == expected
    assert measurements[MeasureKey("order", "1", "win_rate")] == 1
    assert measurements[MeasureKey("game", "", "winning_score")] == 5


def test_a_tile_that_nobody_wants_has_no_price_and_a_tie_is_shared():
    measurements = measurements_after({"score": 4})
    assert of_kiln(measurements) == {"offered": 1, "won": 0, "yield": 0}
    assert (
        measurements[MeasureKey("seat", "1", "win_rate")]
        == measurements[MeasureKey("seat", "2", "win_rate")]
        == 0.5
    )


def test_what_rivals_must_give_up_counts_but_not_the_users_own_price():
    tile = {"use": "pay 1 blue then each rival (pay 2 blue)"}
    assert of_kiln(measurements_after(tile, "use kiln 1 blue"))["yield"] == 2


def test_copies_make_one_observation():
    measurements = measurements_after({"score": 4, "copies": 2}, "bid kiln_2 1 blue")
    assert of_kiln(measurements)["won"] == 0.5
    assert not any(measure.subject == "kiln_2" for measure in measurements)


def test_transport_steps_and_upgrades_are_credited_to_the_tile_that_was_used():
    game = Game.at(new_table(variant().rules, 4, 3, journal=True))
    observer, bot, chores = GameObserver(game), make_bot("greedy", 0), 0
    while not game.is_over:
        move = decide(bot, game)
        chores += str(move).startswith(("move", "upgrade")) and not getattr(game.decision, "free", False)
        observer.follow(move)
        game.play(move)
    measurements = observer.measurements()
    uses = {tile.id: tile.front.use for tile in game.rules.tiles if tile.front.use}
    carts = [id for id, use in uses.items() if use.footprint.gives_any(Unit.STEPS)]
    work = [
        measurements.get(MeasureKey("tile", id, "yield"), 0)
        - measurements.get(MeasureKey("tile", id, "points"), 0)
        for id in carts
    ]
    assert sum(work) == chores > 0


def test_each_game_is_one_observation_and_shares_add_up():
    outcome = played_here(study_of(games=12)).outcomes[0]
    assert max(estimate.games for estimate in outcome.estimates.values()) == 12
    for topic in ("seat", "order"):
        assert sum(outcome.about(topic, n)["win_rate"].mean for n in (1, 2, 3, 4)) == pytest.approx(1)
    spring = [tile for tile in outcome.tiles if outcome.rules.decks[tile.deck].id == "spring"]
    assert sum(outcome.about("tile", tile.id)["offered"].mean for tile in spring) == pytest.approx(8)
    faces = [outcome.about("tile", face)["yield"].games for face in ("boat_1a", "boat_1b")]
    assert sum(faces) <= 12
