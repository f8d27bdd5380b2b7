import pytest

from kfdsl.lab.executors import open_executor
from kfdsl.lab.executors.work import finish
from kfdsl.lab.judge import scale
from kfdsl.lab.judge.experiment import Deed, Experiment, Method, methods_for, play_round
from kfdsl.lab.judge.peers import Comparison
from kfdsl.lab.judge.renew_worths import SHIPPED_ROUNDS
from kfdsl.lab.judge.scale import SHIPPED_FILE, deck_experiments, digest_of, known_or_measured, stored
from kfdsl.packs.load import load, open_pack
from tests.lab.judge.packs import SHED, SHORT, on_short, with_kiln
from tests.lab.studies import Here


def experiment(rules, *tiles, method=Method.OWNING, players=2, bot="random"):
    return Experiment(rules, method, tuple(rules.tile_ids[tile] for tile in tiles), players, bot)


def leads(trial, rounds=3):
    return [play_round(trial, seed).figures["lead"] for seed in range(rounds)]


def comparison(source, settings=()):
    pack = open_pack(source, settings)
    return Comparison.of(pack, pack.ruleset)


def in_play(rules):
    return {tile.id for tile in rules.tiles if tile.is_used_with(4)}


@pytest.mark.parametrize(
    ("kiln", "worth"),
    [({}, 0), ({"score": 7}, 7), ({"score": 4, "ability": "on win do each rival (gain 6 points)"}, -2)],
)
def test_luck_cancels_within_a_round_and_rivals_count(kiln, worth, tmp_path):
    assert leads(experiment(load(with_kiln(tmp_path, **kiln)), "kiln", players=3)) == [worth] * 3


def test_a_lone_player_is_set_beside_a_game_without_the_gift(tmp_path):
    rules = load(on_short(tmp_path, {"players": [1, 2]}, tiles={"kiln": SHED | {"score": 7}}))
    assert leads(experiment(rules, "kiln", players=1)) == [7] * 3


def test_two_tiles_are_given_each_in_its_own_season():
    tiles = {deck: {"deck": deck, "roads": [1, 4], "score": 100} for deck in ("spring", "winter")}
    rules = load({"extends": "base", "tiles": {f"{deck}_hall": tile for deck, tile in tiles.items()}})
    assert leads(experiment(rules, "spring_hall", "winter_hall"), 1) == [200]


def test_each_bot_is_told_of_its_tile_before_its_first_move(monkeypatch):
    told, trial = [], experiment(load("base"), "timber_yard")
    monkeypatch.setattr("kfdsl.lab.judge.experiment.promise", lambda bot, *gift: told.append(gift))
    play_round(trial, 1)
    assert [(seat, season) for seat, tile, season in told if tile in trial.tiles] == [(0, 2), (1, 2)]


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_rivals_keep_off_a_tile_that_one_seat_has_to_itself(bot, tmp_path):
    rules = load(with_kiln(tmp_path, use="gain 9 points"))
    trial = experiment(rules, "kiln", method=Method.ACCESS, players=3, bot=bot)
    rounds = [play_round(trial, seed) for seed in range(6)]
    assert {each.figures["rival uses"] for each in rounds} == {0}
    assert any((trial.tiles[0], Deed.USE) in each.deeds for each in rounds)


@pytest.mark.parametrize("tile", ["forge_twin", "boat_2a", "brewer", "key_mine", "turn_order_1"])
def test_a_round_that_shares_its_opening_is_like_one_of_whole_games(tile, monkeypatch):
    twin = {"deck": "autumn", "roads": [1, 4], "use": "produce 3 iron", "copies": 2}
    rules = load({"extends": "base", "tiles": {"forge_twin": twin}})
    trial = experiment(rules, tile, method=Method.ACCESS, players=3, bot="greedy")
    shared = play_round(trial, 1)
    monkeypatch.setattr("kfdsl.lab.judge.experiment._opening", lambda *_: None)
    assert shared == play_round(trial, 1)


@pytest.mark.parametrize(("cargo", "sign"), [("20 random workers", 1), ("1 gold", -1)])
def test_a_boat_is_measured_with_its_cargo(cargo, sign):
    loads = dict.fromkeys(("spring", "summer", "autumn"), cargo)
    rules = load({"extends": "base", "tiles": {"barge": {"deck": "boat", "water": [1, 4], "cargo": loads}}})
    assert sign * sum(leads(experiment(rules, "barge", method=Method.ACCESS, bot="greedy"), 2)) > 20


def test_a_home_is_measured_by_the_lead_of_whoever_was_dealt_it(tmp_path):
    rules = load(on_short(tmp_path, change={"home_3": {"score": 100}}))
    assert min(leads(experiment(rules, "home_3", method=Method.ACCESS))) > 80


@pytest.mark.parametrize(
    ("tile", "methods"),
    [
        ("keythedral", "owning ordinary"),
        ("key_mine", "owning access ordinary"),
        ("home_1", "access"),
        ("turn_order_1", "owning access"),
    ],
)
def test_each_sort_of_tile_has_its_experiments(tile, methods):
    rules = load("base")
    assert methods_for(rules, rules.tiles[rules.tile_ids[tile]], 4) == methods.split()


def test_workers_give_the_same_rounds():
    trial = experiment(load("base"), "key_mine")
    with open_executor(2) as executor:
        assert finish(trial.rounds(range(3)), executor) == finish(trial.rounds(range(3)), Here())


def test_a_deck_is_measured_once_and_again_if_the_file_is_damaged(cache):
    deck = [experiment(load(SHORT), "shed_4")]
    measured = finish(known_or_measured(deck), Here())
    (file,) = cache.glob("worths-*")
    file.write_text(file.read_text().replace("4.0", "5.0"))
    assert finish(known_or_measured(deck), Here()) == [(5, 0)]
    file.write_text(file.read_text().replace("5.0", "null"))
    assert finish(known_or_measured(deck), Here()) == measured == [(4, 0)]


@pytest.mark.parametrize(("packs", "players"), SHIPPED_ROUNDS)
def test_the_shipped_scales_are_not_stale(packs, players, tmp_path):
    """They are looked for as for a designer's tile. One deck will do, as all are measured together."""
    (tmp_path / "mine.yaml").write_text(f"extends: [{', '.join(reversed(packs.split()))}]")
    deck = deck_experiments(
        comparison(tmp_path / "mine.yaml").parent, "summer", Method.OWNING, players, "greedy"
    )
    assert len(stored(SHIPPED_FILE, finish(digest_of(deck), Here()))) == len(deck), "run `make worths`"


def test_a_scale_goes_stale_with_the_rules_the_weights_or_the_play(monkeypatch):
    def digest(*settings):
        return finish(digest_of([experiment(load(SHORT, settings), "shed_4")]), Here())

    digests = [digest(), digest("bid.losers=returned")]
    assert digest("shed_6.note=A remark") == digests[0]
    monkeypatch.setattr(scale, "learned_weights", lambda: ())
    digests.append(digest())
    monkeypatch.setattr("kfdsl.lab.judge.experiment.decide", lambda bot, game: game.legal_moves()[0])
    assert len({*digests, digest()}) == 4


@pytest.mark.parametrize("own", [{"deck": "contract"}, {"deck": "extension", "cost": "1 saw"}], ids=str)
def test_a_new_card_or_attachment_is_the_packs_own_and_changes_no_rule(own):
    pack = comparison({"extends": "merchants", "tiles": {"deed": own | {"score": 3}}})
    assert ([tile.id for tile in pack.own_tiles], pack.has_parents_rules) == (["deed"], True)


def test_the_scale_is_set_by_the_parents_tiles_under_the_packs_rules():
    pack = comparison({"extends": "base", "tiles": {"new": {"deck": "winter"}}}, ["bid.losers=returned"])
    game = pack.game_of_peers(*pack.own_tiles)
    assert (in_play(game), game.rules) == (in_play(pack.parent), pack.rules.rules)


def test_a_shipped_pack_sets_its_own_scale_and_is_judged_for_what_it_adds():
    pack = comparison("harbour")
    assert pack.added_tiles and not pack.own_tiles
    assert in_play(pack.game_of_peers(pack.added_tiles[0])) == in_play(pack.rules) > in_play(pack.origin)


def test_a_tile_is_judged_only_beside_the_own_tiles_that_it_needs():
    uses = {"pier": "produce 2 cod", "smokery": "pay 1 fish then gain 3 points", "mint": "gain 30 points"}
    pack = comparison(
        {
            "extends": "base",
            "families": {"fish": {"kept": "screen"}},
            "pieces": {"cod": {"family": "fish", "count": 9}},
            "tiles": {id: {"deck": "summer", "use": use} for id, use in uses.items()},
            "change": {"well": {"score": 40}},
        }
    )
    _, pier, smokery, mint = pack.own_tiles
    assert in_play(pack.game_for(pier)) - in_play(pack.parent) == {"pier", "smokery"}
    game = pack.game_for(mint)
    assert in_play(game) - in_play(pack.parent) == {"mint"}
    assert game.tiles[game.tile_ids["well"]].front == pack.parent.tiles[pack.parent.tile_ids["well"]].front
    assert pack.feeding_pairs([pier, smokery, mint]) == [(pier, smokery)]


@pytest.mark.parametrize("setting", ["inn.name=Pub", "inn.text=Draw one", "inn.upgraded.text=Draw three"])
def test_a_tile_whose_looks_alone_change_is_not_on_trial(setting):
    assert comparison({"extends": "base"}, [setting]).own_tiles == []


def test_measuring_a_deck_tells_how_far_it_has_come(cache):
    deck, places = [experiment(load(SHORT), "shed_4")] * 2, []
    finish(known_or_measured(deck, places.append), Here())
    assert places == [0, 1]
