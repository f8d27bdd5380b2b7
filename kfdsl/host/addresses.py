"""Where a host listens, and the address that its links name."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil

from kfdsl.support.refusals import Refused

_USUAL_PORTS = {"http": 80, "https": 443}


def public_url(text: str) -> str:
    """As a browser names its origin. Raises Refused."""
    try:
        url = urlsplit(text.strip())
        name, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise _not_a_url(text) from None
    if url.scheme not in _USUAL_PORTS or not name or " " in name or not name.isprintable():
        raise _not_a_url(text)
    if url.path.strip("/") or url.query or url.fragment or url.username is not None:
        raise Refused(f'"{text}" goes on after its name: a host needs a name or a port of its own')
    return _url(url.scheme, name, port)


def _not_a_url(text: str) -> Refused:
    return Refused(f'"{text}" is not a web address such as https://play.example.org')


def url_of(address: str, port: int) -> str:
    """For a host that listens on every network, it is this computer's address on the home network."""
    return _url("http", _home_address() if ipaddress.ip_address(address).is_unspecified else address, port)


def _url(scheme: str, name: str, port: int | None) -> str:
    ending = "" if port in (None, _USUAL_PORTS[scheme]) else f":{port}"
    return f"{scheme}://{f'[{name}]' if ':' in name else name}{ending}"


def _home_address() -> str:
    """Home routers mostly give out 192.168.x.x, where containers and VPNs take the other private ranges."""
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        ipaddress.ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    ]
    usable = [str(each) for each in found if not each.is_loopback and not each.is_link_local]
    if not usable:
        raise Refused("this computer is on no network, so there is no address for the links")
    return min(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
