"""What a seat is shown, and what it remembers."""

from collections import Counter

import pytest

import kfdsl
from kfdsl.engine.state.table import Decision
from kfdsl.engine.state.zones import ZONES
from kfdsl.records.positions import read_position
from kfdsl.support.mypyc_compat import attributes_of
from tests.games import rules_of

# Attributes that hold no pieces or tiles of their own. All may see them, or else `hide` replaces them.
RECORDS = {
    "agenda", "assigned", "boat_order", "by_hand", "chance", "dealt", "face_down_on", "firings", "journal",
    "done", "has_passed", "is_discreet", "is_marker_won", "welcomed", "awaited", "featured",
    "known", "lookups", "name", "nothing", "owners", "players", "points", "powers", "precedence", "quiet",
    "rules", "season", "shown", "staked", "start", "upgraded", "village",
}  # fmt: skip


def test_every_attribute_of_a_game_is_a_zone_or_holds_nothing():
    table = kfdsl.Game(rules_of("base"), 2, seed=1).table
    for holder, is_player in ((table, False), (table.players[0], True)):
        zones = {zone.attribute for zone in ZONES if zone.is_per_player == is_player}
        assert attributes_of(holder).keys() - RECORDS == zones, "declare it in kfdsl/engine/state/zones.py"


def test_every_decision_says_itself_whether_it_is_secret():
    def descendants(base):
        return [each for sub in base.__subclasses__() for each in (sub, *descendants(sub))]

    secret = {decision.__name__ for decision in descendants(Decision) if decision.is_secret}
    assert secret == {"Drafting", "Offering"}


def screens_guessed(rules, position, moves):
    """Ann's screen in 40 games that Bob samples after the moves."""
    game = kfdsl.Game.at(read_position(position, rules, True))
    for move in moves:
        game.play(move)
    assert game.seat == 1
    return [Counter(game.view(1).sample(seed).view(0).screen) for seed in range(40)]


def test_a_face_up_cargo_is_remembered():
    position = {
        "boats": {"keyflower": "5 red and 2 saw", "flipper": "1 blue"},
        "players": [{"name": "Ann", "screen": "1 yellow"}, {"name": "Bob"}],
    }
    screens = screens_guessed(rules_of("base"), position, ["pass", "pass", "take keyflower"])
    assert all(screen["red"] >= 5 and screen["saw"] == 2 for screen in screens)
    assert len({screen["yellow"] for screen in screens}) == 2  # the one worker that Bob never saw


@pytest.mark.parametrize(
    ("use", "fewest", "most"),
    [
        ("produce 3 blue", 3, 3),
        ("produce 3 blue then pay 2 blue", 1, 1),
        ("produce 2 blue and 1 random worker", 2, 3),
        ("produce 3 random workers", 0, 3),
        ("produce 2 blue and 1 yellow then each rival (take 1 random worker from a rival)", 1, 2),
    ],
)
def test_what_was_seen_to_come_and_go_is_remembered_and_no_more(use, fewest, most):
    rules = kfdsl.load("base", [f"home_1.use={use}"])
    position = {"players": [{"name": "Ann", "screen": "1 red"}, {"name": "Bob"}]}
    blues = [screen["blue"] for screen in screens_guessed(rules, position, ["use home_1 1 red"])]
    assert (min(blues), max(blues)) == (fewest, most)
