import pytest

from kfdsl.lab.executors import open_executor
from kfdsl.lab.judge import known_worths
from kfdsl.lab.judge.experiment import Experiment, Session, play_round
from kfdsl.lab.judge.known_worths import SHIPPED_FILE, digest_of, read_worths, worths_of
from kfdsl.lab.judge.peers import Comparison, parent_game, tiles_of_deck
from kfdsl.lab.judge.renew_worths import ROUNDS_BY_PACKS
from kfdsl.packs.load import load, open_pack
from tests.lab.judge.packs import SHORT, with_kiln


def experiment(rules, tile, players=2, bot="random"):
    return Experiment(rules, rules.tile_ids[tile], players, bot)


@pytest.mark.parametrize(
    ("kiln", "worth"),
    [({}, 0), ({"score": 7}, 7), ({"score": 4, "ability": "on win do each rival (gain 6 points)"}, -2)],
)
def test_luck_cancels_within_a_round_and_rivals_count(kiln, worth, tmp_path):
    trial = experiment(load(with_kiln(tmp_path, **kiln)), "kiln", 3)
    assert [play_round(trial, seed).lead for seed in range(3)] == [worth] * 3


def test_each_bot_is_told_of_its_tile_before_its_first_move(monkeypatch):
    told, trial = [], experiment(load("base"), "timber_yard")
    monkeypatch.setattr("kfdsl.lab.judge.experiment.promise", lambda bot, *gift: told.append(gift))
    play_round(trial, 1)
    assert [(seat, season) for seat, tile, season in told if tile == trial.tile] == [(0, 2), (1, 2)]


def test_workers_give_the_same_rounds(session):
    trial = experiment(load("base"), "key_mine")
    with open_executor(2) as executor:
        assert Session(executor).rounds(trial, range(3)) == session.rounds(trial, range(3))


def test_worths_are_measured_once_and_again_if_the_file_is_damaged(session, cache):
    deck = [experiment(load(SHORT), "shed_4")]
    measured, games = worths_of(session, deck), session.games
    assert worths_of(session, deck) == measured
    assert session.games == games + 2, "only the round that checks the bots' behaviour is played"
    (file,) = cache.glob("worths-*")
    file.write_text(file.read_text().replace("4.0", "null"))
    assert worths_of(session, deck) == measured


@pytest.mark.parametrize("packs", ROUNDS_BY_PACKS)
def test_the_shipped_worths_are_not_stale(packs, session, tmp_path):
    """They are looked for as for a designer's tile. One deck will do, as all are measured together."""
    (tmp_path / "mine.yaml").write_text(f"extends: [{', '.join(reversed(packs.split()))}]")
    rules = parent_game(open_pack(tmp_path / "mine.yaml"))
    trials = [experiment(rules, tile.id, 4, "greedy") for tile in tiles_of_deck(rules, "summer", 4)]
    assert len(read_worths(SHIPPED_FILE, digest_of(session, trials))) == len(trials), "run `make worths`"


@pytest.mark.parametrize("own", [{"deck": "contract"}, {"deck": "extension", "cost": "1 saw"}], ids=str)
def test_a_new_card_or_attachment_is_the_packs_own_and_changes_no_rule(own):
    rules = load({"extends": "merchants", "tiles": {"deed": own | {"score": 3}}})
    comparison = Comparison(rules, load("merchants"))
    assert [tile.id for tile in comparison.own_tiles] == ["deed"]
    assert comparison.has_parents_rules


def test_worths_go_stale_with_the_rules_the_weights_or_the_play(session, monkeypatch):
    def digest(*settings):
        return digest_of(session, [experiment(load(SHORT, settings), "shed_4")])

    digests = [digest(), digest("bid.losers=returned")]
    assert digest("shed_6.note=A remark") == digests[0]
    weights = known_worths.learned_weights()._replace(spite=99)
    monkeypatch.setattr(known_worths, "learned_weights", lambda: weights)
    digests.append(digest())
    monkeypatch.setattr("kfdsl.lab.judge.experiment.decide", lambda bot, game: game.legal_moves()[0])
    assert len({*digests, digest()}) == 4


@pytest.mark.parametrize(
    ("tile", "settings", "twin"),
    [
        ({"score": 12, "roads": [1]}, [], "Keythedral"),
        ({"score": 13, "roads": [1]}, [], None),
        ({"score": 12, "roads": [1, 2]}, [], None),
        ({"score": 12, "roads": [1]}, ["bid.losers=returned"], None),
    ],
)
def test_a_twin_says_the_same_under_the_same_rules(tile, settings, twin):
    pack = open_pack({"extends": "base", "tiles": {"new": {"deck": "winter", **tile}}}, settings)
    comparison = Comparison(pack.ruleset, parent_game(pack))
    (new,) = comparison.own_tiles
    game, peers = comparison.peers_of(new, 4)
    assert (comparison.twin_of(new), len(peers), "new" in game.tile_ids) == (twin, 12, False)
    assert (game.rules == load("base").rules) == (not settings)
