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


@pytest.mark.parametrize(
    ("others", "home"),
    [
        ({"docker0": "172.17.0.1", "cable": "192.168.0.9"}, "192.168.1.5"),
        ({"vboxnet0": "192.168.56.1"}, "10.0.0.12"),
        ({"Ethernet 2": "192.168.56.1"}, "10.0.0.12"),  # as Windows names VirtualBox's adapter
        ({"VMware Network Adapter VMnet8": "192.168.80.1", "vEthernet (WSL)": "172.29.0.1"}, "172.20.10.2"),
        ({"utun4": "192.168.200.7", "bridge100": "192.168.64.1", "vnic0": "10.211.55.2"}, "10.0.0.12"),
        ({"Tailscale": "100.101.1.2", "Ethernet": "169.254.3.4"}, "10.42.0.1"),
    ],
)
def test_links_for_every_network_name_the_home_one(monkeypatch, others, home):
    cards = {"lo": "127.0.0.1", **others, "wifi": home}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in cards.items()}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {n: SimpleNamespace(isup=n != "cable") for n in cards})
    assert url_of("0.0.0.0", 8660) == f"http://{home}:8660"
