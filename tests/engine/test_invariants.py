import json
import random
import re
from functools import cache

import pytest

from kfdsl import Game, load
from kfdsl.engine import game as game_module
from kfdsl.engine.moves.types import PASS, Bid
from kfdsl.engine.phases import boats
from kfdsl.engine.state.table import Table
from kfdsl.engine.turns import turn
from kfdsl.packs.tools.export import resolved
from tests import invariants
from tests.builds import changes_the_code
from tests.candidates import all_candidates
from tests.elsewhere import printed_elsewhere
from tests.invariants import COMBINED, SHIPPED, Broken, play_checked, play_out, thrifty_move


@cache
def rules_of(*packs):
    return load({"extends": list(packs)})


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("pack", ["base", "tabletop"])
def test_the_games_of_the_rulebook_hold_the_invariants(pack, players):
    assert play_checked(rules_of(pack), players, seed=players, every_move=players == 2).is_over


@pytest.mark.parametrize(
    ("packs", "players"),
    [
        *zip([(pack,) for pack in SHIPPED[2:]], (6, 2, 3, 5), strict=True),
        *zip(COMBINED, (2, 3, 4), strict=True),
    ],
    ids=str,
)
def test_variants_hold_the_invariants_alone_and_combined(packs, players):
    assert play_checked(rules_of(*packs), players, seed=1).is_over


def test_allocation_by_hand_holds_the_invariants():
    game = play_checked(load("base", ["score.allocation=by_hand"]), 2, seed=3)
    assert any(str(move).startswith("assign") for _, move in game.history)


def test_the_listed_moves_are_exactly_those_that_are_accepted():
    everyone = {"mix": "rule use.mixed = true", "recolour": "rule bid.recolour = workers except green"}
    lenient = load({"extends": ["harbour", "open"], "abilities": everyone})
    sorts = set()
    for rules in (rules_of("base"), lenient):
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
        play_checked(rules_of("base"), 2, seed=1)


def test_the_same_seed_gives_the_same_game_in_another_process():
    program = (
        "import kfdsl, tests.invariants as harness\n"
        "game = harness.play_out(kfdsl.load({'extends': ['harbour', 'open']}), 4, 7)\n"
        "print(game.history, game.scores())"
    )
    game = play_out(rules_of("harbour", "open"), 4, 7)
    assert printed_elsewhere(program) == f"{game.history} {game.scores()}\n"
    assert play_out(game.rules, 4, 8).history != game.history


def renamed(rules):
    """Every name is replaced, by names whose alphabetical order is the reverse of the old ones'."""
    pack = resolved(rules)
    names = {*rules.tags, *(name for key in ("tiles", "pieces", "families", "seasons") for name in pack[key])}
    new = {
        name: f"x{index:03}x" for index, name in enumerate(sorted(names | {*pack["params"]}, reverse=True))
    }
    keywords = r"the homes|the boats|players boats|take boat|water, home"
    old = re.compile(rf"{keywords}|\b({'|'.join(new)})(?:e?s)?\b")
    roles = {role: new[name] for role, name in pack.pop("roles").items()}
    for look in (*pack["families"].values(), *pack["pieces"].values(), *pack["decks"].values()):
        look.pop("colour", None)
    text = old.sub(lambda word: new.get(word[1], word[0]), json.dumps(pack))
    return load(json.loads(text) | {"roles": roles})


@pytest.mark.parametrize("packs", [("base",), ("long", "open", "harbour", "tabletop")], ids=str)
def test_the_same_seed_gives_the_same_scores_with_everything_renamed(packs):
    rules = rules_of(*packs)
    other = renamed(rules)
    named = (*other.tiles, *other.pieces.kinds, *other.pieces.families, *other.seasons, *other.decks)
    assert all(re.match(r"x\d{3}x", thing.id) for thing in named)
    for players in (2, 4, 6):
        game, twin = play_out(rules, players, 5), play_out(other, players, 5)
        assert (twin.history, twin.scores()) == (game.history, game.scores())
