"""The addresses at which phones can reach this laptop."""

import re
import socket
import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from msgspec import Struct

from tablehand.core.refusal import Refusal

EVERYWHERE = ("0.0.0.0", "::")
# Windows gives an adapter's description where other systems give its name.
_VPN = re.compile(r"tun|tap|wg|tailscale|zt|zerotier|vpn", re.I)
_VIRTUAL = re.compile(r"docker|veth|br-|virbr|vmnet|vbox|wsl|virtualbox|hyper-v", re.I)
_FAR_AWAY = ("203.0.113.1", 9)
"""Reserved for documentation, so only the default route leads there."""
_USUAL_PORTS = {"http": 80, "https": 443}


def _own_addresses() -> list[tuple[str, IPv4Address]]:
    return _addresses_during(int(time.monotonic()))


@lru_cache(maxsize=1)
def _addresses_during(second: int) -> list[tuple[str, IPv4Address]]:
    """Asking takes longer than drawing a page, so an answer serves for the rest of its second."""
    with suppress(OSError):
        return [
            (adapter.nice_name, IPv4Address(ip.ip))
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str)
        ]
    return []


def _default_route_address() -> str:
    """Connecting a UDP socket only chooses its route. Nothing is sent."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as unused:
        unused.connect(_FAR_AWAY)
        return str(unused.getsockname()[0])
    return ""


def lan_addresses(bound_to: str) -> list[str]:
    """The likeliest first. A VPN's is last even if it has the default route: no phone is on it."""
    adapters = {
        str(address): name
        for name, address in _own_addresses()
        if not (address.is_loopback or address.is_link_local)
        and bound_to in (*EVERYWHERE, str(address))
    }
    routed = _default_route_address() if len(adapters) > 1 else ""

    def unlikeliness(address: str) -> tuple[bool, ...]:
        return (
            bool(_VPN.search(adapters[address])),
            address != routed,
            bool(_VIRTUAL.search(adapters[address])),
            not address.startswith("192.168."),
        )

    return sorted(sorted(adapters), key=unlikeliness)


def is_local(origin: str) -> bool:
    """Whether only this machine could open it."""
    name = urlsplit(origin).hostname or ""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def has_gone(host: str) -> bool:
    """Whether `host` is an address on a home network that this laptop no longer has."""
    try:
        address = IPv4Address(host.partition(":")[0])
    except ValueError:
        return False
    return address.is_private and all(address != own for _, own in _own_addresses())


def as_origin(typed: str) -> str:
    """A public address, written as a browser writes it in its Origin header."""
    try:
        parts = urlsplit(typed.strip())
        port = parts.port
        name = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        name = ""
    if not (re.fullmatch(r"[\w.:-]+", name) and parts.scheme in _USUAL_PORTS) or parts.username:
        advice = "--public-url takes a whole address, such as https://table.example.org."
        raise Refusal("bad_value", advice)
    origin = f"{parts.scheme}://{_in_url(name)}"
    origin += "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    if parts.path.strip("/") or parts.query or parts.fragment:
        advice = f"The table needs a host name of its own, with no path. Use {origin} alone."
        raise Refusal("bad_value", advice)
    return origin


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


class Address(Struct, frozen=True):
    """Where a server listens, and where a tunnel or proxy shows it to the world."""

    host: str = "0.0.0.0"
    port: int = 8555
    public_url: str = ""

    @property
    def url(self) -> str:
        """For a browser on the same machine."""
        name = "127.0.0.1" if self.host in EVERYWHERE else _in_url(self.host)
        return f"http://{name}:{self.port}"

    def origins(self, asked_at: str = "") -> list[str]:
        """For phones. `asked_at` is where the GM found the table, which counts unless local."""
        origins = [f"http://{address}:{self.port}" for address in lan_addresses(self.host)]
        # A page may have stayed open while the laptop moved to another network.
        stale = origins and has_gone(urlsplit(asked_at).netloc)
        if asked_at and not is_local(asked_at) and not stale:
            origins.insert(0, asked_at)
        return list(dict.fromkeys(filter(None, [*origins, self.public_url])))

    def to_share(self, asked_at: str = "") -> str:
        """For a link that is sent to someone, who may be anywhere."""
        return self.public_url or next(iter(self.origins(asked_at)), self.url)
