import time
from dataclasses import replace

from playwright.sync_api import expect

from kfdsl.records.saved_game import read_record
from tests.lab.playtests.saves import HOSTILE, played, remarked, save, unfinished
from tests.lab.studies import played_here


def report(studio, games=0):
    status = studio.ask("/playtests", games=games)
    while status["is_running"]:
        time.sleep(0.02)
        status = studio.see("/playtests")
    return status


def test_the_bots_figures_are_kept_when_more_games_come(open_studio, monkeypatch):
    monkeypatch.setattr("kfdsl.lab.run.running.run_study", lambda study, **how: played_here(study))
    studio = open_studio("quick")
    assert (report(studio)["games"], studio.workspace.saves.exists()) == (0, False)
    save(studio.workspace.saves / "game-1.json", played(1))
    assert report(studio, games=2)["message"] is None
    save(studio.workspace.saves / "hosted" / "game-1.json", played(2))
    assert report(studio)["games"] == 2
    assert "2 games. Beside them: 2 games of greedy bots" in studio.get("/api/playtests/report").text


def test_a_moment_keeps_the_secrets_of_an_unfinished_game_runs_no_bot_and_changes_nothing(open_studio):
    studio = open_studio("quick")
    going_on = replace(remarked(unfinished(played())), seats=("missing.py:Bot", "human"))
    path = save(studio.workspace.saves / "hosted" / "game-1.json", going_on)
    save(studio.workspace.saves / "game-1.json", remarked(played()))
    before = path.read_bytes()
    hidden, finished = (f"/games/{remark['moment']}" for remark in report(studio)["remarks"])

    for step in (5, None):
        view = studio.see(hidden, step=step, seat=1)
        assert view["viewer"] is view["decision"] is view["handover"] is None
        assert not any(player["screen"] and player["screen_is_open"] for player in view["players"])
        assert not any(player["hand"] for player in view["players"])
    assert "only when the game is over" in studio.get(f"/api{hidden}/record").text
    assert "only being looked at" in studio.refusal(f"{hidden}/moves", decision=12, seat=1, move="pass")
    assert path.read_bytes() == before
    assert studio.see(finished, step=5)["players"][1]["hand"]
    assert read_record(studio.see(f"{finished}/record")["text"], "").moves == played().moves
    assert studio.get(f"/api{finished}1").status_code == 404


def test_a_remark_links_to_its_move_at_the_table(visit, tmp_path):
    save(tmp_path / "my_quick.saves" / "hosted" / "game-1.json", remarked(played()))
    page = visit("quick", "playtests")
    expect(page.frame_locator("iframe").locator("header")).to_contain_text("1 finished game")
    expect(page.locator(".remarks blockquote")).to_have_text(HOSTILE)
    page.locator(".remarks a").click()
    expect(page.locator(".prompt")).to_contain_text("The table after move 5 of")
    expect(page.locator(".remark-banner")).to_have_text(f"Bob on Inn:{HOSTILE}")
    assert page.locator("dialog").count() == 0
