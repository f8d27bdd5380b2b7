"""Featured tiles and hosted tables, as the lobby offers them."""

import json
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from kfdsl.host import serving
from kfdsl.host.from_studio import StudioHost
from kfdsl.records.save_file import load_record
from kfdsl.studio.app import studio_app
from kfdsl.studio.workspace import Workspace
from kfdsl.web import listening
from tests.host.clients import Page, open_socket
from tests.studio.browser import button, click

PACK = """extends: base
tiles:
  kiln: {deck: summer, use: produce 2 gold}
  oven: {deck: winter, score: 4}
  hall: {deck: autumn, score: 3, players: 3+}
change:
  inn: {note: only a remark}
  keythedral: {score: 10}
"""
TWO = [{"name": "Ann"}, {"name": "Bob"}]


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "clay.yaml").write_text(PACK, "utf-8")
    return tmp_path / "clay.yaml"


@pytest.fixture
def asked_for(monkeypatch):
    """The addresses that hosts were to listen on. They all stay on loopback."""
    addresses = []

    def listen(port, address, usual):
        addresses.append(address)
        return listening.listen(port, usual=usual[:1] if isinstance(usual, list) else ())

    monkeypatch.setattr(serving, "listen", listen)
    return addresses


@contextmanager
def running(workspace):
    app = studio_app(workspace, 8640, "key", StudioHost())
    with TestClient(app, "http://127.0.0.1:8640", headers={"Authorization": "Bearer key"}) as studio:
        yield studio


def featured_in(studio, **game):
    id = studio.ask("/games", players=TWO, feature=True, **game)["id"]
    return set(load_record(studio.workspace.saves / f"game-{id}.json").featured)


def test_a_game_features_what_is_new_or_plays_differently_unless_it_is_unticked(open_studio, pack):
    studio = open_studio(pack)
    counts = {tile["id"]: tile["player_counts"][0] for tile in studio.see("/games/own-tiles")["own_tiles"]}
    assert counts == {"kiln": 2, "oven": 2, "hall": 3, "keythedral": 2}
    assert featured_in(studio) == {"kiln", "oven", "keythedral"}
    assert featured_in(studio, unticked=["oven"], offer=["kiln"]) == {"kiln", "keythedral"}
    assert open_studio("harbour").see("/games/own-tiles")["own_tiles"] == []


def test_games_take_turns_with_too_many_tiles(open_studio, pack):
    tiles = {f"hut_{n}": {"deck": "spring", "score": n} for n in range(1, 10)}
    pack.write_text(json.dumps({"extends": "base", "tiles": tiles}), "utf-8")
    studio = open_studio(pack)
    first, second = featured_in(studio), featured_in(studio)
    assert len(first) == len(second) == 6 and first | second == set(tiles)


def test_tables_are_served_again_after_a_restart_but_not_to_the_network(pack, asked_for):
    request = {"reach": {"home_network": True}, "game": {"players": TWO, "feature": True}}
    with running(Workspace(pack)) as studio:
        link = studio.post("/api/hosting", json=request).json()["seats"][0]["link"]
    with running(Workspace(pack)) as studio:
        listed = studio.get("/api/hosting").json()
        with open_socket(link) as socket:
            assert Page(socket, link).welcomed().view["steps"] == 0
        assert listed["was_on_network"] and not listed["served"]["home_network"]
        assert [(table["players"], table["links"]) for table in listed["tables"]] == [(["Ann", "Bob"], [])]
        assert "Kiln" in listed["tables"][0]["featured"]
        studio.delete("/api/hosting")
    with running(Workspace(pack)) as studio:
        assert studio.get("/api/hosting").json()["served"] is None
    assert asked_for == ["0.0.0.0", "127.0.0.1"]


def test_a_pack_that_is_chosen_on_the_first_page_has_its_own_tables(pack, asked_for):
    for is_restart in (False, True):
        workspace = Workspace.of("base", pack.parent)
        workspace.is_chosen = False
        with running(workspace) as studio:
            studio.post("/api/pack/open", params={"pack": str(workspace.pack)}, json={"name": pack.name})
            assert bool(studio.get("/api/hosting").json()["served"]) == is_restart
            studio.post("/api/hosting", json={"game": {"players": TWO}})
    assert len(list(pack.parent.glob("clay.saves/hosted/game-*.json"))) == 2


def test_the_lobby_lists_a_hosted_table_and_loses_no_link(visit, pack, asked_for):
    page = visit(pack, at="play")
    page.get_by_label("Oven").uncheck()
    for name in ("Play online", "Start a table"):
        click(page, name)
    link = page.get_by_label("Ann: link", exact=True).input_value()
    page.mouse.click(5, 300)
    click(page, "Close")
    page.reload()
    expect(page.locator(".online li")).to_contain_text("Features Keythedral, Kiln and Hall")
    button(page, "Links of table 1").click()
    expect(page.get_by_label("Ann: link", exact=True)).to_have_value(link)


@pytest.mark.parametrize("late", ["**/api/games", "**/api/games/own-tiles"])
def test_a_late_answer_moves_no_button_of_the_lobby_from_under_the_pointer(visit, pack, late):
    page, held = visit(pack), []
    page.route(late, lambda route: held.append(route))
    with page.expect_request(late):
        page.get_by_role("link", name="Play", exact=True).click()
    if late.endswith("games"):  # saved games are slow to list, so the form does not wait for them
        button(page, "Play online").wait_for()
    early = [each.bounding_box() for each in button(page, "Play online").all()]
    held.pop().continue_()
    expect(page.get_by_label("Oven")).to_be_checked()
    expect(page.locator(".saved-games")).to_contain_text("None yet")
    box = button(page, "Play online").bounding_box()
    assert all(abs(each["y"] - box["y"]) < box["height"] / 2 for each in early)
