import ifaddr
import pytest

from web.network.addresses import addresses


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
    def adapter(name, address):
        ips = [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(address, 24, name)]
        return ifaddr.Adapter(name, name, ips)

    adapters = [adapter(name, address), adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses()[0] == "10.0.0.23"
