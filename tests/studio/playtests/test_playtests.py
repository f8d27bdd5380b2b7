import time
from dataclasses import replace

from playwright.sync_api import expect

from kfdsl.records.saved_game import read_record
from kfdsl.studio.playtests.moments import moment_id
from tests.lab.playtests.saves import HOSTILE, played, remarked, save, unfinished
from tests.lab.studies import Here
from tests.studio.table.calls import see, send


def report(studio, games=0):
    status = studio.ask("/playtests", games=games)
    while status["is_running"]:
        time.sleep(0.02)
        status = studio.see("/playtests")
    return status


def test_the_bots_figures_are_kept_when_more_games_come(open_studio, monkeypatch):
    monkeypatch.setattr("kfdsl.lab.run.running.open_executor", lambda *how: Here())
    studio = open_studio("quick")
    assert (report(studio)["games"], studio.workspace.saves.exists()) == (0, False)
    save(studio.workspace.saves / "game-1.json", played(1))
    assert report(studio, games=2)["message"] is None
    save(studio.workspace.saves / "hosted" / "game-1.json", played(2))
    assert report(studio)["games"] == 2
    assert "2 games. Beside them: 2 games of greedy bots" in studio.get("/api/playtests/report").text


def test_a_game_that_goes_on_shows_no_remark_and_no_moment(open_studio):
    studio = open_studio("quick")
    path = save(studio.workspace.saves / "hosted" / "game-1.json", remarked(unfinished(played())))
    report(studio)
    assert "too dear" not in studio.get("/api/playtests/report").text
    assert studio.get(f"/api/games/{moment_id(path, 0)}/pack").status_code == 404
    assert studio.post(f"/api/games/{moment_id(path, 0)}", json={}).status_code == 404
    save(path, remarked(played()))
    assert studio.see(f"/games/{moment_id(path, 0)}/pack")["remark"]["text"] == HOSTILE


def test_a_moment_runs_no_bot_and_changes_nothing(open_studio):
    studio = open_studio("quick")
    record = replace(remarked(played()), seats=("missing.py:Bot", "human"))
    path = save(studio.workspace.saves / "game-1.json", record)
    before = path.read_bytes()
    finished = f"/games/{moment_id(path, 0)}"
    view = see(studio, finished, step=5, seat=0)
    assert (view["viewer"], view["decision"], view["handover"], view["own_seats"]) == (1, None, None, [])
    assert "only being looked at" in studio.refusal(
        finished, request={"do": "play", "decision": 12, "move": "pass"}
    )
    assert path.read_bytes() == before
    assert see(studio, finished, step=5)["players"][1]["hand"]
    assert read_record(send(studio, finished, "record")["answer"]["text"], "").moves == played().moves
    assert studio.get(f"/api{finished}1/pack").status_code == 404


def test_a_remark_links_to_its_move_at_the_table(visit, tmp_path):
    save(tmp_path / "my_quick.saves" / "hosted" / "game-1.json", remarked(played()))
    page = visit("quick", "playtests")
    expect(page.frame_locator("iframe").locator("header")).to_contain_text("1 finished game")
    expect(page.frame_locator("iframe").locator("blockquote")).to_have_text(HOSTILE)
    page.frame_locator("iframe").locator(".remark a").click()
    expect(page.locator(".prompt")).to_contain_text("The table after move 5 of")
    expect(page.locator(".remark-banner")).to_have_text(f"Bob on Inn:{HOSTILE}")
    assert page.locator("dialog").count() == 0
