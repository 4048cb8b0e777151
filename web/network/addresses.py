"""Which of this computer's addresses a phone on the home network can reach."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr

# Linux and macOS give an adapter's short name, and Windows its driver's description.
VIRTUAL = re.compile(
    r"^(br-|bridge|docker|feth|ipsec|lxc|lxd|podman|ppp|tap|tun|utun|vbox|veth|virbr|vme?net|wg|zt)"
    r"|bluetooth|hamachi|loopback|nordlynx|tailscale|tunnel|virtual|vmware|vpn|wintun|zerotier",
    re.IGNORECASE,
)


def addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the home network first."""
    return [str(ip) for _, ip in sorted(_found(), key=lambda each: _doubts(*each))]


def only_virtual() -> bool:
    """Whether every address belongs to a VPN, a virtual machine or the like."""
    return all(VIRTUAL.search(adapter) for adapter, _ in _found())


def _found() -> list[tuple[str, IPv4Address]]:
    found = [
        (adapter.nice_name, IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    return [(adapter, ip) for adapter, ip in found if _is_reachable(ip)]


def _is_reachable(ip: IPv4Address) -> bool:
    """Windows lists an unplugged adapter with its last address, but lets nothing bind to that."""
    if ip.is_loopback or ip.is_link_local:
        return False
    try:
        with socket.socket() as unused:
            unused.bind((str(ip), 0))
    except OSError:
        return False
    return True


def _doubts(adapter: str, ip: IPv4Address) -> tuple[bool, ...]:
    """A sort key: the reasons why phones may not reach this address, the gravest first."""
    return (
        bool(VIRTUAL.search(adapter)),
        not ip.is_private,
        ip.packed[-1] == 1,  # at home that is the router: this is a network of the computer's own
        not str(ip).startswith("192.168."),
    )
