"""The same table, served by a host: in Chromium, and through Caddy with HTTPS."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from kfdsl.records.save_file import load_record
from tests.folders import ROOT
from tests.host.clients import host_command
from tests.studio.browser import DESKTOP, NEXT, PHONE, after, click, decide, is_there, set_players, start, tap

PACK = "extends: [farmers, merchants, promos]\n"
# Caddy stays on loopback, and leaves this computer's list of trusted certificates alone.
CADDY_OPTIONS = "{\n admin off\n skip_install_trust\n auto_https disable_redirects\n}\n"
# The page's view and the same one asked for whole, both without the log, which comes in parts either way.
BOTH_VIEWS = """async (step) => {
    const { game } = await import("/static/js/table/game.js");
    const { request } = await import("/static/js/host/socket.js");
    const views = [game.view, (await request("look", { step })).view];
    return views.map(({ log, log_from, ...rest }) => rest);
}"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def caddy(folder, port, host_port):
    """With the manual's own Caddyfile."""
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("KFDSL_REQUIRE_BROWSER") == "1" else pytest.skip)("there is no caddy")
    [site] = re.findall(r"```caddyfile\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.S)
    local = f"https://127.0.0.1:{port} {{\n bind 127.0.0.1\n tls internal\n log"
    site = site.replace("play.example.org {", local).replace(":8660", f":{host_port}")
    (folder / "Caddyfile").write_text(CADDY_OPTIONS + site)
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    log = folder / "caddy.log"
    with (
        log.open("w") as file,
        subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | home, stderr=file) as proxy,
    ):
        try:
            deadline = time.monotonic() + 60
            while not all(line in log.read_text() for line in ("certificate obtained", "serving initial")):
                assert proxy.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            yield log
        finally:
            proxy.kill()


def test_three_people_and_a_bot_play_a_whole_game_through_a_proxy_with_https(profile, tmp_path):
    (tmp_path / "pack.yaml").write_text(PACK)
    port, host_port = free_port(), free_port()
    served = "--pack", "pack.yaml", "--port", str(host_port), "--url", f"https://127.0.0.1:{port}"
    table = "--seats", "human,human,human,greedy", "--names", "Ann,<b>Bob</b>,Cleo,Dan", "--seed", "3"
    with ExitStack() as stack:
        proxy_log = stack.enter_context(caddy(tmp_path, port, host_port))
        host, line = stack.enter_context(host_command(tmp_path, *served, *table))
        links = [seat["link"] for seat in line["seats"]]
        pages = [profile(link, device) for link, device in zip(links, (DESKTOP, DESKTOP, PHONE), strict=True)]
        presses = [click, click, tap]

        step, has_bid, is_restarted = -1, set(), False
        while True:
            step, seat, _ = pages[0].evaluate(NEXT, step)
            if seat is None:
                break
            page = pages[seat]
            _, _, kind = page.evaluate(NEXT, step - 1)
            if step > 20 and not is_restarted:
                host.kill()
                expect(page.locator(".banner.lost")).to_be_visible()
                stack.enter_context(host_command(tmp_path, *served))
                for each in pages:
                    each.evaluate("() => dispatchEvent(new Event('online'))")
                    expect(each.locator(".banner.lost")).to_have_count(0)
                is_restarted = True
            assert page.title().startswith("Your turn")
            put_together, whole = page.evaluate(BOTH_VIEWS, step)
            assert put_together == whole
            decide(page, presses[seat], kind, seat not in has_bid)
            has_bid |= {seat} if kind == "turn" else set()

        record = load_record(tmp_path / "pack.saves" / "hosted" / "game-1.json")
        scores = [str(score) for score in sorted(record.game().scores(), reverse=True)]
        assert record.game().is_over and is_restarted
        for seat, page in enumerate(pages):
            expect(page.locator("dialog .standing > b")).to_have_text(scores)
            expect(page.locator("dialog .standings")).to_contain_text("<b>Bob</b>")
            assert "Your turn" in page.evaluate("notified")
            assert {move.split()[0] for mover, move in record.moves if mover == seat} >= {
                "bid",
                "pass",
                "offer",
            }
        with pages[0].expect_download() as download:
            click(pages[0], "Download the game")
        assert load_record(download.value.path()).moves == record.moves

    logged = proxy_log.read_text() + (tmp_path / "said.txt").read_text()
    assert "tile.svg" in logged and "Referer" not in logged
    assert not any(link.partition("#")[2] in logged for link in links)


def test_a_table_from_the_lobby_with_undo_a_remark_and_the_hosts_page(visit, profile, tmp_path):
    lobby = visit(at="play")
    set_players(lobby, 2)
    lobby.get_by_label("Seat 2: played by").select_option(label="A person")
    for name in ("Play online", "Start a table", "QR code"):
        click(lobby, name)
    lobby.wait_for_function("() => document.querySelector('dialog img')?.naturalWidth")
    links = {
        name: lobby.get_by_label(f"{name}: link", exact=True).input_value()
        for name in ("Ann", "Bob", "The host")
    }
    pages = [profile(links["Ann"]), profile(links["Bob"])]
    seat = pages[0].evaluate(NEXT, -1)[1]
    first, second = pages[seat], pages[1 - seat]

    click(second, "Remarks")
    second.get_by_label("About").select_option(label="Inn")
    second.get_by_label("Your remark").fill("<img src=x> is too cheap")
    click(first, "Pass")
    second.evaluate(NEXT, 0)
    click(second, "Leave the remark")
    decide(second, click, "turn", may_bid=True)
    first.evaluate(NEXT, 1)
    click(first, "Undo")
    expect(second).to_have_title(re.compile("^Undo"))
    click(second, "Agree")
    expect(first.locator("main.table")).to_have_attribute("data-step", "0")
    click(second, "Remarks")
    expect(second.locator("dialog li p")).to_have_text("<img src=x> is too cheap")

    host = profile(links["The host"], PHONE)
    names = ["Ann", "Bob"]
    for name in (f"To a bot: {names[seat]}", "Give it away"):
        tap(host, name)
    expect(first.locator("main.empty h1")).to_have_text("No table here")
    expect(first.locator("main.empty p")).to_contain_text("A bot now plays your seat")
    assert second.evaluate(NEXT, 0)[1] == 1 - seat
    for name in (f"New link: {names[1 - seat]}", "Renew"):
        tap(host, name)
    second.goto(host.locator("dialog input").input_value())
    expect(second.locator("[data-decision]")).to_be_visible()
    for name in ("Close", "Start the table"):
        tap(host, name)
    expect(host.locator("dialog h2")).to_have_text("The links of table 2")
    [remark] = load_record(tmp_path / "my_base.saves" / "hosted" / "game-1.json").remarks
    assert remark == (1 - seat, 0, "inn", "<img src=x> is too cheap", "")


def test_pause_stops_the_studios_bots_and_is_not_offered_online(visit, profile, tmp_path):
    def slowly(page):
        page.get_by_label("Pace of the bots").select_option("slow")
        page.evaluate("() => onlooker.stopClock()")
        click(page, "Pass")
        expect(page.locator(".prompt")).to_contain_text("is thinking")

    studio = visit(at="play")
    step, _ = start(studio, "A person", "Random bot")
    slowly(studio)
    click(studio, "Pause")
    expect(studio.locator(".prompt")).to_contain_text("The bots are paused")
    studio.get_by_label("Pace of the bots").select_option("instant")
    click(studio, "Remarks")
    studio.get_by_label("Your remark").fill("a request that would wait for any bot's turn")
    click(studio, "Leave the remark")
    expect(studio.locator(".notice")).to_contain_text("saved")
    assert len(load_record(tmp_path / "my_base.saves" / "game-1.json").moves) == step + 1
    click(studio, "Go on")
    assert after(studio, step + 1)[0] > step + 1

    with host_command(tmp_path, "--seats", "human,random", "--port", "0", "--seed", "7") as (_, line):
        online = profile(line["seats"][0]["link"])
        after(online, None)
        slowly(online)
        assert not is_there(online, "Pause")
