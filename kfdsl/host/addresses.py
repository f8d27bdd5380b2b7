"""Where a host listens, and the address that its links name."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import psutil

from kfdsl.support.refusals import Refused

_USUAL_PORTS = {"http": 80, "https": 443}
_UNREACHABLE = ("127.", "169.254.")
_VIRTUAL_ADAPTER = re.compile(
    r"(?i)^(br-|bridge|docker|ppp|u?tun|tap|virbr|vnic|wg|zt)"
    r"|vbox|virtual|vmnet|vpn|wsl|default switch|hamachi|nordlynx|tailscale|wireguard|zerotier"
)


def public_url(text: str) -> str:
    """A typed web address, written as a browser names its origin. Raises Refused."""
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
    """What links start with. A host that listens on every network names the home network."""
    return _url("http", _home_address() if ipaddress.ip_address(address).is_unspecified else address, port)


def _url(scheme: str, name: str, port: int | None) -> str:
    ending = "" if port in (None, _USUAL_PORTS[scheme]) else f":{port}"
    return f"{scheme}://{f'[{name}]' if ':' in name else name}{ending}"


def _home_address() -> str:
    """This computer's address on the network that the other players are most likely on."""
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    usable = [
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET and not each.address.startswith(_UNREACHABLE)
    ]
    if not usable:
        raise Refused("this computer is on no network, so there is no address for the links")
    return min(usable, key=lambda each: _doubts(*each))[1]


def _doubts(adapter: str, address: str) -> tuple[bool, ...]:
    """The signs that an adapter is not on the home network, the strongest first."""
    return (
        bool(_VIRTUAL_ADAPTER.search(adapter)),
        address.endswith(".1"),  # the router's at home, and the computer's own among its virtual machines
        not address.startswith("192.168."),
        not ipaddress.ip_address(address).is_private,
    )
