import errno
import socket

import ifaddr
import pytest

from web.network.addresses import addresses

WIFI = "Intel(R) Wi-Fi 6 AX201 160MHz"


def connect(monkeypatch, adapters, unplugged=None):
    """As Windows does, by python-zeroconf's bug reports."""

    def bind(_, address):
        if address[0] == unplugged:
            raise OSError(errno.EADDRNOTAVAIL, "The requested address is not valid in its context")

    six = ("fe80::1", 0, 1)
    listed = [
        ifaddr.Adapter(name, name, [ifaddr.IP(six, 64, name), ifaddr.IP(ip, 24, name)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr(socket.socket, "bind", bind)


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("Hyper-V Virtual Ethernet Adapter", "172.29.80.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.17.2"),
        ("TAP-Windows Adapter V9", "192.168.200.6"),
        ("Tailscale Tunnel", "100.101.4.7"),
        ("A driver that nobody knows", "192.168.137.1"),
        ("bridge100", "192.168.64.2"),
        ("docker0", "172.17.0.1"),
        ("Realtek PCIe GbE Family Controller", "169.254.3.4"),
        ("lo", "127.0.0.1"),
    ],
)
def test_the_home_network_comes_first(monkeypatch, name, address):
    connect(monkeypatch, {name: address, WIFI: "10.0.0.23"})
    assert addresses()[0] == "10.0.0.23"


def test_the_last_address_of_an_unplugged_adapter_is_left_out(monkeypatch):
    wired = {"Realtek PCIe GbE Family Controller": "192.168.1.40"}
    connect(monkeypatch, wired | {WIFI: "10.0.0.23"}, unplugged="192.168.1.40")
    assert addresses() == ["10.0.0.23"]
