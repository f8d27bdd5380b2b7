import re
import socket

import pytest

from kfdsl.studio.guard import LARGEST_REQUEST
from kfdsl.support.refusals import Refused
from kfdsl.web.listening import listen

NEW_TILE = {"name": "Kiln", "deck": "spring"}


def test_it_listens_on_loopback_and_says_when_a_port_is_taken():
    with listen(0) as listener:
        host, port = listener.getsockname()
        assert host == "127.0.0.1"
        with pytest.raises(Refused, match=f"port {port}: it is in use"):
            listen(port)


def test_a_connection_sends_small_messages_at_once():
    with (
        listen(0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as ours,
    ):
        assert ours.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_foreign_host_or_origin_is_refused_and_changes_nothing(open_studio, tmp_path):
    studio = open_studio()
    for headers in (
        {"Host": "rival.example:8640"},
        {"Host": "127.0.0.1:8641"},
        {"Host": "localhost.rival.example:8640"},
        {"Origin": "http://rival.example"},
        {"Origin": "http://127.0.0.1:8641"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert studio.get("/api/pack", headers=headers).status_code == 403, headers
        assert studio.post("/api/pack/tiles", json=NEW_TILE, headers=headers).status_code == 403, headers
    assert list(tmp_path.iterdir()) == []
    own = {"Host": "localhost:8640", "Origin": "http://localhost:8640", "Sec-Fetch-Site": "same-origin"}
    assert studio.post("/api/pack/tiles", json=NEW_TILE, headers=own).status_code == 200


def test_nothing_but_the_shipped_page_is_served_without_the_key(open_studio, tmp_path):
    studio = open_studio()
    key = studio.headers.pop("Authorization").split()[-1]
    routes = [
        (method, re.sub(r"{\w+}", "1", path))
        for path, methods in studio.app.openapi()["paths"].items()
        for method in methods
        if path != "/" and not path.startswith("/fonts/")
    ]
    assert len(routes) > 40
    for method, path in routes:
        assert studio.request(method, path).status_code == 401, path
    for wrong in ("", key[:-1], f"{key}0", "%C5%82", "%FF"):
        assert studio.get(f"/api/pack?key={wrong}").status_code == 401
        assert studio.get("/api/pack", headers={"Authorization": f"Bearer {wrong}"}).status_code == 401
    assert studio.get("/static/%2e%2e/api/pack").status_code == 404
    assert "link that `kfdsl studio` printed" in studio.refusal("/pack/tiles", **NEW_TILE)
    assert list(tmp_path.iterdir()) == []
    for path in ("/", "/static/js/main.js", "/fonts/Bold.ttf", f"/api/pack?key={key}"):
        assert studio.get(path).status_code == 200


def test_every_response_forbids_inline_and_foreign_content(open_studio):
    studio = open_studio()
    for path in ("/", "/static/js/main.js", "/api/pack", "/api/pack/tile.svg?tile=inn", "/nowhere"):
        policy = studio.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy and "http" not in policy


def test_bad_requests_get_a_reason(open_studio):
    studio = open_studio()
    assert "length" in studio.refusal("/pack/tiles", name="x" * LARGEST_REQUEST, deck="spring")
    assert studio.refusal("/pack/tiles", deck="spring") == "name: Field required"
    assert "no field" in studio.refusal("/pack/edits", address=["extends", "x"], value="..")
    assert "no game 7" in studio.refusal("/games/7")
    for path in ("/static/%2e%2e/app.py", "/api/pack/tile.svg?tile=../app.py", "/api/study/report"):
        assert studio.get(path).status_code == 404


def test_no_link_in_the_saves_is_followed(open_studio, tmp_path):
    studio = open_studio()
    outside = tmp_path / "diary.txt"
    outside.write_text("private")
    studio.workspace.make_saves()
    for name in ("game-1.json", "balance.html"):
        (studio.workspace.saves / name).symlink_to(outside)
    for path in ("/api/games/1/pack", "/api/study/report"):
        assert "link" in studio.get(path).json()["message"]
    assert studio.delete("/api/games/1").status_code == 409
    assert outside.read_text() == "private"
