"""The addresses at which phones can reach this laptop."""

import re
import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

_VIRTUAL = re.compile(r"docker|veth|br-|virbr|vmnet|vbox|tun|tap|wg|tailscale|zt|vpn|wsl", re.I)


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


def lan_addresses(bound_to: str) -> list[str]:
    """The likeliest first: a home network's, then others, then those of VPNs and containers."""
    usable = [
        (bool(_VIRTUAL.search(name)), not str(address).startswith("192.168."), str(address))
        for name, address in _own_addresses()
        if not (address.is_loopback or address.is_link_local)
        and bound_to in ("0.0.0.0", "::", str(address))
    ]
    return [address for *_, address in sorted(usable)]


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


def join_origins(bound_to: str, port: int, asked_at: str = "") -> list[str]:
    """`asked_at` is where the GM's own browser found the table, which counts if it is not local."""
    origins = [f"http://{address}:{port}" for address in lan_addresses(bound_to)]
    stale = has_gone(urlsplit(asked_at).netloc) and origins
    if asked_at and not is_local(asked_at) and not stale:
        origins.insert(0, asked_at)
    return list(dict.fromkeys(origins))
