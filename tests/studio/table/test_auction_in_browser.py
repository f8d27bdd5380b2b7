"""The packs that change the auction, played to the end in Chromium."""

from playwright.sync_api import expect

from kfdsl.records.save_file import load_record
from kfdsl.table.opening import open_sitting
from tests.studio.browser import click
from tests.studio.table.auction import Explorer, open_game, play_to_the_end


def played(page, folder, player):
    """The finished game, in which each click made the move that was meant."""
    meant = play_to_the_end(page, click, player)
    [file] = folder.glob("**/game-1.json")
    record = load_record(file)
    own = [scene.move.text for scene in open_sitting(record).runner.scenes[1:] if scene.seat == 0]
    assert own == meant and record.game().is_over
    return record.game()


def test_solo_is_played_against_neutral_bids_and_for_a_goal(visit, tmp_path):
    page, player = visit("solo", "play"), Explorer([], seed=1)
    open_game(page, [{"name": "Ann"}], 1)
    expect(page.locator(".stake.neutral")).to_have_count(1)
    expect(page.locator(".player .goal")).to_have_text("Goal: 35")
    game = played(page, tmp_path, player)
    assert "over a neutral bid" in player.met
    expect(page.locator("dialog h2")).to_have_text("Nobody wins: the goal was not met")
    goal = 35 + 3 * game.view(0).screen["crown"]
    expect(page.locator("dialog tfoot td:last-child")).to_have_text([str(game.scores()[0]), str(goal)])


def test_market_day_is_played_with_tiles_that_act_on_other_tiles(visit, tmp_path):
    page = visit("market_day", "play")
    wishes = [
        "bid auctioneer 3",
        "bid surveyor 3",
        "use broker",
        "use surveyor",
        "use surveyor",
        "use surveyor",
    ]
    player = Explorer(wishes, seed=1)
    open_game(
        page, [{"name": "Ann"}, {"name": "Bob", "bot": "random"}], 1, ["auctioneer", "surveyor", "heckler"]
    )
    played(page, tmp_path, player)
    assert player.met >= {"stronger bid", "offered tile", "rebuilding", "staying"}
