import socket
from types import SimpleNamespace

import pytest

from kfdsl.host.addresses import public_url, url_of
from kfdsl.support.diagnostics import KfdslError


def test_a_public_url_is_written_as_a_browser_writes_it():
    assert public_url("HTTPS://Play.Example.org:443/") == "https://play.example.org"
    assert public_url("http://[::1]:8000") == url_of("::1", 8000) == "http://[::1]:8000"


@pytest.mark.parametrize(
    "text", ["example.org", "ftp://a.org", "https://", "http://a:x", "https://a.org/play"]
)
def test_a_url_that_would_make_dead_links_is_refused(text):
    with pytest.raises(KfdslError, match=text):
        public_url(text)


def test_links_for_every_network_name_the_home_one(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker": "172.17.0.1", "cable": "192.168.0.9", "wifi": "192.168.1.5"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {n: SimpleNamespace(isup=n != "cable") for n in cards})
    assert url_of("0.0.0.0", 8660) == "http://192.168.1.5:8660"
