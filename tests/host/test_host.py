"""Links, and what the host's page does."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from kfdsl.host.serving import Address, serving
from kfdsl.host.visitor import BAD_LINK
from kfdsl.support.diagnostics import KfdslError, PackError

PLAYERS = [{"name": "Ann"}, {"name": "<i>Bob</i>"}]
HOSTS_REQUESTS = {
    "tables": {},
    "new": {"players": PLAYERS},
    "renew": {"table": 1, "seat": 0},
    "bot": {"table": 1, "seat": 0, "bot": "greedy"},
    "close": {"table": 1},
}


def get(host, path):
    connection = HTTPConnection(urlsplit(host.url).netloc)
    connection.request("GET", path)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def test_a_link_can_do_only_what_it_is_for(served):
    *people, onlooker = served.start().table("human", "human")
    waiting, host = people[1 - onlooker.view["deciding"]], served.host_page()
    for do in ("play", "check"):
        assert "'s decision" in waiting.refusal(do, decision=0, move="pass", seat=onlooker.view["deciding"])
        assert "for watching" in onlooker.refusal(do, decision=0, move="pass")
        assert "cannot do that" in host.refusal(do, decision=0, move="pass")
    assert "for watching" in onlooker.refusal("remark", after=0, text="hello")
    assert "cannot do that" in host.refusal("record")
    for page in (waiting, onlooker):
        for do, fields in HOSTS_REQUESTS.items():
            assert "cannot do that" in page.refusal(do, **fields)
    assert served.on_disk().moves == ()


def test_a_made_up_link_and_a_stored_hash_get_nothing(served):
    link = served.start().links(served.record("human", "greedy"))[0]
    stored = json.loads((served.folder / "host.links").read_text())["links"][0]["sha256"]
    for key in ("", link.partition("#")[2][:-1], stored):
        page = served.knock(f"{served.host.url}/#{key}")
        assert (page.close_code(), page.received) == (BAD_LINK.code, [])


def test_a_renewed_link_ends_the_old_one_at_once_and_for_good(served):
    host, second_host = served.start().host_page(), served.host_page()
    table = host.ask("new", players=PLAYERS)
    assert [seat["name"] for seat in table["seats"]] == ["Ann", "<i>Bob</i>"]
    old = [table["seats"][1]["link"], table["watch"]["link"]]
    pages = [*map(served.page, old), second_host]
    new = [host.ask("renew", **which)["link"] for which in ({"table": 1, "seat": 1}, {"table": 1}, {})]
    assert [page.close_code() for page in pages] == [BAD_LINK.code] * 3
    assert host.ask("tables")["tables"][0]["seats"] == [{"bot": None, "is_here": False}] * 2
    assert "no person sits there" in host.refusal("renew", table=1, seat=2)

    served.start()
    assert [served.knock(link).close_code() for link in old] == [BAD_LINK.code] * 2
    assert [served.page(link).view["viewer"] for link in (table["seats"][0]["link"], *new[:2])] == [
        0,
        1,
        None,
    ]
    assert served.page(new[2]).welcome["is_host"]
    stored = "".join(path.read_text() for path in served.folder.iterdir())
    assert not any(link.partition("#")[2] in stored for link in (*old, *new))


def test_a_bot_takes_over_a_seat_and_a_closed_table_keeps_its_game(served):
    pages, host = served.start().table("human", "human"), served.host_page()
    seat = pages[0].view["deciding"]
    host.ask("bot", table=1, seat=seat, bot="greedy")
    assert pages[seat].close_code() == BAD_LINK.code
    assert pages[1 - seat].until(lambda view: view["decision"])["players"][seat]["bot"] == "greedy"
    host.ask("close", table=1)
    assert pages[1 - seat].close_code() == pages[2].close_code() == BAD_LINK.code
    assert served.on_disk().seats[seat] == "greedy" and served.on_disk().moves
    assert host.ask("new", players=PLAYERS)["table"] == 2


def test_no_users_bot_is_run(served, tmp_path):
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    bot, host = f"{tmp_path / 'bot.py'}:Bot", served.start().host_page()
    link = served.links(served.record("human", "greedy"))[0]
    assert "only the bots" in host.refusal("new", players=[{"name": "Ann"}, {"name": "Bob", "bot": bot}])
    assert "only the bots" in host.refusal("bot", table=1, seat=0, bot=bot)
    save = served.folder / "game-1.json"
    save.write_text(save.read_text().replace('"greedy"', json.dumps(bot)))
    assert served.knock(link).close_code() == 1011
    assert not (tmp_path / "ran").exists()


def test_it_serves_the_table_and_nothing_else(served):
    [page] = served.start().table("greedy", "greedy")
    pictures = page.welcome["pack"]["address"]
    for path in ("/", "/static/js/main.js", "/fonts/Bold.ttf", f"{pictures}/tile.svg?tile=inn"):
        response = get(served.host, path)
        assert response.status == 200 and response.headers["Referrer-Policy"] == "no-referrer"
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert b"workshop" not in get(served.host, "/static/js/main.js").body
    for path in (
        "/api/pack", "/api/games/1", "/docs", "/static/js/workshop/pack.js", "/static/../app.py",
        "/game-1.json", "/host.links", "/packs/0/tile.svg?tile=inn",
    ):  # fmt: skip
        assert get(served.host, path).status == 404, path
    assert str(served.folder) not in "".join(page.received)


def test_a_damaged_game_is_left_alone_and_the_others_go_on(served):
    links = [served.start().links(served.record("human", "human"))[0] for _ in range(2)]
    (served.folder / "game-1.json").write_text("{")
    assert served.start().knock(links[0]).close_code() == 1011 and served.page(links[1]).view
    assert ["message" in table for table in served.host_page().ask("tables")["tables"]] == [False, True]
    assert (served.folder / "game-1.json").read_text() == "{"


@pytest.mark.parametrize(
    ("text", "code"),
    [('{"kfdsl": "hosted tables", "format": 2}', "newer-format"), ('{"kfdsl": "hos', "damaged-save")],
)
def test_links_that_cannot_be_read_are_not_overwritten(served, text, code):
    served.folder.mkdir()
    (served.folder / "host.links").write_text(text)
    with pytest.raises(PackError) as error:
        served.start()
    assert error.value.diagnostics[0].code == code and (served.folder / "host.links").read_text() == text


def test_links_that_were_stored_in_format_1_still_work(served):
    served.start().links(served.record("human", "greedy"))
    sha256_of_abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    links = [{"sha256": sha256_of_abc, "table": 1, "seat": 0}]
    stored = {"kfdsl": "hosted tables", "format": 1, "port": served.host.links.port, "links": links}
    (served.folder / "host.links").write_text(json.dumps(stored))
    assert served.start().page(f"{served.host.url}/#abc").view["viewer"] == 0


def test_a_folder_has_one_host_at_a_time(served):
    served.start()
    with pytest.raises(KfdslError, match="another host"), serving(served.folder, None, Address(port=0)):
        pass
