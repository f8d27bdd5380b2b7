"""What holds for the bots over whole games."""

from collections import Counter

import pytest

import kfdsl
from kfdsl.bots.greedy.bot import Greedy
from kfdsl.bots.registry import decide, forbid, make_bot
from kfdsl.bots.search import Search
from kfdsl.engine.moves.types import Bid, MoveResource, TakeTile, UpgradeTile, Use
from kfdsl.engine.scoring.sheet import score_sheet
from tests.bots.matches import challenge, play
from tests.elsewhere import printed_elsewhere
from tests.games import PACKS, renamed, rules_of
from tests.generated import generated_pack


@pytest.mark.parametrize("pack", ["base", "harbour"])
def test_greedy_beats_three_random_players(pack):
    assert all(share == 1 for share, _ in challenge(rules_of(pack), "greedy", "random", 4, range(4)))


def test_greedy_wins_tiles_transports_and_upgrades():
    games = [play(rules_of("base"), ["greedy"] * 4, seed) for seed in range(3)]
    moves = Counter(type(move) for game in games for _, move in game.history)
    assert all(moves[sort] >= 3 * 12 for sort in (Bid, Use, MoveResource, UpgradeTile))
    assert sum(sum(game.scores()) for game in games) / 12 > 40


def test_search_beats_greedy_in_a_short_game():
    results = list(challenge(kfdsl.load("quick"), "search:12", "greedy", 2, range(4)))
    assert sum(lead for _, lead in results) > 0


@pytest.mark.parametrize("pack", PACKS)
def test_a_move_follows_from_the_view_alone(pack):
    """A new bot that is shown another game with the same view plays as the one that saw all the rest."""
    game, veteran = kfdsl.Game(rules_of(pack), 3, seed=2), Greedy()
    while not game.is_over:
        move = decide(veteran, game)
        twin = game.view(game.seat).sample(len(game.history))
        assert Greedy().choose(twin.view(game.seat), twin.legal_moves()) == move
        game.play(move)


@pytest.mark.parametrize("name", ["greedy", "search:2"])
def test_a_bot_keeps_off_the_tiles_that_are_forbidden_to_it(name):
    rules = kfdsl.load("quick")

    def touched(forbidden):
        game, bots = kfdsl.Game(rules, 2, seed=1), [make_bot(name, 1), Greedy()]
        forbid(bots[0], forbidden)
        while not game.is_over:
            move = decide(bots[game.seat], game)
            is_forced = len(game.legal_moves()) == 1
            if game.seat == 0 and isinstance(move, Bid | Use | TakeTile) and not is_forced:
                yield move.tile
            game.play(move)

    liked = frozenset(tile for tile in touched(frozenset()) if tile % 2)
    instead = set(touched(liked))
    assert len(liked) > 2 < len(instead)
    assert not liked & instead


def test_search_does_not_see_behind_screens():
    game = kfdsl.Game(rules_of("base"), 2, seed=3)
    twins = [game.view(game.seat).sample(seed) for seed in range(3)]
    assert len({str(twin.table.players[1 - game.seat].screen) for twin in twins}) > 1
    assert len({decide(make_bot("search:12", 1), one) for one in (game, *twins)}) == 1


@pytest.mark.parametrize("budget", [1, 2, 3, 7, 20])
def test_search_keeps_to_its_budget(budget, monkeypatch):
    tried = []
    monkeypatch.setattr(Search, "_play_out", lambda _, game, move: tried.append(move) or 0.0)
    decide(make_bot(f"search:{budget}", 1), kfdsl.Game(rules_of("base"), 2, seed=3))
    assert budget // 2 <= len(tried) + 1 <= budget + 1


def test_the_same_seed_gives_the_same_game_in_another_process():
    program = (
        "import kfdsl, tests.bots.matches as matches\n"
        "print(matches.play(kfdsl.load('harbour'), ['greedy', 'random', 'search:2'], 7).history)"
    )
    assert (
        printed_elsewhere(program)
        == f"{play(rules_of('harbour'), ['greedy', 'random', 'search:2'], 7).history}\n"
    )


def test_a_renamed_pack_plays_the_same_game():
    rules, seats = rules_of("harbour"), ["greedy", "search:2"]
    assert play(renamed(rules), seats, 5).history == play(rules, seats, 5).history


def test_allocating_by_hand_scores_as_much_as_the_best_allocation():
    game = play(rules_of("by_hand"), ["greedy"] * 3, 4)
    assert any(player.assigned for player in game.table.players)
    best = game.table.copy()
    best.by_hand = 0
    for player in best.players:
        player.assigned = ()
    assert game.scores() == [score_sheet(best, seat).total for seat in range(3)]


@pytest.mark.parametrize("seed", range(6))
def test_bots_play_packs_of_random_sentences(seed):
    rules = kfdsl.load(generated_pack(seed))
    assert play(rules, ["greedy", "search:2" if seed < 2 else "random", "greedy"], seed).is_over
