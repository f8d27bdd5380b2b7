import random
import re

import pytest

from kfdsl import Game, load
from kfdsl.engine import game as game_module
from kfdsl.engine.effects.actions import MOST_ACTIONS
from kfdsl.engine.moves.types import PASS, Bid, DoAction
from kfdsl.engine.phases import boats
from kfdsl.engine.state.table import Table
from kfdsl.engine.turns import turn
from tests import invariants
from tests.builds import changes_the_code
from tests.candidates import all_candidates
from tests.elsewhere import printed_elsewhere
from tests.games import combined, renamed, with_every_construct
from tests.invariants import (
    COMBINED,
    EXPANSIONS,
    ORIGINALS,
    SHIPPED,
    Broken,
    play_checked,
    play_out,
    thrifty_move,
)
from tests.scenario_cases import play


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("pack", ["base", "tabletop"])
def test_the_games_of_the_rulebook_hold_the_invariants(pack, players):
    assert play_checked(combined(pack), players, seed=players, every_move=players == 2).is_over


@pytest.mark.slow
@pytest.mark.parametrize(
    ("packs", "players"),
    [
        *zip([(pack,) for pack in SHIPPED[2:]], (6, 2, 3, 5), strict=True),
        *zip(COMBINED, (2, 3, 4), strict=True),
    ],
    ids=str,
)
def test_variants_hold_the_invariants_alone_and_combined(packs, players):
    assert play_checked(combined(*packs), players, seed=1).is_over


@pytest.mark.parametrize(
    ("packs", "players"),
    [
        *zip([(pack,) for pack in EXPANSIONS], (3, 4, 2), strict=True),
        *((EXPANSIONS, players) for players in range(2, 7)),
        (("farmers_variant",), 2),
        (("merchants_variant",), 3),
    ],
    ids=str,
)
def test_the_expansions_hold_the_invariants_alone_and_together(packs, players):
    assert play_checked(combined(*packs), players, seed=players).is_over


@pytest.mark.parametrize(
    ("pack", "players"), [(pack, players) for pack in ORIGINALS for players in combined(pack).player_counts]
)
def test_the_packs_that_change_the_auction_hold_the_invariants(pack, players):
    assert play_checked(combined(pack), players, seed=players, is_light=players > 3).is_over


def test_every_new_construct_holds_the_invariants():
    assert play_checked(with_every_construct("score.allocation=by_hand"), 3, seed=1).is_over


def test_allocation_by_hand_holds_the_invariants():
    game = play_checked(load("base", ["score.allocation=by_hand"]), 2, seed=3)
    assert any(str(move).startswith("assign") for _, move in game.history)


def test_the_listed_moves_are_exactly_those_that_are_accepted():
    everyone = {"mix": "rule use.mixed = true", "recolour": "rule bid.recolour = workers except green"}
    lenient = load({"extends": ["harbour", "open"], "abilities": everyone})
    sorts = set()
    for rules in (combined("base"), lenient):
        game, dice = Game(rules, 3, seed=2), random.Random(2)
        while moves := game.legal_moves():
            if dice.random() < (0.08 if PASS in moves else 0.3) or type(moves[0]) not in sorts:
                invariants.check_listed(game, moves, every_move=True)
                for candidate in all_candidates(game, moves):
                    invariants.check_candidate(game, moves, candidate)
                sorts |= set(map(type, moves))
            game.play(thrifty_move(moves, dice))
    assert {sort.__name__ for sort in sorts} >= {
        *("Bid", "Use", "Pass", "ChooseGoods", "MoveResource", "UpgradeTile", "TakeTile", "Place", "Offer")
    }


ANN = {
    "screen": "3 blue and 3 red and 1 yellow and 3 wheat and 1 saw",
    "cards": ["contract_13", "contract_14", "tailwind"],
    "village": [
        {"tile": "home_1", "holds": "2 wood and 1 gold", "fields": {1: "2 sheep", 2: "1 pig", 3: "1 cow"}},
        {"tile": "paddock", "at": [0, -1], "upgraded": True, "holds": "1 iron and 1 gold"},
        {"tile": "pawnshop", "at": [0, -2]},
        {"tile": "mimic", "at": [1, -1]},
    ],
}


@pytest.mark.parametrize(
    ("steps", "listed"),
    [
        ([], "do contract_14"),
        (["P1 do contract_13", "P1 choose 1 sheep"], "choose home_1/1"),
        (["P1 use merchant 1 red"], "draw"),
        (["P1 use notary 1 red"], "choose contract_13"),
        (["P1 use mimic 1 red"], "choose paddock"),
        (["P1 use joiner 1 red"], "upgrade paddock with spire"),
        (["P1 use tavern 1 red"], "choose 1 blue from miner"),
        (["P1 use paddock 1 red"], "do pawnshop action 2"),
        (["P1 use paddock 1 red", "P1 move sheep home_1/1 home_1/2"], "move sheep home_1/2 home_1/5"),
        (["P1 use paddock 1 red", "P1 done"], "upgrade paddock with red_extension_2"),
        (["P1 use paddock 1 red", "P1 upgrade mimic with crane paying 2 blue"], "choose 1 blue from miner"),
    ],
    ids=str,
)
def test_the_new_moves_that_are_listed_are_exactly_those_that_are_accepted(steps, listed):
    given = {"offer": "miner, merchant, notary, joiner, tavern", "players": [ANN, {"screen": "3 blue"}]}
    game = play(with_every_construct(), given, "P1 bid miner 2 blue", "P2 bid miner 3 blue", *steps)
    moves = game.legal_moves()
    assert listed in map(str, moves)
    invariants.check_listed(game, moves, every_move=True)
    for candidate in all_candidates(game, moves):
        invariants.check_candidate(game, moves, candidate)


@pytest.mark.parametrize(
    ("ability", "users"),
    [
        ("rule use.max += 0", {"red"}),
        ("rule use.mixed = true", {"red", "blue"}),
        ("rule use.colour = blue", {"blue"}),
    ],
)
def test_a_tile_that_is_kept_for_a_colour_lists_the_uses_that_it_accepts(ability, users):
    rules = load({"extends": "merchants", "change": {"home_1": {"ability": {"add": ability}}}})
    mine = {"tile": "miner", "at": [0, -1], "upgraded": True, "attached": ["red_extension_1"]}
    ann = {"screen": "4 blue and 4 red", "village": [{"tile": "home_1"}, mine]}
    given = {"players": [ann, {"screen": "3 red"}]}
    first = play(rules, given, "P1 bid turn_order_1 1 blue", "P2 pass")
    later = play(rules, given, "P1 pass", "P2 use miner 1 red")
    assert {str(move).split()[-1] for move in first.legal_moves() if "use miner 1" in str(move)} == users
    for game in (first, later):
        moves = game.legal_moves()
        for candidate in all_candidates(game, moves):
            invariants.check_candidate(game, moves, candidate)


def test_actions_that_feed_each_other_come_to_an_end():
    home = {"tile": "home_1", "holds": "1 iron"}
    village = [home, {"tile": "swap_shop", "at": [0, -1]}, {"tile": "swap_stall", "at": [0, -2]}]
    game = play(with_every_construct(), {"players": [{"village": village}, {}]}, "P1 is next")
    while len(game.history) <= MOST_ACTIONS and (first := game.legal_moves()[0]) != PASS:
        game.play(first)
    assert len(game.history) == MOST_ACTIONS


def _leak(part):
    hide = game_module.hide

    def sabotage(patch):
        def leaky(table, seat):
            seen, backs, unseen = hide(table, seat)
            for shown, player in zip(seen.players, table.players, strict=True):
                setattr(shown, part, getattr(player, part))
            return seen, backs, unseen

        patch.setattr(game_module, "hide", leaky)

    return sabotage


def _share_holds(patch):
    copy = Table.copy

    def shallow(table):
        twin = copy(table)
        twin.holds = table.holds
        return twin

    patch.setattr(Table, "copy", shallow)


def _list_no_bids(patch):
    moves = turn.Turn.moves
    patch.setattr(turn.Turn, "moves", lambda *at: [move for move in moves(*at) if type(move) is not Bid])


def _refuse_after_paying(patch):
    check = boats.TakingBoat.check

    def costly(choice, table, move):
        table.players[choice.seat].points -= 1
        return check(choice, table, move)

    patch.setattr(boats.TakingBoat, "check", costly)


@pytest.mark.parametrize(
    ("sabotage", "says"),
    [
        (lambda patch: patch.setattr(Table, "release", lambda *_: None), "in play, not"),
        (_leak("screen"), "shows something hidden"),
        (_leak("hand"), "shows something hidden"),
        (_leak("chosen"), "shows something hidden"),
        (_share_holds, "in a copy|in play, not"),
        (_refuse_after_paying, "changed the game"),
        (_list_no_bids, "accepted, and not listed"),
        (lambda patch: patch.setattr(boats.TakingBoat, "check", lambda c, t, _: c.refuse(t)), "and refused"),
        (lambda patch: patch.setattr(invariants, "MOST_DECISIONS", 5), "does not end"),
    ],
)
@changes_the_code
def test_the_harness_notices_a_broken_engine(sabotage, says, monkeypatch):
    sabotage(monkeypatch)
    with pytest.raises(Broken, match=says):
        play_checked(combined("base"), 2, seed=1)


def test_the_same_seed_gives_the_same_game_in_another_process():
    program = (
        "import kfdsl, tests.invariants as harness\n"
        "game = harness.play_out(kfdsl.load({'extends': ['harbour', 'open']}), 4, 7)\n"
        "print(game.history, game.scores())"
    )
    game = play_out(combined("harbour", "open"), 4, 7)
    assert printed_elsewhere(program) == f"{game.history} {game.scores()}\n"
    assert play_out(game.rules, 4, 8).history != game.history


@pytest.mark.parametrize(
    "packs", [("base",), ("long", "open", "harbour", "tabletop"), EXPANSIONS, *zip(ORIGINALS)], ids=str
)
def test_the_same_seed_gives_the_same_scores_with_everything_renamed(packs):
    rules = combined(*packs)
    other = renamed(rules)
    named = (*other.tiles, *other.pieces.kinds, *other.pieces.families, *other.seasons, *other.decks)
    assert all(re.match(r"x\d{3}x", thing.id) for thing in named)
    for players in rules.player_counts[::2]:
        game, twin = play_out(rules, players, 5), play_out(other, players, 5)
        assert twin.scores() == game.scores()
        for mine, theirs in zip(game.history, twin.history, strict=True):
            assert mine == theirs or type(mine[1]) is type(theirs[1]) is DoAction  # which goes by name
